"""What the native program and Python's command both do with odd files, outputs and streams."""

import gzip
import json
import os
import resource
import subprocess
import sys
from subprocess import PIPE

import pytest

from support.command import COMMAND
from support.heaps import Heap
from support.places import ROOT
from support.specimens import (
    jsc_document,
    profile_specimens,
    safari_recording,
    varied_document,
    zipped,
)
from support.traces import as_text

PROGRAM = ROOT / "build" / "release" / "bin" / "heapsnap"
SNAPSHOT = as_text(varied_document()).encode()


@pytest.fixture(params=["native", "python"])
def command(request):
    if request.param == "native" and not PROGRAM.exists():
        pytest.skip("the native program is not built")
    return [PROGRAM] if request.param == "native" else COMMAND


@pytest.fixture
def large(tmp_path):
    """Its nodes fill a pipe several times over."""
    heap = Heap()
    for _ in range(2000):
        heap.add("Item" + "." * 100)
    heap.write(tmp_path / "large")
    return tmp_path / "large"


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        (tmp_path / name).write_bytes(SNAPSHOT)

    def run(line, status=0, **options):
        result = subprocess.run(
            [*command, *line.split()], capture_output=True, timeout=120, **options
        )
        assert result.returncode == status, result.stderr
        if status == 2 and result.stderr:
            assert result.stderr.splitlines()[-1].startswith(b"heapsnap: error: ")
        assert b"Traceback" not in result.stderr
        return result

    return run


@pytest.mark.parametrize(
    "line", ["redact c a", "index b a", "leaks --junit a b c", "why b @1 --dot a", "export b a"]
)
def test_a_forgotten_output_name_costs_no_snapshot(run, tmp_path, line):
    run(line, status=2)
    assert (tmp_path / "a").read_bytes() == SNAPSHOT


def test_force_replaces_a_recording_but_never_an_input(run, tmp_path):
    (tmp_path / "link").symlink_to("a")
    assert b"is an input" in run("index a link --force", status=2).stderr
    run("index b link --force")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "a").read_bytes() != SNAPSHOT


def test_standard_output_as_a_file_gets_nothing_else(run):
    result = run("redact a /dev/stdout")
    assert json.loads(result.stdout)["nodes"] and b"Replaced" in result.stderr


def test_a_reader_that_leaves_early_is_noticed(command, large):
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*command, "nodes", large], stdout=PIPE, env=environment) as process:
        process.stdout.read(1000)
        process.stdout.close()
    assert process.returncode == 141


def test_streams_may_be_non_blocking(run, large):
    def unblock():
        os.set_blocking(0, False)
        os.set_blocking(1, False)

    content = large.read_bytes()
    assert run("nodes -", input=content, preexec_fn=unblock).stdout.count(b"Item") == 2000


def test_a_closed_stream_is_an_error_and_no_file_takes_its_place(run, tmp_path):
    assert b"cannot print" in run("summary a", status=2, preexec_fn=lambda: os.close(1)).stderr
    run("summary -", status=2, preexec_fn=lambda: os.close(0))
    run("summary missing", status=2, preexec_fn=lambda: os.close(2))
    run("redact a copy", preexec_fn=lambda: os.close(2))
    assert json.loads((tmp_path / "copy").read_bytes())["nodes"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize(("line", "stream"), [("summary a", 1), ("summary missing", 2)])
def test_a_full_disk_behind_a_stream(run, line, stream):
    run(line, status=2, preexec_fn=lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), stream))


def test_an_output_that_cannot_grow_leaves_nothing(run, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    run("index a out", status=2, preexec_fn=limit, env=environment)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("raised", "status", "lines"), [("KeyboardInterrupt", 130, 0), ("RuntimeError('a\\nb')", 2, 1)]
)
def test_a_failure_during_pythons_start_is_no_leak(raised, status, lines):
    script = f"""
import runpy, sys
def fail(event, arguments):
    if event == "import" and arguments[0].startswith("heapsnap._core"):
        raise {raised}
sys.addaudithook(fail)
runpy.run_module("heapsnap", run_name="__main__")
"""
    result = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, lines)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_heap_profile_or_a_timeline_through_a_pipe(run, tmp_path, pack):
    sampled = profile_specimens()[2]
    samples_first = json.dumps(dict(reversed(json.loads(sampled).items())), indent=2).encode()
    for content in (sampled, samples_first, SNAPSHOT):
        (tmp_path / "file").write_bytes(content)
        expected = run("timeline file --collapsed -").stdout
        assert expected
        for name in ("-", "/dev/stdin"):
            assert run(f"timeline {name} --collapsed -", input=pack(content)).stdout == expected


def test_a_hermes_timeline_ends_in_an_empty_sample(run, tmp_path):
    document = varied_document()
    document["samples"] += [0, 0]
    (tmp_path / "hermes").write_text(as_text(document))
    assert run("timeline hermes --json").stdout.replace(b"hermes", b"a") == (
        run("timeline a --json").stdout
    )


def later_jsc_document(id_shift):
    """The Session has given way to another."""
    document = jsc_document()
    ids = {id: id and id + id_shift for id in document["nodes"][::4]} | {7: 70}
    for section, field in [("nodes", 0), ("edges", 0), ("edges", 1)]:
        document[section][field::4] = [ids[id] for id in document[section][field::4]]
    return document


@pytest.mark.parametrize(("id_shift", "matched_by"), [(0, "id"), (100, "class")])
def test_javascriptcores_ids_count_where_they_last(run, tmp_path, id_shift, matched_by):
    recording = safari_recording(jsc_document(), later_jsc_document(id_shift))
    (tmp_path / "safari").write_text(as_text(recording))
    result = json.loads(run("diff safari#0 safari#1 --json").stdout)
    changes = [(row["name"], row["new"], row["deleted"]) for row in result["classes"]]
    assert result["matched_by"] == matched_by
    assert changes == ([("Session", 1, 1)] if matched_by == "id" else [])


def test_a_safari_recording_without_snapshots_says_so(run, tmp_path):
    (tmp_path / "safari").write_text(as_text(safari_recording()))
    assert b"JavaScript Allocations" in run("summary safari", status=2).stderr


def test_profiles_that_are_easily_misread(run):
    assert b"decimal comma" in run("profile -", status=2, input=b"16,7\n16,6\n33,4\n").stderr
    assert b"no spans" in run("profile -", input=b'{"traceEvents": []}').stderr
    assert b" f " in run("profile -", input=profile_specimens()[4]).stdout.replace(b"\n", b" ")


def test_damage_and_clutter_around_a_snapshot(run):
    packed = bytearray(gzip.compress(SNAPSHOT + b" " * 200_000, 0))
    packed[packed.index(b'"edges":[') + 10] = ord("x")
    assert b"gzip stream is damaged" in run("summary - --salvage", status=2, input=packed).stderr
    archive = zipped({".DS_Store": b"\0Bud1", "heap": SNAPSHOT})
    assert run("nodes -", input=archive).stdout == run("nodes a").stdout


@pytest.mark.parametrize(
    "line",
    ["nodes odd", "summary odd", "show odd @1", "find odd --json", "why odd @5 --dot /dev/stdout"],
)
def test_names_cannot_steer_a_terminal(run, tmp_path, line):
    heap = Heap()
    name = "A\x9b31m\u202eB"
    heap.link(1, name, heap.member(heap.add_global(), name, name, 100))
    heap.write(tmp_path / "odd")
    printed = run(line).stdout.decode()
    assert "202e" in printed.lower() and not {"\x9b", "\u202e"} & set(printed)
