"""Allocation timelines and sampling heap profiles: written out, recorded here, and real ones."""

import collections
import gzip
import json
import shutil
import subprocess

import pytest
from heapsnap.call_tree import load_heap_profile
from heapsnap.timeline import Timeline

import heapsnap
from capture_support import needs_node, read_json
from support.command import run, run_json
from support.heaps import Heap
from support.oracle import oracle_json
from support.places import ROOT, SAMPLES, corpus_file, corpus_files, needs_corpus


def object_positions(path, name):
    heap = read_json(path)
    meta, nodes = heap["snapshot"]["meta"], heap["nodes"]
    width, kind = len(meta["node_fields"]), meta["node_types"][0].index("object")
    pairs = enumerate(zip(nodes[::width], nodes[1::width], strict=True))
    return [at for at, (type, text) in pairs if type == kind and heap["strings"][text] == name]


def stack_names(timeline, path, name):
    stacks = map(timeline.allocation_stack, object_positions(path, name))
    return collections.Counter(tuple(frame.name for frame in stack) for stack in stacks)


def counts_per_sample(timeline, name):
    """The non-zero counts of a class in each interval."""
    times = [sample.timestamp_ms for sample in timeline.samples()]
    ranges = (timeline.summary(time - 1e-4, time - 1e-4, filter=name) for time in times[1:])
    return [summary[name].count for summary in ranges if name in summary]


def small_timeline(path, samples=(0, 3, 1000, 5, 2000, 7, 3000, 9)):
    """Old, then A, B and C a millisecond apart, and Embedded with an even id."""
    heap = Heap()
    holder = heap.member(heap.root, "old", "Old", 1)
    for name, size in (("A", 10), ("B", 20), ("C", 40)):
        heap.member(holder, name, name, size)
    heap.member(holder, "embedded", "Embedded", 80, id=6)
    document = heap.document()
    document["snapshot"]["meta"]["sample_fields"] = ["timestamp_us", "last_assigned_id"]
    path.write_text(json.dumps({**document, "samples": samples}))
    return path


def test_samples_and_ranges(tmp_path):
    timeline = Timeline(heapsnap.load(small_timeline(tmp_path / "small")))

    sizes = [(sample.timestamp_ms, sample.size) for sample in timeline.samples()]
    assert sizes == [(0, 1), (1, 10), (2, 20), (3, 40)]
    assert timeline.id_range(1.2, 1.8).to_dict() == {"min_id": 5, "max_id": 7}
    assert timeline.id_range(1, 2).to_dict() == {"min_id": 3, "max_id": 9}
    assert timeline.id_range(0, 3).to_dict() == {"min_id": 0, "max_id": None}
    assert {row.name for row in timeline.summary(1.2, 1.8)} == {"B", "Embedded"}
    assert not timeline.has_stacks
    assert len(timeline.allocation_stack(1)) == 0
    with pytest.raises(heapsnap.UsageError, match="earlier one first"):
        timeline.summary(2, 1)
    with pytest.raises(heapsnap.NotFoundError):
        timeline.allocation_stack(6)


def test_samples_that_run_backwards_are_refused(tmp_path):
    path = small_timeline(tmp_path / "small", (0, 9, 1000, 5))
    assert "run backwards" in run("timeline", path, status=2).stderr


def test_a_plain_snapshot_says_how_to_record():
    assert "no samples and no allocation stacks; record" in run("timeline", SAMPLES[0]).stderr
    assert "--timeline" in run("timeline", SAMPLES[0], "--from", 5, status=2).stderr


def record(path):
    program = [shutil.which("node"), ROOT / "samples" / "job-queue.js", path]
    subprocess.run(program, env={}, check=True, timeout=60)
    return path


@needs_node
def test_a_timeline_recorded_here(tmp_path):
    timeline = Timeline(heapsnap.load(record(tmp_path / "queue.heaptimeline")))

    assert sum(counts_per_sample(timeline, "Result")) == 900
    assert sum(counts_per_sample(timeline, "Retry")) == 800
    assert "Draft" not in timeline.summary(1)
    functions = {row.name: row for row in timeline.call_tree().functions()}
    assert functions["runBatch"].total_count >= 1500 + 900 + 800
    assert functions["writeDrafts"].total_count - functions["writeDrafts"].total_live_count >= 1500


def test_the_sample_has_its_planted_stacks():
    path = ROOT / "samples" / "queue.heaptimeline.gz"
    timeline = Timeline(heapsnap.load(path))

    ((stack, count),) = stack_names(timeline, path, "Retry").items()
    assert (stack[:3], count) == (("scheduleRetries", "runBatch", "work"), 800)
    assert counts_per_sample(timeline, "Result") == [300] * 3

    burst = max(timeline.samples()[1:], key=lambda sample: sample.size).timestamp_ms
    report = run_json("timeline", path, "--from", burst - 1, "--to", burst - 1)
    assert {row["name"]: row["count"] for row in report["classes"]}["Result"] == 300
    live = {row["name"]: row["live_count"] for row in report["range_functions"]}
    assert 300 <= live["keepResults"] < 400


def test_collapsed_stacks_never_replace_a_picked_input(tmp_path):
    path = shutil.copy(ROOT / "samples" / "queue.heaptimeline.gz", tmp_path)
    assert "is an input" in run("timeline", f"{path}#0", "--collapsed", path, status=2).stderr


def profile_node(name, size, *children):
    frame = {"functionName": name, "scriptId": "7", "url": "", "lineNumber": 0, "columnNumber": 4}
    return {"callFrame": frame, "selfSize": size, "children": children}


