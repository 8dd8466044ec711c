"""One snapshot, as shells, editors and archivers leave it. Each form gives the clean result."""

import gzip
import io
import json
import os
import shutil
import socket
import subprocess
import threading
import zipfile
import zlib

import pytest
from heapsnap.loading import Parser

import heapsnap
from support.command import COMMAND, run, run_json
from support.figures import node_table
from support.heaps import Heap
from support.places import SAMPLES
from support.specimens import index_of, zipped, zstd_frame

pytestmark = pytest.mark.filterwarnings("error")


def small_heap():
    heap = Heap()
    cache = heap.member(heap.add_global(), "cache", "Caché😀", 30)
    heap.member(cache, "entry", "Entry", 12)
    return heap


DOCUMENT = small_heap().document()
TEXT = json.dumps(DOCUMENT, ensure_ascii=False)
CLEAN = TEXT.encode()


class Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


FORMS = {
    "gzip": gzip.compress(CLEAN),
    "gzip members": gzip.compress(CLEAN[:99]) + gzip.compress(CLEAN[99:]) + bytes(512),
    "gzip twice": gzip.compress(gzip.compress(CLEAN)),
    "zlib": zlib.compress(CLEAN, 9),
    "zstd frames": zstd_frame(CLEAN[:99]) + zstd_frame(CLEAN[99:]),
    "zstd with a skippable frame": b"\x50\x2a\x4d\x18\x01\0\0\0x" + zstd_frame(CLEAN),
    "zip": zipped({"a": CLEAN}),
    "zip stored": zipped({"a": CLEAN}, zipfile.ZIP_STORED, zip64=True),
    "zip streamed": zipped({"a": CLEAN}, archive_type=Unseekable),
    "zip64 streamed": zipped({"a": CLEAN}, archive_type=Unseekable, zip64=True),
    "zip from macOS": zipped({"d/": b"", "d/a": CLEAN, "__MACOSX/d/._a": b"attributes"}),
    "index": index_of(CLEAN),
    "zip with clutter": zipped({".DS_Store": b"\0Bud1", "d/a": CLEAN, "d/._a": b"attributes"}),
    "zip with a record": zipped({"a.json": b'{\n  "format": "heapsnap-record"}', "a": CLEAN}),
    "index in gzip": gzip.compress(index_of(CLEAN)),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": (TEXT + "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 without a BOM": TEXT.encode("utf-16-le"),
    "UTF-16 in gzip": gzip.compress(TEXT.encode("utf-16")),
    "pretty, CRLF": json.dumps(DOCUMENT, indent="\t").replace("\n", "\r\n").encode(),
    "sorted keys": json.dumps(DOCUMENT, indent=2, sort_keys=True).encode(),
    "reversed keys": json.dumps(dict(reversed(DOCUMENT.items()))).encode(),
    "more sections": json.dumps({"id": 1, "type": "x", **DOCUMENT, "samples": None}).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(form):
    snapshot = heapsnap.load(FORMS[form])
    assert snapshot.summary()["Caché😀"].retained_size == 42
    assert node_table(snapshot) == node_table(heapsnap.load(CLEAN))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_can_be_pushed_bytewise(form):
    parser = Parser()
    for byte in FORMS[form]:
        parser.feed(bytes([byte]))
    assert parser.finish().summary()["Caché😀"].retained_size == 42
    with pytest.raises(heapsnap.UsageError, match="finished"):
        parser.finish()


@pytest.mark.parametrize("form", ["gzip", "zlib", "zstd frames", "zip", "zip streamed"])
def test_a_cut_in_compressed_data_is_an_error(form):
    for length in range(4, len(FORMS[form])):
        with pytest.raises(heapsnap.InputError) as caught:
            heapsnap.load(FORMS[form][:length])
        assert caught.value.kind == "truncated", caught.value


def test_a_large_file_in_each_form():
    content = gzip.decompress(SAMPLES[0].read_bytes())
    expected = heapsnap.load(SAMPLES[0]).summary()
    sources = [io.BytesIO(content), io.StringIO(content.decode()), bytearray(content)]
    sources += [content.decode().encode("utf-16"), zipped({"a": content}, zipfile.ZIP_STORED)]
    if shutil.which("zstd"):
        sources.append(subprocess.check_output(["zstd", "--long=31"], input=content))
    for source in sources:
        assert heapsnap.load(source).summary() == expected


def test_standard_input_may_be_a_socket():
    """That is what Node gives the programs that it starts."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(FORMS["gzip"])
        ours.shutdown(socket.SHUT_WR)
        output = subprocess.check_output([*COMMAND, "summary", "-", "--json"], stdin=theirs)
    assert json.loads(output)["total_size"] == 42


def test_a_named_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[FORMS["UTF-16"]], daemon=True).start()
    assert heapsnap.load(pipe).summary().total_size == 42


@pytest.mark.parametrize("name", ["堆 é.txt", os.fsdecode(b"latin-\xe9")])
def test_any_path(tmp_path, name):
    (tmp_path / name).write_bytes(CLEAN)
    assert run_json("summary", tmp_path / name)["total_size"] == 42


def test_broken_text_stays_valid_and_harmless(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(CLEAN.replace(b"Entry", b"a\xff\\ud800\\u0000\\u001b[2J\xc2\x9b"))
    names = [row["name"] for row in run_json("summary", path)["classes"]]
    assert "a\ufffd\ufffd\0\x1b[2J\x9b" in names
    assert "\\x00\\x1b[2J\\x9b" in run("summary", path).stdout


def test_what_is_no_source():
    with pytest.raises(heapsnap.UsageError, match="a path, bytes or a file object"):
        heapsnap.load(7)
    with pytest.raises(heapsnap.InputError, match="cannot read"):
        heapsnap.load(gzip.GzipFile(fileobj=io.BytesIO(FORMS["gzip"][:-30])))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"2.0.0\0\0\0" + bytes(range(99)), "rawheap_translator"),
        (bytes(8) + bytes(range(99)), "rawheap_translator"),
        (b"\xfd7zXZ\0\0\0", "xzcat"),
        (b'{"nodes":[{"id":1}],"startTime":0}', "CPU profile"),
        (b'{"method":"Runtime.enable"}\n', "no HeapProfiler.addHeapSnapshotChunk"),
        (zipped({"a": CLEAN, "b": CLEAN}), "more than one file"),
        (zipped({"a": CLEAN}, zipfile.ZIP_BZIP2), "not Deflate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(content, advice):
    with pytest.raises(heapsnap.InputError, match=advice) as caught:
        heapsnap.load(content)
    assert caught.value.kind == "unrecognized"
