import gzip
import os
import pickle
import pty
import signal
import subprocess
import time

import pytest

import heapsnap
from support.command import COMMAND, run, run_json
from support.heaps import Heap
from support.places import SAMPLES


@pytest.fixture
def small_file(tmp_path):
    heap = Heap()
    app = heap.add_global()
    heap.member(heap.member(app, "cache", "Cache", 100), "entry", "Entry", 2400)
    heap.member(app, "other", "Entry", 2400)
    heap.member(app, "nasty", "\x1b[31mRed\n\x9b\ud800", 100)
    heap.add("Lost", 5000)
    heap.link(heap.root, 1, heap.add("(GC roots)", 0, type="synthetic"), "element")
    return heap.write(tmp_path / "small.heapsnapshot")


def test_the_samples_planted_counts():
    for number, path in enumerate(SAMPLES, 1):
        summary = heapsnap.load(path).summary()
        assert summary["Session"].count == 500 * number
        assert summary["Message"].count == 100
        assert summary["Session"].script_name.endswith("chat-server.js")


def test_json(small_file):
    result = run_json("summary", small_file, "--filter", "ENT")
    assert result["total_size"] == 10_000
    assert result["classes"] == [
        {
            "name": "Entry",
            "location": None,
            "script_name": "",
            "count": 2,
            "distance": 2,
            "shallow_size": 4800,
            "retained_size": 4800,
            "native_size": 0,
            "retained_native_size": 0,
        }
    ]
    (lost,) = run_json("summary", small_file, "--top", 1)["classes"]
    assert (lost["name"], lost["distance"]) == ("Lost", None)


def test_the_table_has_units_shares_and_says_what_is_left(small_file):
    lines = run("summary", small_file, "--sort", "name", "--top", 2).stdout.splitlines()
    assert lines[0].startswith("10.0 kB in 8 nodes")
    assert lines[3].startswith("\\x1b[31mRed\\n\\x9b\ufffd ")
    assert " ".join(lines[4].split()) == "Cache 1 2 100 B 1% 2.5 kB 25%"
    assert lines[5:] == ["... and 2 more"]


def test_nodes(small_file):
    lines = run("nodes", small_file).stdout.split("\n")
    assert lines[3] == '5\t2\t100\t2500\t3\t0\t"Cache"'
    assert lines[6].endswith('"\\u001b[31mRed\\n\\u009b\\ud800"')


def test_lookup_by_name(small_file):
    summary = heapsnap.load(small_file).summary()
    assert "Entry" in summary
    assert summary.get("Entyr") is None
    with pytest.raises(KeyError, match='did you mean "Entry"'):
        summary["Entyr"]
    with pytest.raises(heapsnap.UsageError, match="sort must be"):
        heapsnap.load(small_file).summary(sort="colour")


def test_tables_pickle_and_convert(small_file):
    summary = heapsnap.load(small_file).summary()
    assert pickle.loads(pickle.dumps(summary))["Cache"].retained_size == 2500
    assert summary.to_pandas().set_index("name").loc["Entry", "count"] == 2
    assert summary.to_polars()["distance"].to_list() == [None, 2, 2, 2]
    assert summary[:0].to_arrow().schema == summary.to_arrow().schema


@pytest.mark.parametrize(
    ("content", "kind", "words"),
    [
        (None, "unreadable", "No such file"),
        (b"", "empty", "empty"),
        (b"GIF89a", "unrecognized", "not a heap snapshot"),
        (gzip.decompress(SAMPLES[0].read_bytes())[:9000], "truncated", '"nodes", byte 9000'),
        (SAMPLES[0].read_bytes()[:-4], "truncated", "gzip stream is cut off"),
        (SAMPLES[0].read_bytes()[:-8] + bytes(8), "malformed", "gzip stream is damaged"),
    ],
    ids=["missing", "empty", "other", "cut", "cut-gzip", "bad-checksum"],
)
def test_bad_input(tmp_path, content, kind, words):
    path = tmp_path / "bad.heapsnapshot"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(heapsnap.InputError) as raised:
        heapsnap.load(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.kind, error.file) == (kind, str(path))
    result = run("summary", path, status=2)
    assert result.stdout == ""
    assert f"error: {path}: " in result.stderr
    assert words in result.stderr


def test_a_progress_callback_can_stop_a_load():
    def give_up(progress):
        raise TimeoutError(progress.phase, progress.total)

    with pytest.raises(TimeoutError) as raised:
        heapsnap.load(SAMPLES[0], progress=give_up)
    assert raised.value.args == ("reading", SAMPLES[0].stat().st_size)


def test_a_slow_load_shows_progress_on_a_terminal_and_stops_on_ctrl_c(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    terminal, stderr = pty.openpty()
    os.set_blocking(terminal, False)
    process = subprocess.Popen(
        [*COMMAND, "summary", pipe],
        stderr=stderr,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with pipe.open("wb", buffering=0) as writer, os.fdopen(terminal, "rb", 0) as screen:
        writer.write(gzip.decompress(SAMPLES[0].read_bytes())[:1_000_000])
        shown, deadline = b"", time.monotonic() + 30
        while b"reading" not in shown and time.monotonic() < deadline:
            time.sleep(0.05)
            shown += screen.read(1000) or b""
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert b"reading" in shown
        assert b"Traceback" not in (screen.read(10_000) or b"")
    os.close(stderr)
