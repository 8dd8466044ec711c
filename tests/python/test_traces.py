"""SmartPerf traces and protocol logs, alone and as a series."""

import contextlib
import gzip
import io
import json
import warnings
import zlib

import pytest
from heapsnap.series import Series

import heapsnap
from support.command import run, run_json
from support.heaps import Heap
from support.places import corpus_files, needs_corpus
from support.specimens import zipped
from support.traces import (
    SECOND_NS,
    START_NS,
    Trace,
    as_text,
    chunk_messages,
    part,
    protocol_log,
)

pytestmark = pytest.mark.filterwarnings("error")


def heap_of(count, name="Session"):
    heap = Heap()
    holder = heap.add_global()
    for number in range(count):
        heap.member(holder, f"s{number}", name, 10)
    return heap


def three_snapshots(plugin="arkts-plugin"):
    trace = Trace(plugin)
    for count in (1, 2, 3):
        trace.snapshot(heap_of(count), size=400).record("cpu-plugin", b"\x01\x02")
    return trace


def sessions(snapshot):
    return snapshot.summary()["Session"].count


@pytest.mark.parametrize("plugin", ["arkts-plugin", "js-memory"])
@pytest.mark.parametrize("wrap", [bytes, zlib.compress, lambda t: zipped({"a": t}), gzip.compress])
def test_a_trace_stands_for_its_snapshots(tmp_path, plugin, wrap):
    path = tmp_path / "t"
    path.write_bytes(wrap(three_snapshots(plugin).bytes()))
    series = Series([path, heap_of(4).write(tmp_path / "later")])
    assert [sessions(snapshot) for snapshot in series] == [1, 2, 3, 4]
    assert [entry.name for entry in series.entries][1:] == [
        f"{path}#1",
        f"{path}#2",
        str(tmp_path / "later"),
    ]
    assert series.entries[3].start_ns is None
    assert sessions(series[-2]) == 3


def test_a_snapshot_lasts_from_its_first_chunk_to_its_reply():
    trace = Trace().snapshot(heap_of(1)).record("other", b"").snapshot(heap_of(2))
    entries = Series(trace.bytes()).entries
    seconds = [[(ns - START_NS) / SECOND_NS for ns in (e.start_ns, e.end_ns)] for e in entries]
    assert seconds == [[0, 1], [3, 4]]


def test_picking_a_snapshot(tmp_path):
    path = three_snapshots().write(tmp_path / "t.htrace")
    assert sessions(heapsnap.load(path, snapshot=1)) == 2
    with pytest.warns(heapsnap.HeapsnapWarning, match="snapshots 0 to 2"):
        assert sessions(heapsnap.load(path)) == 3
    with pytest.raises(heapsnap.NotFoundError, match="no snapshot 3"):
        heapsnap.load(path, snapshot=3)
    assert run_json("summary", f"{path}#0")["total_size"] == 10
    assert run_json("summary", path, "--snapshot", 1)["total_size"] == 20
    named_so = heap_of(5).write(tmp_path / "t.htrace#0")
    assert run_json("summary", named_so)["total_size"] == 50


def test_a_timeline_beside_a_cpu_profile():
    trace = Trace(timeline=True).reply(3).reply(3).reply(1)
    first, *rest = chunk_messages(heap_of(2), 300)
    trace.message(first).message({"method": "HeapProfiler.lastSeenObjectId", "params": {}})
    trace.reply(3, {"profile": {"nodes": []}})
    for message in rest:
        trace.message(message)
    assert sessions(heapsnap.load(trace.reply(2).bytes())) == 2


def test_several_parts():
    records = three_snapshots().records
    content = (
        part(b"not protobuf", data_type=1)
        + part(b"".join(records[:5]))
        + part(b"")
        + part(b"\xff" * 9, data_type=1000, plugin=b"hiebpf-plugin")
        + part(b"".join(records[5:]))
    )
    assert [sessions(snapshot) for snapshot in Series(content)] == [1, 2, 3]


def test_what_the_trace_splitter_writes():
    trace = Trace()
    for count in (1, 2):
        trace.message({"params": {"chunk": heap_of(count).document()}}).reply(1)
    trace.message('{"id":3,"result":{"profile":{"nodes":[]}"}')
    assert [sessions(snapshot) for snapshot in Series(trace.bytes())] == [1, 2]


