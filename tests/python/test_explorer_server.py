"""The explorer without a browser: who may ask, what is answered, and what a report holds."""

import http.client
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import heapsnap
from explorer_support import MARKUP, SECRET, exploring, heap_with_secrets
from support.command import COMMAND, run, run_json
from support.heaps import Heap
from support.places import SAMPLES


@pytest.fixture(scope="module")
def address():
    with exploring(SAMPLES[0]) as url:
        yield urlsplit(url)


def fetch(address, target, body=None, **headers):
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=30)
    connection.request("GET" if body is None else "POST", target, body, headers)
    with connection.getresponse() as response:
        result = response.status, response.read()
    connection.close()
    return result


def ask(address, **query):
    status, body = fetch(address, f"/query?{address.query}", json.dumps(query))
    assert status == 200
    return json.loads(body)


def test_only_the_token_and_a_local_name_are_let_in(address):
    overview = '{"kind": "overview"}'
    assert address.hostname == "127.0.0.1"
    assert fetch(address, f"/?{address.query}")[0] == 200
    assert fetch(address, f"/query?{address.query}", overview, Host="localhost:9")[0] == 200
    for token in ("", "?token=", "?token=%C3%A9", f"?{address.query}x"):
        assert fetch(address, f"/{token}")[0] == 403
        assert fetch(address, f"/query{token}", overview)[0] == 403
    for host in ("other.test", "localhost.other.test", "other.test@localhost", "["):
        assert fetch(address, f"/?{address.query}", Host=host)[0] == 403


def test_no_file_is_served(address):
    for path in ("/web/app.js", "/../README.md", f"/{SAMPLES[0].name}"):
        assert fetch(address, f"{path}?{address.query}")[0] == 404


@pytest.mark.parametrize(
    "query",
    [
        [],
        {"kind": "classes", "snapshot": 1},
        {"kind": "classes", "snapshot": 0, "only": "ids:x"},
        {"kind": "instances", "snapshot": 0, "class": 10**9},
        {"kind": "object", "snapshot": 0, "node": -1},
        {"kind": "free", "snapshot": 0, "reference": 2**40},
        {"kind": "free", "snapshot": 0, "reference": 2**31},
        {"kind": "retainers", "snapshot": 0, "node": 5, "first": "x"},
        {"kind": "summary", "file": str(SAMPLES[1])},
        {"kind": "summary", "snapshot": 0, "source_maps": "."},
        {"command": "leaks", "sources": "."},
        {"kind": "owned", "snapshot": 0, "by": "file", "owner": "nobody"},
        {"kind": "index", "snapshot": 0},
        {"kind": "profile", "snapshot": 0},
        {"kind": "explore", "snapshot": 0},
        {"kind": "capture", "snapshot": 0},
        {"command": "leaks", "junit": "leaks.xml"},
    ],
)
def test_a_senseless_query_gets_an_error(address, query):
    status, body = fetch(address, f"/query?{address.query}", json.dumps(query))
    assert (status, list(json.loads(body))) == (200, ["error"])


def test_a_query_can_name_a_command(address):
    printed = run_json("summary", SAMPLES[0], "--top", 3)
    assert ask(address, kind="summary", snapshot=0, top=3)["classes"] == printed["classes"]
    answer = ask(address, command="instances", snapshot=0, **{"class": "Room"})
    assert answer["instances"] == run_json("instances", SAMPLES[0], "Room")["instances"]


def test_a_long_or_broken_request_is_refused(address):
    assert fetch(address, f"/query?{address.query}", " " * (2**20 + 1))[0] == 413
    assert fetch(address, f"/query?{address.query}", "[" * 100_000)[0] == 400