def write_profile(path, *children):
    path.write_text(json.dumps({"head": profile_node("(root)", 0, *children)}))
    return path


def test_views_count_recursion_once(tmp_path):
    node = profile_node
    path = write_profile(
        tmp_path / "profile", node("a", 1, node("b", 2, node("a", 4))), node("c", 0, node("b", 8))
    )
    tree = load_heap_profile(path)

    def figures(rows):
        return [(row.depth, row.name, row.size, row.total_size) for row in rows]

    assert figures(tree.functions()) == [
        *((0, "b", 10, 14), (0, "a", 5, 7), (0, "(root)", 0, 15), (0, "c", 0, 8))
    ]
    assert figures(tree.top_down()) == [
        *((0, "(root)", 0, 15), (1, "c", 0, 8), (2, "b", 8, 8)),
        *((1, "a", 1, 7), (2, "b", 2, 6), (3, "a", 4, 4)),
    ]
    assert figures(tree.bottom_up(max_levels=2, min_share=0.1)) == [
        *((0, "b", 10, 14), (1, "c", 8, 8), (1, "a", 2, 6), (0, "a", 5, 7), (1, "b", 4, 4))
    ]
    assert str(tree.functions()[0]) == "b script 7:1:5"
    collapsed = run("timeline", path, "--collapsed", "-").stdout
    assert sorted(collapsed.splitlines()) == ["a 1", "a;b 2", "a;b;a 4", "c;b 8"]
    assert "is an input" in run("timeline", path, "--collapsed", path, status=2).stderr
    piped = run("timeline", "-", "--sampled", "--json", input=path.read_text()).stdout
    assert [row["size"] for row in json.loads(piped)["functions"]] == [10, 5]


def test_odd_names_stay_text(tmp_path):
    path = write_profile(tmp_path / "profile", profile_node("a;b\n\x1b\x9b\ud800 😀", 3))
    run("timeline", path, "--collapsed", tmp_path / "out")
    assert (tmp_path / "out").read_text() == "a,b   \ufffd 😀 3\n"
    assert "\x1b" not in run("timeline", path, "--top-down").stdout


def test_a_very_deep_profile(tmp_path):
    opening = json.dumps(profile_node("again", 1))[:-2]
    (tmp_path / "deep").write_text('{"head":' + opening * 4000 + "]}" * 4000 + "}")
    (row,) = load_heap_profile(tmp_path / "deep").functions()
    assert (row.size, row.total_size) == (4000, 4000)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("", "empty"),
        ("[]", "unrecognized"),
        ('{"head":{"hitCount":0}}', "unrecognized"),
        ('{"head":{"selfSize":0,', "truncated"),
        ('{"head":{"selfSize":0,}}', "malformed"),
        ('{"head":{"selfSize":0}}', "malformed"),
        (json.dumps({"head": profile_node("a", -5)}), "malformed"),
        (json.dumps({"head": profile_node("a", 1 << 70)}), "malformed"),
    ],
)
def test_bad_profiles(tmp_path, text, kind):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(heapsnap.InputError) as caught:
        load_heap_profile(tmp_path / "bad")
    assert caught.value.kind == kind


@needs_corpus
@pytest.mark.parametrize("path", corpus_files("*.heaptimeline.gz"), ids=lambda path: path.name)
def test_figures_equal_the_oracles(path):
    expected, actual = oracle_json("allocations", path), run_json("timeline", path)

    pairs = zip(actual["functions"], expected["functions"], strict=True)
    assert [{key: ours[key] for key in theirs} for ours, theirs in pairs] == expected["functions"]
    keys = {"timestamps_ms": "timestamp_ms", "last_ids": "last_id", "sizes": "size"}
    columns = {column: [row[key] for row in actual["samples"]] for column, key in keys.items()}
    assert columns == expected["samples"]


@needs_corpus
@pytest.mark.parametrize("stem", ["node20-timeline", "node20-timeline-nostacks", "node26-timeline"])
def test_planted_phases(stem):
    timeline = Timeline(heapsnap.load(corpus_file(stem)))
    assert counts_per_sample(timeline, "KeptRecord") == [200] * 5
    assert counts_per_sample(timeline, "BurstRecord") == [700]
    assert counts_per_sample(timeline, "TempRecord") == []
    assert counts_per_sample(timeline, "BeforeTracking") == []
    assert timeline.summary(None, 0)["BeforeTracking"].count == 50


@needs_corpus
@pytest.mark.parametrize(
    ("stem", "name", "stack", "count"),
    [
        ("node20-timeline", "KeptRecord", ("allocateKept", "handleRequest", "main"), 1000),
        ("node20-timeline", "BurstRecord", ("allocateBurst", "handleRequest", "main"), 700),
        ("chromium156-timeline", "LeakedPanel", ("openPanel", "round"), 150),
    ],
)
def test_planted_stacks(stem, name, stack, count):
    path = corpus_file(stem)
    found = stack_names(Timeline(heapsnap.load(path)), path, name)
    assert sum(n for names, n in found.items() if names[: len(stack)] == stack) == count


@needs_corpus
@pytest.mark.parametrize("path", corpus_files("*.heapprofile.gz"), ids=lambda path: path.name)
def test_sampling_profiles_equal_a_plain_walk(path):
    expected, actual = collections.Counter(), collections.Counter()
    pending = [json.loads(gzip.decompress(path.read_bytes()))["head"]]
    for node in pending:
        expected[node["callFrame"]["functionName"]] += node["selfSize"]
        pending += node["children"]
    for row in run_json("timeline", path)["functions"]:
        actual[row["name"]] += row["size"]
    assert actual == +expected
