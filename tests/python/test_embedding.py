"""heapsnap as a guest in a program that has threads, forks and exits."""

import io
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import heapsnap
from support.heaps import Heap
from support.places import SAMPLES
from support.specimens import varied_document
from support.traces import as_text

SNAPSHOT = as_text(varied_document()).encode()


def run_python(script, *arguments):
    command = [sys.executable, "-W", "ignore", "-c", script, *arguments]
    result = subprocess.run(command, input=SNAPSHOT, capture_output=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode().split()


def test_python_can_exit_while_daemon_threads_are_in_calls():
    script = """
import sys, threading, time, heapsnap
content = sys.stdin.buffer.read()
started = threading.Semaphore(0)
def nap(*_):
    started.release()
    time.sleep(0.001)
def keep_at(work):
    while True:
        work()
        started.release()
jobs = [
    lambda: heapsnap.load(content).summary(),
    lambda: heapsnap.load(sys.argv[1]).summary(),
    lambda: heapsnap.load(content, progress=nap),
    lambda: heapsnap.load(content).write_nodes(nap),
]
for job in jobs:
    job()
for job in jobs * 2:
    threading.Thread(target=keep_at, args=[job], daemon=True).start()
for _ in range(200):
    started.acquire()
class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
sys.modules["slow_exit"] = SlowExit()
"""
    run_python(script, SAMPLES[0])


@pytest.mark.parametrize(("threads", "in_child"), [(1, "loaded"), (2, "refused")])
def test_a_half_fed_parser_after_fork(threads, in_child):
    script = """
import os, sys, heapsnap
content = sys.stdin.buffer.read()
parser = heapsnap.Parser(threads=int(sys.argv[1]))
parser.feed(content[:50].replace(b"{", b"{" + b" " * 300_000, 1))
child = os.fork()
if child:
    os.waitpid(child, 0)
try:
    parser.feed(content[50:])
    print("loaded" if parser.finish().node_count else "empty")
except heapsnap.UsageError:
    print("refused")
"""
    assert run_python(script, str(threads)) == [in_child, "loaded"]


def test_a_parser_refuses_a_second_thread():
    inside, tried = threading.Event(), threading.Event()

    def stall(_):
        inside.set()
        tried.wait(60)

    parser = heapsnap.Parser(threads=1, progress=stall)
    parser.feed(SNAPSHOT)
    with ThreadPoolExecutor() as threads:
        result = threads.submit(parser.finish)
        assert inside.wait(60)
        with pytest.raises(heapsnap.UsageError, match="in use"):
            parser.feed(b" ")
        tried.set()
        assert result.result().node_count == heapsnap.load(SNAPSHOT).node_count


def test_threads_can_add_to_a_series_and_read_it():
    series = heapsnap.Series(SNAPSHOT)

    def add_and_read(_):
        series.add(io.BytesIO(SNAPSHOT))
        return series[-1].node_count

    with ThreadPoolExecutor(8) as threads:
        counts = set(threads.map(add_and_read, range(200)))
    assert (len(series), len(counts)) == (201, 1)


def heap_with(**sizes):
    heap = Heap()
    holder = heap.add_global()
    for name, size in sizes.items():
        heap.member(holder, name, name, size)
    return heapsnap.load(as_text(heap.document()).encode())


def test_a_slice_of_a_diff_knows_only_its_rows():
    changes = heapsnap.diff(heap_with(Same=5), heap_with(Same=5, Large=900, Small=10))
    assert (changes["Small"].new, changes["Same"].new, changes[:]["Same"].new) == (1, 0, 0)
    for part in (changes[:1], pickle.loads(pickle.dumps(changes))[:1]):
        assert part["Large"].new == 1 and "Small" not in part and part.get("Small") is None
        with pytest.raises(heapsnap.NotFoundError):
            part["Small"]
    with pytest.raises(AttributeError, match="read-only"):
        del changes[0].new


def test_equal_results_hash_alike():
    snapshot = heap_with(Session=8)
    for make in (lambda: snapshot.why("Session")[0], snapshot.strings, snapshot.summary):
        assert len({make(), make()}) == 1
    assert len({snapshot.free("Session"), snapshot.free("Session")}) == 1
