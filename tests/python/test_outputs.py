"""Outputs go through links and pipes, and never destroy a recording by accident."""

import gzip
import os
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import heapsnap
from support.specimens import jsc_document, varied_document
from support.traces import as_text

SNAPSHOT = as_text(varied_document()).encode()
WRITERS = {
    "index": lambda path, **options: heapsnap.load(SNAPSHOT).save(path, **options),
    "redact": lambda path, **options: heapsnap.redact(SNAPSHOT, path, **options),
    "csv": lambda path, **options: heapsnap.load(SNAPSHOT).summary().to_csv(path, **options),
    "parquet": lambda path, **options: heapsnap.load(SNAPSHOT).nodes.to_parquet(path, **options),
}
RECORDINGS = {
    "snapshot": SNAPSHOT,
    "gzipped": gzip.compress(SNAPSHOT),
    "UTF-16": SNAPSHOT.decode().encode("utf-16"),
    "cut off": SNAPSHOT[:40],
    "JavaScriptCore": as_text(jsc_document()).encode(),
    "trace": b'{"metadata": {"a": [1]}, "traceEvents": []}',
    "events": b'[{"name": "a", "ph": "X"}]',
    "sampled": b'{"head": {}}',
    "frame times": b"16.7\n33.4\n",
}
each_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


@each_writer
def test_a_recording_is_replaced_only_by_force(write, tmp_path):
    path = tmp_path / "out"
    for content in RECORDINGS.values():
        path.write_bytes(content)
        with pytest.raises(heapsnap.UsageError, match=r"holds a recording.*--force"):
            write(path)
        assert path.read_bytes() == content
        write(path, force=True)
        assert path.read_bytes() != content


@each_writer
def test_other_files_and_earlier_outputs_are_replaced(write, tmp_path):
    path = tmp_path / "out"
    for content in (b"", b"notes", b"{}", b'{"a": 1}', b"<testsuites/>"):
        path.write_bytes(content)
        write(path)
        write(path)
        assert path.read_bytes() != content


@pytest.mark.parametrize(("first", "second"), [("index", "redact"), ("redact", "csv")])
def test_heapsnaps_own_recordings_give_way_only_to_their_kind(first, second, tmp_path):
    WRITERS[first](tmp_path / "out")
    with pytest.raises(heapsnap.UsageError, match="holds a recording"):
        WRITERS[second](tmp_path / "out")


@each_writer
def test_a_link_stays_and_a_private_file_stays_private(write, tmp_path):
    (tmp_path / "folder").mkdir()
    link, target = tmp_path / "link", tmp_path / "folder" / "target"
    link.symlink_to("folder/target")
    write(link)
    target.write_text("old")
    target.chmod(0o600)
    write(link)
    assert link.is_symlink() and target.read_bytes() != b"old"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert list(target.parent.iterdir()) == [target]


def test_a_circle_of_links_is_refused(tmp_path):
    (tmp_path / "link").symlink_to("link")
    with pytest.raises(heapsnap.OutputError, match="cannot write"):
        WRITERS["csv"](tmp_path / "link")


@each_writer
def test_a_named_pipe_gets_the_whole_output(write, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    write(tmp_path / "file")
    with ThreadPoolExecutor() as threads:
        received = threads.submit((tmp_path / "pipe").read_bytes)
        write(tmp_path / "pipe")
        assert len(received.result()) == (tmp_path / "file").stat().st_size
    assert (tmp_path / "pipe").is_fifo()


def test_an_open_descriptor_is_written_where_it_stands(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        log.write(b"before\n")
        WRITERS["csv"](f"/dev/fd/{log.fileno()}")
        log.write(b"after\n")
    lines = (tmp_path / "log").read_text().splitlines()
    assert (lines[0], lines[1][:6], lines[-1]) == ("before", '"name"', "after")
    near, far = socket.socketpair()  # as Node gives a child for its standard output
    with near, far:
        WRITERS["csv"](f"/dev/fd/{near.fileno()}")
        assert far.recv(6) == b'"name"'
