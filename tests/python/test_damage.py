"""Cut-off, corrupt and hostile files: a clear error or a marked salvage, and nothing else."""

import contextlib
import gzip
import io
import os
import random
import resource
import warnings
import zlib

import pytest

import heapsnap
from support.command import run
from support.places import SAMPLES
from support.specimens import index_of, jsc_document, specimens, varied_document
from support.traces import as_text

WHOLE = as_text(varied_document()).encode()


def cut_in(section, by=12):
    return WHOLE[: WHOLE.index(f'"{section}":['.encode()) + len(section) + 4 + by]


def salvage(content):
    with pytest.warns(heapsnap.HeapsnapWarning, match="partial"):
        snapshot = heapsnap.load(content, salvage=True)
    assert snapshot.is_partial
    return snapshot


def refusal(content, **options):
    with pytest.raises(heapsnap.InputError) as caught:
        heapsnap.load(content, **options)
    return caught.value


@pytest.mark.parametrize(
    "content", [b"", b"\xef\xbb\xbf\r\n", bytes(9999), gzip.compress(b"")], ids=range(4)
)
def test_an_empty_file_says_how_that_comes_about(content):
    error = refusal(content, salvage=True)
    assert error.kind == "empty" and "out of memory" in error.cause


@pytest.mark.parametrize(
    ("section", "by", "missing"),
    [
        ("nodes", 26, "8 of 10 nodes missing, and all of the edges and strings"),
        ("edges", 13, "8 of 10 edges missing, and all of the strings"),
        ("strings", 12, "12 of 14 strings missing"),
    ],
)
def test_a_cut_says_where_and_how_much_is_missing(section, by, missing):
    content = cut_in(section, by)
    error = refusal(content)
    assert (error.kind, error.section, error.offset) == ("truncated", section, len(content))
    assert missing in error.cause


@pytest.mark.parametrize("pack", [bytes, lambda cut: zlib.compress(cut + b"...", 0)[:-7]])
def test_a_cut_in_the_strings_keeps_the_graph(pack):
    summary = salvage(pack(cut_in("strings", 32))).summary()
    assert summary["global"].retained_size == summary.total_size == 75
    assert summary["(lost string 7)"].shallow_size == 10


def test_a_cut_in_the_edges_keeps_sizes_by_type():
    sizes = {row.name: row.shallow_size for row in salvage(cut_in("edges")).summary()}
    assert sizes == {"(object)": 44, "(array)": 20, "(string)": 6, "Detached (native)": 5}


def test_a_cut_in_the_nodes_leaves_nothing():
    assert "nothing can be salvaged" in refusal(cut_in("nodes"), salvage=True).cause


def test_a_tail_of_zeros_can_be_salvaged():
    assert salvage(cut_in("edges") + bytes(5000)).summary().total_size == 75


def test_a_wrong_checksum_leaves_nothing_to_trust():
    packed = bytearray(gzip.compress(WHOLE, 0))
    packed[packed.index(b",30,") + 1] = ord("4")
    assert "damaged" in refusal(bytes(packed), salvage=True).cause


@pytest.mark.parametrize("content", [WHOLE, as_text(jsc_document()).encode()], ids=["v8", "jsc"])
def test_a_cut_at_any_byte(content):
    total_size = heapsnap.load(content).summary().total_size
    nodes_end = content.index(b"]", content.index(b'"nodes":')) + 1
    for length in range(1, len(content)):
        assert refusal(content[:length]).kind == "truncated"
        if length < nodes_end:
            refusal(content[:length], salvage=True)
        else:
            assert salvage(content[:length]).summary().total_size == total_size


@pytest.mark.parametrize("from_file", [False, True])
def test_an_index_cut_at_any_byte(tmp_path, from_file):
    content = index_of(WHOLE)
    (path := tmp_path / "index").write_bytes(content)
    assert heapsnap.load(path if from_file else content).summary().total_size == 75
    for length in range(len(content) - 1, 1, -1):
        os.truncate(path, length)
        assert refusal(path if from_file else content[:length], salvage=True).kind == "truncated"


def test_the_command_line_offers_and_marks_a_salvage(tmp_path):
    (path := tmp_path / "cut").write_bytes(SAMPLES[0].read_bytes()[:-9000])
    assert "--salvage gives its whole graph" in run("summary", path, status=2).stderr
    result = run("summary", path, "--salvage")
    assert result.stderr.count("partial") == 1 and result.stdout.startswith("PARTIAL")


def test_a_cut_off_file_object_can_be_salvaged():
    with gzip.open(io.BytesIO(SAMPLES[0].read_bytes()[:-9000])) as file:
        assert salvage(file).node_count == heapsnap.load(SAMPLES[0]).node_count


def test_deep_nesting_is_refused():
    for key in ("snapshot", "unknown"):
        assert refusal(f'{{"{key}":'.encode() + b"[" * 1_000_000).kind == "limit"


def test_a_compression_bomb_is_refused_early():
    error = refusal(gzip.compress(b" " * 2**24) * 1000, salvage=True)
    assert error.kind == "limit" and error.offset < 2**29


def test_compression_within_compression_has_a_limit():
    content = WHOLE
    for _ in range(5):
        content = gzip.compress(content)
    assert refusal(content).kind == "limit"


def within(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)


def test_a_header_that_claims_billions_of_nodes_reserves_nothing(tmp_path):
    document = varied_document()
    document["snapshot"] |= {"node_count": 1_999_999_999, "edge_count": 3_999_999_999}
    (path := tmp_path / "a").write_text(as_text(document))
    run("summary", path, "--threads=1", preexec_fn=within(400))


def test_running_out_of_memory_is_an_error_like_any_other(tmp_path):
    start = gzip.compress(cut_in("nodes", 0))
    (path := tmp_path / "a").write_bytes(start + gzip.compress(b"0," * 6_000_000) * 20)
    assert "out of memory" in run("summary", path, status=2, preexec_fn=within(300)).stderr


def mutated(content, rng):
    content = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(content))
        pieces = [b"", rng.randbytes(1), b"%d" % rng.randrange(99), b"4294967296", b"-1", b"]"]
        content[at : at + rng.choice([0, 1, 1, 8])] = rng.choice([*pieces, content[at : at + 30]])
    return bytes(content)


@pytest.mark.parametrize("reader", specimens())
def test_seeded_mutations(reader):
    rng = random.Random(reader)
    files = specimens()[reader]
    loaded = 0
    for _ in range(1500):
        content = mutated(rng.choice(files), rng)
        with warnings.catch_warnings(), contextlib.suppress(heapsnap.InputError):
            warnings.simplefilter("ignore")
            summary = heapsnap.load(content, salvage=rng.random() < 0.5, threads=1).summary()
            assert sum(row.shallow_size for row in summary) == summary.total_size
            loaded += 1
    assert loaded > 0


def test_no_flipped_bit_in_a_gzip_gives_wrong_figures():
    packed = gzip.compress(WHOLE, mtime=0)
    whole = heapsnap.load(WHOLE).summary()
    for position in range(10, len(packed)):
        flipped = bytearray(packed)
        flipped[position] ^= 1 << position % 8
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                salvaged = heapsnap.load(flipped, salvage=True)
        except heapsnap.InputError:
            continue
        assert salvaged.summary().total_size == whole.total_size, position


def test_bad_text_in_a_damaged_gzip_is_blamed_on_the_gzip():
    text = WHOLE + b" " * 200_000
    packed = bytearray(gzip.compress(text, 0))
    packed[packed.index(b'"edges":[') + 10] = ord("x")
    assert "gzip stream is damaged" in str(refusal(bytes(packed), salvage=True))
