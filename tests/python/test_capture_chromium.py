"""Capturing from real Chromium pages, by address and through Playwright."""

import os
import shutil
import signal

import psutil
import pytest

from capture_support import (
    PARCELS,
    eventually,
    file_names,
    object_ids,
    parcels_by_thread,
    read_json,
    serving,
)
from heapsnap import capture
from heapsnap.cli import main
from heapsnap.errors import CaptureError, HeapsnapWarning, UsageError

sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    return tmp_path_factory.mktemp("profile")


@pytest.fixture(scope="module")
def browser(profile):
    with sync_api.sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=[
                "--remote-debugging-port=0",
                "--disable-gpu",
                "--disable-quic",
                "--site-per-process",
            ],
        )
        yield context
        context.close()


@pytest.fixture
def page(browser):
    with serving(f"<title>Depot</title><script>{PARCELS}</script>") as port:
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        yield page
        page.close()


@pytest.fixture
def port(browser, profile):
    port_file = profile / "DevToolsActivePort"
    assert eventually(port_file.exists)
    return int(port_file.read_text().split()[0])


@pytest.fixture(params=["address", "playwright"])
def open_target(request, page, port):
    if request.param == "address":
        return lambda timeout=30: capture.connect(port, page="Depot", timeout=timeout)
    return lambda timeout=30: capture.from_playwright(page, timeout=timeout)


def test_a_series_from_a_page(open_target, page, tmp_path):
    with open_target() as target:
        paths = target.series(tmp_path, 2, action=lambda: target.evaluate("addParcels(4)"))

    assert [len(object_ids(path, "Parcel")) for path in paths] == [0, 4]
    record = capture.read_record(paths[1])
    assert "--type=renderer" in " ".join(psutil.Process(record.pid).cmdline())
    assert record.memory.rss > record.js_heap_used > 0
    assert page.evaluate("parcels.length") == 4


def test_recordings_around_playwright_actions(page, tmp_path):
    with capture.from_playwright(page) as target:
        with target.timeline(tmp_path / "a.heaptimeline", stacks=True) as timeline:
            page.evaluate("addParcels(7)")
        with target.sampling_profile(tmp_path / "a.heapprofile", sample_bytes=256) as profile:
            page.evaluate("addParcels(5000)")

    assert len(object_ids(timeline, "Parcel")) == 7
    assert read_json(timeline)["trace_tree"]
    assert read_json(profile)["samples"]


def test_a_page_whose_renderer_dies(open_target):
    with open_target() as target:
        os.kill(target.pid, signal.SIGKILL)
        with pytest.raises(CaptureError, match="crashed"):
            target.wait(20)


def test_a_page_that_hangs(open_target, tmp_path):
    with open_target(timeout=2) as target:
        target.evaluate("void setTimeout(() => { for (;;); }, 50)")
        target.wait(0.3)
        with pytest.raises(CaptureError, match="did not answer"):
            target.snapshot(tmp_path / "a.heapsnapshot")
    assert file_names(tmp_path) == []


def test_a_page_that_is_closed(open_target, page):
    with open_target() as target:
        page.close()
        with pytest.raises(CaptureError, match="closed"):
            target.wait(20)


def test_an_unclear_page_lists_the_choices(page, port):
    with pytest.raises(UsageError, match=f"2 pages match.*{page.url}"):
        capture.connect(port)
    with pytest.raises(UsageError, match=f"no page matches.*{page.url}"):
        capture.connect(port, page="no such title")


WORKER = f"{PARCELS} addParcels(COUNT); globalThis.ready = true;"
THREADED_SITE = {
    "/parser.js": WORKER.replace("COUNT", "1") + "new Worker('inner.js')",
    "/inner.js": WORKER.replace("COUNT", "2"),
    "/shared.js": WORKER.replace("COUNT", "3"),
    "/advert": f"<script>{WORKER.replace('COUNT', '4')}</script>",
    "/": """<title>Depot</title><body><script>
      kept = [new Worker('parser.js'), new SharedWorker('shared.js')];
      document.body.appendChild(document.createElement('iframe')).src =
        `http://localhost:${location.port}/advert`;
    </script>""",
}


@pytest.mark.parametrize("route", ["address", "playwright"])
def test_workers_and_frames_are_taken_or_said_to_be_left_out(route, page, port, tmp_path):
    def open_target(**options):
        if route == "address":
            return capture.connect(port, page="Depot", **options)
        return capture.from_playwright(page, **options)

    with serving("", THREADED_SITE) as site:
        page.goto(f"http://127.0.0.1:{site}/")
        with open_target(workers=True, children=True) as target:
            assert eventually(lambda: target.wait(0.05) or len(target.threads()) == 5)
            for name, thread in target.threads().items():
                thread.wait_for("true" if name == "main" else "globalThis.ready")
            target.series(tmp_path / "all", 1)
        with open_target() as target, pytest.warns(HeapsnapWarning, match="needs --workers"):
            record = capture.read_record(target.snapshot(tmp_path / "page"))

    assert parcels_by_thread(tmp_path / "all") == [
        ("frame-advert", [4]),
        ("main", [0]),
        ("worker-inner.js", [2]),
        ("worker-parser.js", [1]),
        ("worker-shared.js", [3]),
    ]
    assert sorted(each.kind for each in record.left_out) == ["frame", "worker", "worker"]


def test_scripts_and_maps_are_saved_beside_a_series(page, port, tmp_path):
    site = {
        "/": "<meta charset=utf-8><title>Depot</title>\n<script src='js/my%20app.js?v=1'></script>"
        "<script src='js/my%20app.js?v=2'></script><script>globalThis.inline = () => {}</script>",
        "/js/my%20app.js?v=1": "globalThis.a = () => 'é'\n//# sourceMappingURL=../maps/app.map",
        "/js/my%20app.js?v=2": "globalThis.b = () => {}",
        "/maps/app.map": '{"version": 3, "sources": ["é.ts"]}',
    }
    escaping = "globalThis.c = () => {} //# sourceURL=webpack://../%2e%2e/../../out.js"
    options = ["--connect", str(port), "--page", "Depot", "--count", "1", "--save-sources"]
    with serving("", site) as site_port:
        page.goto(f"http://127.0.0.1:{site_port}/")
        page.add_script_tag(content=escaping)
        assert main(["capture", *options, "-o", str(tmp_path)]) == 0

    folder, host = tmp_path / "sources", f"127.0.0.1_{site_port}"
    saved = {
        str(path.relative_to(folder)): path.read_text()
        for path in folder.rglob("*")
        if path.is_file()
    }
    assert saved == {
        f"{host}/index.html": site["/"],
        f"{host}/js/my app.js": site["/js/my%20app.js?v=1"],
        f"2/{host}/js/my app.js": site["/js/my%20app.js?v=2"],
        f"{host}/maps/app.map": site["/maps/app.map"],
        "out.js": escaping,
    }
