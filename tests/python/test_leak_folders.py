"""Which files make a series, in what order, and what their records add."""

import gzip
import json
import os
import shutil

import pytest

import heapsnap
from support.command import run, run_json
from support.heaps import Heap
from support.places import SAMPLES

PLANTED = (0, 500, 1000)  # the samples' sessions


def copy_samples(folder, *names):
    folder.mkdir(exist_ok=True)
    for age, (name, sample) in enumerate(zip(names, SAMPLES, strict=False)):
        shutil.copy(sample, folder / name)
        os.utime(folder / name, (1000 - age, 1000 - age))
    return folder


def write_jobs(path, count, *, time=None, left_out=()):
    heap = Heap()
    jobs = heap.member(heap.add_global(), "jobs", "Array")
    for index in range(count):
        heap.link(jobs, index, heap.add("Job", 100), "element")
    path.parent.mkdir(exist_ok=True)
    heap.write(path)
    if time is not None:
        record = {
            "format": "heapsnap-record",
            "version": 1,
            "time": f"2030-01-01T00:00:{time:02}+00:00",
            "left_out": [{"kind": "worker", "name": name, "reason": "why"} for name in left_out],
        }
        path.with_name(f"{path.name}.json").write_text(json.dumps(record))


@pytest.mark.parametrize(
    "names",
    [
        ["heap.heapsnapshot", "heap (1).heapsnapshot", "heap (2).heapsnapshot"],
        ["before.heapsnapshot", "during.heapsnapshot", "after.heapsnapshot"],
        ["3.HeapSnapshot", "2.HEAPSNAPSHOT.GZ", "1.heapsnapshot.gz"],
    ],
)
def test_a_folder_is_ordered_by_what_its_files_say(tmp_path, names):
    report = heapsnap.find_leaks(copy_samples(tmp_path, *names))
    assert report.names == tuple(str(tmp_path / name) for name in names)
    assert (report.leaks[0].counts, report.warnings) == (PLANTED, ())


def test_a_folders_copies_are_dropped(tmp_path):
    for sample in SAMPLES:
        shutil.copy(sample, tmp_path)
        (tmp_path / sample.stem).write_bytes(gzip.decompress(sample.read_bytes()))
    assert heapsnap.find_leaks(tmp_path).leaks[0].counts == PLANTED
    assert "is a copy of" in run("leaks", *sorted(tmp_path.iterdir()), status=1).stderr


def test_files_named_out_of_order_get_a_message_and_no_pass():
    result = run("leaks", *reversed(SAMPLES), status=1)
    assert result.stderr.count("not given oldest first") == 1
    assert "Session: +500 objects" in result.stdout
    with pytest.warns(heapsnap.HeapsnapWarning, match="not given oldest first"):
        assert heapsnap.find_leaks(SAMPLES[::-1]).leaks[0].counts == PLANTED


def test_each_thread_gets_a_verdict(tmp_path):
    for number in (1, 2, 3):
        name = f"{number}.heapsnapshot"
        write_jobs(tmp_path / "main" / name, 5, time=number, left_out=["late", "missed"])
        write_jobs(tmp_path / "late" / name, 10 * number)
    for number in (1, 2):
        write_jobs(tmp_path / "brief" / f"{number}.heapsnapshot", 100 * number)
    (tmp_path / "sources").mkdir()

    report = heapsnap.find_leaks(tmp_path)
    verdicts = {thread.name: thread.verdict for thread in report.threads}
    assert verdicts == {"brief": "undecided", "late": "leak", "main": "no leak"}
    assert [(leak.thread, leak.growth_size) for leak in report.leaks] == [("late", 2000)]
    assert (report.account.growth, [each.name for each in report.left_out]) == (2000, ["missed"])
    assert run_json("leaks", tmp_path, status=1) == report.to_dict()
    assert str(report).startswith("1 leak in 1 of 3 threads.")

    shutil.rmtree(tmp_path / "late")
    text = run("leaks", tmp_path).stdout
    assert text.startswith("No leak in 1 of 2 threads.")
    assert "late (why), missed (why)" in text
    assert "must be given alone" in run("leaks", tmp_path, SAMPLES[0], status=2).stderr


def test_a_damaged_record_is_a_warning(tmp_path):
    write_jobs(tmp_path / "1.heapsnapshot", 1)
    (tmp_path / "1.heapsnapshot.json").write_text('{"format": "heapsnap-record", "version": []}')
    assert "1.heapsnapshot.json: not a valid capture record" in run("leaks", tmp_path).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["lobby*sessions #ticket 12", "lobby*sessions\t# ticket"])
def test_ignore_files_as_people_save_them(tmp_path, encoding, line):
    rules = tmp_path / "known"
    rules.write_bytes(f"# Known\r\n#private\r\n{line}\r\n0123456789ab#7\r\n".encode(encoding))
    assert heapsnap.leaks.read_ignore_file(rules) == ["#private", "lobby*sessions", "0123456789ab"]
