"""The `heapsnap capture` command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from capture_support import PARCELS, file_names, needs_node, object_ids, read_json
from heapsnap import capture
from heapsnap.cli import main
from support.command import run

SHORT_PROGRAM = f"{PARCELS.replace('setInterval', 'void ')} addParcels(3000); console.log('done')"


@needs_node
def test_json_is_alone_on_standard_output(tmp_path, capfd):
    options = ["--count", "2", "--interval", "0", "--gzip", "--json", "-o", str(tmp_path)]
    program = ["node", "-e", f"{PARCELS} console.log('noise'); addParcels(2)"]

    status = main(
        ["capture", *options, "--wait-for", "globalThis.parcels?.length > 1", "--", *program]
    )

    files = json.loads(capfd.readouterr().out)["files"]
    assert status == 0
    assert [Path(file["path"]).name for file in files] == ["1.heapsnapshot.gz", "2.heapsnapshot.gz"]
    assert len(object_ids(Path(files[1]["path"]), "Parcel")) == 2
    assert files[1]["record"]["memory"]["rss"] > 0


@needs_node
def test_the_heap_of_a_program_as_it_exits(tmp_path):
    path = tmp_path / "end"
    options = ["--until-exit", "--timeout", "20", "-o", str(path)]
    assert main(["capture", *options, "--", "node", "-e", SHORT_PROGRAM]) == 0
    assert len(object_ids(path, "Parcel")) == 3000


@needs_node
def test_a_profile_sees_the_programs_first_allocations(tmp_path):
    options = ["--profile", "--sample-bytes", "256", "--until-exit", "-o", str(tmp_path)]
    assert main(["capture", *options, "--", "node", "-e", SHORT_PROGRAM]) == 0
    (path,) = tmp_path.glob("*.heapprofile")
    assert "addParcels" in json.dumps(read_json(path))


@needs_node
def test_a_timeline_for_a_duration(tmp_path):
    options = ["--timeline", "--stacks", "--duration", "1", "-o", str(tmp_path)]
    assert main(["capture", *options, "--", "node", "-e", PARCELS]) == 0
    (path,) = tmp_path.glob("*.heaptimeline")
    assert read_json(path)["trace_tree"]


@needs_node
def test_a_program_that_fails(tmp_path, capfd):
    options = ["--delay", "30", "-o", str(tmp_path)]
    assert main(["capture", *options, "--", "node", "-e", "throw Error('bad start')"]) == 2
    errors = capfd.readouterr().err
    assert "Error: bad start" in errors
    assert "exited before the capture was done" in errors
    assert file_names(tmp_path) == []


@needs_node
def test_sigterm_ends_the_program_and_keeps_finished_snapshots(tmp_path):
    options = ["--count", "2", "--interval", "60", "--delay", "0", "-o", tmp_path]
    command = [sys.executable, "-m", "heapsnap", "capture", *options, "--", "node", "-e", PARCELS]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert b"1.heapsnapshot" in process.stdout.readline()
        process.terminate()
    assert process.returncode == 130
    assert file_names(tmp_path) == ["1.heapsnapshot", "1.heapsnapshot.json"]
    assert not psutil.pid_exists(capture.read_record(tmp_path / "1.heapsnapshot").pid)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name one target"),
        ("--page x node", "--page needs --connect"),
        ("--interval 1 node", "--interval needs --count"),
        ("--count 0 node", "--count must be"),
        ("--count 2 --duration 1 node", "choose one of"),
        ("--stacks node", "needs --duration"),
        ("--profile node", "needs either --duration or --until-exit"),
        ("--timeline --until-exit node", "cannot end"),
        ("--duration nan node", "expected a number"),
        ("--duration 0 node", "--duration must be"),
        ("--when-heap lots node", "expected a size"),
        ("--workers --profile --duration 1 node", "take a series"),
        ("--save-sources node", "of a page"),
        ("--timeout 0 node", "timeout must be"),
    ],
)
def test_usage_errors(arguments, message, capsys):
    assert main(["capture", *arguments.split()]) == 2
    assert message in capsys.readouterr().err


@needs_node
def test_only_an_earlier_capture_is_replaced_unforced(tmp_path, capsys):
    path = tmp_path / os.fsdecode(b"caf\xe9.heapsnapshot")
    path.write_text(theirs := '{"snapshot": {}}')
    command = ["--delay", "0", "-o", str(path), "--", "node", "-e", PARCELS]
    assert main(["capture", *command]) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_text() == theirs

    capture.record_path(path).write_text("{}")
    assert main(["capture", *command]) == 0
    assert "JS heap" in capsys.readouterr().out
    assert read_json(path)["nodes"]


def test_a_record_replaces_no_recording(tmp_path, capsys):
    (tmp_path / "heap.json").write_text('{"snapshot": {}}')
    assert main(["capture", "-o", str(tmp_path / "heap"), "--", "node", "-e", PARCELS]) == 2
    assert "heap.json holds a recording" in capsys.readouterr().err


@needs_node
def test_a_snapshot_can_go_down_a_pipe():
    result = run("capture", "--delay", "0", "-o", "/dev/fd/1", "--", "node", "-e", PARCELS)
    assert json.loads(result.stdout)["nodes"]