def test_the_browser_gets_the_address_in_a_private_file(tmp_path):
    given = tmp_path / "given"
    environment = {**os.environ, "BROWSER": f"no-such-browser:echo %s > '{given}'"}
    command = [*COMMAND, "explore", SAMPLES[0]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = server.stdout.readline().strip()
            for _ in range(600):
                if given.exists() and given.read_text():
                    break
                time.sleep(0.05)
            page = Path(urlsplit(given.read_text().strip()).path)
            assert url in page.read_text()
            assert page.stat().st_mode & 0o077 == 0
            page.unlink()
        finally:
            server.kill()


def test_bad_usage_fails_before_anything_is_served_or_written(address, tmp_path):
    broken = tmp_path / "broken.heapsnapshot"
    broken.write_text('{"snapshot":')
    assert "broken" in run("explore", SAMPLES[0], broken, status=2).stderr
    assert "cannot listen" in run("explore", SAMPLES[0], "--port", address.port, status=2).stderr
    assert "is an input" in run("report", broken, "-o", broken, status=2).stderr
    run("report", broken, "-o", tmp_path / "report.html", status=2)
    assert list(tmp_path.iterdir()) == [broken]


def test_a_report_has_strings_only_if_asked(tmp_path):
    file, page = heap_with_secrets().write(tmp_path / "a.heapsnapshot"), tmp_path / "report.html"
    run("report", file, "-o", page, "--top", 20)
    assert "pair in WeakMap" in page.read_text()
    assert "horse" not in page.read_text()
    run("report", file, "-o", page, "--strings")
    assert SECRET in page.read_text()
    assert MARKUP not in page.read_text()


def test_a_folder_is_one_series_with_its_capture_records(tmp_path):
    for thread in ("main", "worker-1"):
        (tmp_path / thread).mkdir()
        shutil.copy(SAMPLES[0], tmp_path / thread)
    refusal = run("report", tmp_path, "-o", tmp_path / "report.html", status=2).stderr
    assert f"such as {tmp_path / 'main'}" in refusal
    record = {"format": "heapsnap-record", "version": 1, "time": "2025-01-01T00:00:00Z"}
    record["left_out"] = [{"kind": "worker", "name": "worker-2", "reason": "it ended"}]
    (tmp_path / "main" / f"{SAMPLES[0].name}.json").write_text(json.dumps(record))
    with exploring(tmp_path / "main") as url:
        assert "worker-2" in " ".join(ask(urlsplit(url), kind="leaks")["notes"])


def test_the_retainer_on_the_path_leads_and_none_is_lost(tmp_path):
    heap = Heap()
    top, held = heap.add_global(), heap.add("Held")
    for name in "ABCDE":
        heap.link(heap.member(top, name, name), "held", held)
    file = heap.write(tmp_path / "a.heapsnapshot")
    snapshot = heapsnap.load(file)
    query = {"kind": "retainers", "snapshot": 0, "node": snapshot.node(held).index}
    query["first"] = [snapshot.node(top)["B"].index, "held"]
    with exploring(file) as url:
        for reverse, order in ((False, "BACDE"), (True, "BEDCA")):
            rows = ask(urlsplit(url), **query, reverse=reverse)["rows"]
            assert "".join(row["label"] for row in rows) == order


def test_owners_add_up_though_one_has_gone_and_ages_need_the_files_in_order():
    catalog = SAMPLES[0].parent / "catalog" / "fat.heapsnapshot.gz"
    with exploring(catalog, SAMPLES[2], SAMPLES[1]) as url:
        address = urlsplit(url)
        sizes = [each["total_size"] for each in ask(address, kind="overview")["snapshots"]]
        rows = ask(address, kind="owner_rows", snapshot=1)["rows"]
        assert sum(row["size_delta"] for row in rows) == sizes[1] - sizes[0]
        assert [row["size"] for row in rows if row["label"] == "products.js"] == [0]
        for snapshot in (1, 2):
            ages = ask(address, kind="filters", snapshot=snapshot)["groups"][0]["choices"]
            assert [list(choice) for choice in ages] == [["label", "reason"]]


def test_a_report_keeps_the_names_of_exports(tmp_path):
    (tmp_path / "store.mjs").write_text(
        "import { writeHeapSnapshot } from 'node:v8';\n"
        "export const orders = Array.from({ length: 50000 }, () => ({ note: 'a private note' }));\n"
        "setTimeout(() => writeHeapSnapshot('a.heapsnapshot'));\n"
    )
    node = shutil.which("node") or pytest.skip("node is not on PATH")
    subprocess.run([node, "store.mjs"], cwd=tmp_path, env={}, check=True)
    run("report", tmp_path / "a.heapsnapshot", "-o", tmp_path / "report.html", "--top", 1)
    page = (tmp_path / "report.html").read_text()
    assert "store.mjs: orders" in page
    assert "a private note" not in page