@pytest.mark.parametrize("cut", [0, 7, 200])
@pytest.mark.parametrize("zeros", [0, 5000])
def test_an_interrupted_recording_keeps_its_whole_snapshots(cut, zeros):
    content = three_snapshots().chunks(heap_of(4), 400).bytes(finished=False)
    content = content[: len(content) - cut] + bytes(zeros)
    with pytest.warns(heapsnap.HeapsnapWarning) as caught:
        assert [sessions(snapshot) for snapshot in Series(content)] == [1, 2, 3]
        assert sessions(heapsnap.load(content)) == 3
    assert "interrupted" in str(caught[0].message)


def test_a_trace_without_a_heap_names_its_plugins():
    trace = Trace("memory-plugin").record("cpu-plugin", b"").bytes() + part(b"x", data_type=1)
    with pytest.raises(heapsnap.InputError, match="plugins are cpu-plugin, hiperf, memory-plugin"):
        heapsnap.load(trace)
    with pytest.raises(heapsnap.InputError, match="CPU profile"):
        heapsnap.load(Trace().cpu_profile({"nodes": []}).bytes())


@needs_corpus
@pytest.mark.parametrize("path", corpus_files("*.htrace"), ids=lambda path: path.name)
def test_real_traces_without_a_heap(path):
    expected = {"pbreader_ffrt": "ffrt-profiler", "zlib": "ftrace"}.get(path.stem, "memory-plugin")
    message = run("summary", path, status=2).stderr
    assert "no JavaScript heap data" in message and expected in message


@pytest.mark.parametrize("kind", ["trace", "interrupted trace", "log"])
def test_a_cut_at_any_byte_is_never_silent(kind):
    if kind == "log":
        # A cut between two lines leaves a whole log, so the snapshot ends with the last line.
        content = protocol_log(chunk_messages(heap_of(2), 150)).rstrip()
    else:
        trace = Trace().snapshot(heap_of(1), 400).snapshot(heap_of(2), 400)
        content = trace.bytes(finished=kind == "trace")
    salvaged = 0
    for length in range(len(content)):
        for salvage in (False, True):
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                with contextlib.suppress(heapsnap.InputError):
                    heapsnap.load(content[:length], salvage=salvage)
                    mark = "interrupted" if kind == "interrupted trace" else "partial"
                    assert any(mark in str(warning.message) for warning in caught), length
                    assert salvage or kind == "interrupted trace"
                    salvaged += 1
    assert salvaged > 100


def test_a_cut_trace_gives_its_whole_snapshots_to_salvage():
    content = three_snapshots().bytes()[:-200]
    with pytest.raises(heapsnap.InputError, match="at least 200 bytes before its end"):
        Series(content)
    with pytest.warns(heapsnap.HeapsnapWarning) as caught:
        assert [sessions(snapshot) for snapshot in Series(content, salvage=True)] == [1, 2]
    assert "partial" in str(caught[0].message)


@pytest.mark.parametrize("replies", [True, False])
def test_a_protocol_log(replies):
    messages = [{"id": 1, "method": "HeapProfiler.takeHeapSnapshot"}]
    for count in (1, 2):
        first, *rest = chunk_messages(heap_of(count), 70)
        messages += [first, {"id": 9, "result": {"value": 1}}, *rest]
        messages += [{"id": count, "result": {}}] * replies
    assert [sessions(snapshot) for snapshot in Series(protocol_log(messages))] == [1, 2]
    as_array = json.dumps(messages, indent=2).encode()
    assert [sessions(snapshot) for snapshot in Series(as_array)] == [1, 2]


def test_a_chunk_may_end_within_a_surrogate_pair():
    before, after = as_text(heap_of(1, "@")).split("@")
    chunks = [before + "\ud83d", "\ude00" + after]
    log = "\r\n".join(json.dumps({"params": {"chunk": chunk}}) for chunk in chunks)
    assert heapsnap.load(log.encode("utf-16")).summary()["😀"].count == 1


def test_a_series_takes_any_source(tmp_path):
    content = as_text(heap_of(2)).encode()
    sources = [content, io.BytesIO(content), heapsnap.load(content)]
    assert [sessions(snapshot) for snapshot in Series(sources)] == [2, 2, 2]
    with pytest.raises(heapsnap.InputError, match="cannot open"):
        Series([tmp_path / "missing"])
    with pytest.raises(heapsnap.NotFoundError):
        Series(sources[0])[1]
