"""The explorer without a browser: who may ask, what is answered, and what a report holds."""

import http.client
import json
from urllib.parse import urlsplit

import pytest
from heapsnap.series import Series

import heapsnap
from explorer_support import MARKUP, SECRET, exploring, heap_with_secrets
from heapsnap.explorer import _session
from heapsnap.explorer._answers import Answers
from support.command import run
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
    for path in ("/web/app.js", "/../_server.py", f"/{SAMPLES[0].name}"):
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
    ],
)
def test_a_senseless_query_gets_an_error(address, query):
    status, body = fetch(address, f"/query?{address.query}", json.dumps(query))
    assert (status, list(json.loads(body))) == (200, ["error"])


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


@pytest.mark.parametrize("reverse", [False, True])
def test_the_retainer_on_the_path_leads_and_none_is_lost(tmp_path, reverse):
    heap = Heap()
    top, held = heap.add_global(), heap.add("Held")
    for name in "ABCDE":
        heap.link(heap.member(top, name, name), "held", held)
    snapshot = heapsnap.load(heap.write(tmp_path / "a.heapsnapshot"))
    first = [snapshot.node(top)["B"].index, "held"]
    query = {"kind": "retainers", "snapshot": 0, "node": snapshot.node(held).index}
    answers = Answers(_session.Session(Series(snapshot)))
    rows = answers.answer({**query, "first": first, "reverse": reverse})["rows"]
    assert "".join(row["label"] for row in rows) == ("BEDCA" if reverse else "BACDE")


def test_a_series_too_large_to_hold_is_read_again(monkeypatch):
    monkeypatch.setattr(_session, "EDGES_IN_MEMORY", 0)
    monkeypatch.setattr(_session, "SNAPSHOTS_IN_MEMORY", 1)
    session = _session.Session(Series(SAMPLES))
    assert [session.is_open(number) for number in range(3)] == [False, False, True]
    query = {"kind": "changes", "snapshot": 1, "base": 0, "filter": "session"}
    assert Answers(session).answer(query)["rows"][0]["new"] == 500
    assert session.leaks().leaks[0].class_ == "Session"
