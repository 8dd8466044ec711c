"""The explorer's main path in Firefox, where that is installed.

Playwright needs a build of its own, so this speaks WebDriver BiDi.
"""

import json
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

import heapsnap
from explorer_support import exploring
from support.command import run
from support.places import SAMPLES

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
# No name resolves, so Firefox's own services stay off the network.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("network.proxy.type", 0);
"""

# Waits for an element with this text, and gives a point near its start.
FIND = """async (selector, text) => {
  for (let tries = 0; tries < 600; tries++) {
    const all = [...document.querySelectorAll(selector)];
    const box = all.find((each) => each.textContent.includes(text))?.getBoundingClientRect();
    if (box?.width) return JSON.stringify({ x: (box.x + 4) | 0, y: (box.y + 4) | 0 });
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`no ${selector} has "${text}": ${document.body.innerText}`);
}"""


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def browse(self, action, **params):
        return self.send(f"browsingContext.{action}", context=self.context, **params)

    def find(self, selector, text):
        outcome = self.send(
            "script.evaluate",
            expression=f"({FIND})(...{json.dumps([selector, text])})",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def click(self, selector, text, times=1):
        move = {"type": "pointerMove", **self.find(selector, text)}
        press = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *press * times]}
        self.send("input.performActions", context=self.context, actions=[mouse])


@pytest.fixture
def tab(tmp_path):
    if not FIREFOX:
        pytest.skip("firefox is not on PATH")
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            line = next(line for line in firefox.stderr if "BiDi listening" in line)
            with connect(f"{line.split()[-1]}/session", proxy=None, open_timeout=60) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()


def test_from_a_leak_to_its_objects_and_back(tab, tmp_path):
    last = heapsnap.load(SAMPLES[-1])
    session = f"@{last.instances('Session')[1].id}"
    run("report", *SAMPLES, "-o", tmp_path / "report.html")
    with exploring(*SAMPLES) as served:
        for url in (served, (tmp_path / "report.html").as_uri()):
            tab.browse("navigate", url=url, wait="complete")
            tab.find("article", "Session: +500 objects")
            tab.find(".on-path", "lobby in global")
            tab.click("[role=tab]", "Summary")
            tab.find("main .bytes", f"{last.summary()['Session'].retained_size:,}")
            tab.click("main .name", "Session", times=2)
            tab.click("main .id", session)
            tab.find("aside h2", session)
            tab.click("[role=tab]", "Treemap")
            tab.find(".tile", "(root)")
            tab.browse("traverseHistory", delta=-1)
            tab.find("aside h2", session)
            tab.browse("reload", wait="complete")
            tab.find("main .line[aria-selected=true]", session)
