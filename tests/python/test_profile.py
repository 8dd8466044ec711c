"""Traces, CPU profiles and frame times: written out here, and the corpus's."""

import collections
import gzip
import json
import random

import pytest
from heapsnap.profile import Profile, load_profile

import heapsnap
from capture_support import read_json
from heapsnap.errors import HeapsnapWarning
from support.command import run, run_json
from support.heaps import Heap
from support.places import SAMPLES, corpus_file, corpus_files, needs_corpus
from support.traces import Trace


def event(name, phase, at_ms, tid=1, **more):
    return {"name": name, "ph": phase, "ts": at_ms * 1000, "pid": 1, "tid": tid, **more}


def span(name, start_ms, end_ms, **more):
    return event(name, "X", start_ms, dur=(end_ms - start_ms) * 1000, **more)


def marks(name, start_ms, end_ms):
    return [event(name, "B", start_ms), event(name, "E", end_ms)]


def pause(start_ms, end_ms, before, after, **more):
    sizes = {"usedHeapSizeBefore": before, "usedHeapSizeAfter": after}
    return span("MinorGC", start_ms, end_ms, args=sizes, **more)


def draws(*times_ms, **more):
    return [event("DrawFrame", "I", time, tid=2, **more) for time in times_ms]


@pytest.fixture
def write(tmp_path):
    def write(content, **options):
        path = tmp_path / "input"
        path.write_text(content if isinstance(content, str) else json.dumps(content, **options))
        return path

    return write


def times(rows):
    return {row.name: (row.self_ms, row.total_ms) for row in rows}


WORKED = {"A": (1, 8), "B": (5, 7), "C": (8, 9)}


@pytest.mark.parametrize("as_marks", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_self_and_total_time_in_any_order(write, as_marks, seed):
    events = []
    for name, (start, end) in WORKED.items():
        events += marks(name, start, end) if as_marks else [span(name, start, end)]
    if seed % 2:
        events = [{**e, "name": ""} if e["ph"] == "E" else e for e in events]
    random.Random(seed).shuffle(events)
    assert times(load_profile(write(events)).activities()) == {
        "A": (5, 7),
        "B": (2, 2),
        "C": (1, 1),
    }


def test_json_keys_and_a_range(write):
    path = write({"traceEvents": [span(name, *ends) for name, ends in WORKED.items()]})
    report = run_json("profile", path, "--from", 3, "--to", 5)
    assert report.keys() >= {"activities", "functions", "frames", "gc", "counters"}
    figures = [(row["name"], row["self_ms"], row["total_ms"]) for row in report["activities"]]
    assert figures == [("A", 1, 2), ("B", 1, 1)]


@pytest.mark.parametrize("seed", range(5))
def test_self_time_equals_painting_each_instant(write, seed):
    rng, events, pending = random.Random(seed), [], [(0, 400)]
    painted = [None] * 400
    for start, end in pending:
        name = rng.choice("abcde")
        painted[start:end] = name * (end - start)
        events.append(span(name, start, end))
        cuts = sorted(rng.sample(range(start + 1, end), min(4, end - start - 1)))
        pending += zip(cuts[::2], cuts[1::2], strict=False)
    rng.shuffle(events)
    rows = load_profile(write(events)).activities(50, 300)
    assert {r.name: r.self_ms for r in rows if r.self_ms} == collections.Counter(painted[50:300])
    assert max(row.total_ms for row in rows) == 250


def test_threads_nest_apart(write):
    name = event("thread_name", "M", 0, tid=2, args={"name": "Worker"})
    profile = load_profile(write([span("A", 1, 9), span("B", 2, 3, tid=2), name]))
    assert times(profile.activities()) == {"A": (8, 8), "B": (1, 1)}
    assert profile.threads == ["1:1", "Worker 1:2"]
    assert times(profile.activities(thread="worker")) == {"B": (1, 1)}
    with pytest.raises(heapsnap.NotFoundError):
        profile.activities(thread="nobody")


def test_overlaps_are_reported_not_nested(write):
    path = write([span("Outer", 0, 10), span("A", 1, 5), *marks("B", 3, 8)])
    with pytest.warns(HeapsnapWarning, match="overlap without nesting in 1 place"):
        profile = load_profile(path)
    assert times(profile.activities()) == {"Outer": (3, 10), "A": (4, 4), "B": (5, 5)}
    assert [(o.first, o.second, o.start_ms, o.duration_ms) for o in profile.overlaps()] == [
        ("A", "B", 3, 2)
    ]


def test_a_begin_with_no_end_and_an_end_with_no_begin(write):
    events = [event("Lost", "E", 0), span("Task", 1, 4), event("Inner", "B", 2)]
    events += [event("Open", "B", 5), span("Last", 6, 7), event("Mark", "I", 9)]
    assert times(load_profile(write(events)).activities()) == {
        **{"Task": (1, 3), "Inner": (2, 2), "Open": (3, 4), "Last": (1, 1)}
    }


def test_a_frames_sequence_hides_small_items(write):
    events = [span("RunTask", 8, 18), span("FunctionCall", 11, 15), pause(12, 13, 9, 1)]
    path = write([*events, span("Layout", 16, 16.5), *draws(0, 10, 20)])

    def sequence(*options):
        rows = run_json("profile", path, "--frame", 1, *options)["sequence"]
        return [(row["depth"], row["name"], row["self_ms"]) for row in rows]

    assert sequence() == [(0, "RunTask", 3.5), (1, "FunctionCall", 3), (2, "MinorGC", 1)]
    assert sequence("--show-small")[3:] == [(1, "Layout", 0.5)]
    assert {row.category: row.self_ms for row in load_profile(path).categories()} == {
        **{"script": 3, "garbage collection": 1, "rendering": 0.5, "other": 5.5}
    }
    assert "no frame 2" in run("profile", path, "--frame", 2, status=2).stderr


def test_a_task_of_over_five_seconds_is_not_responding(write):
    path = write([span("Long", 0, 5000), span("Stuck", 6000, 11001), span("Within", 6000, 11000.5)])
    assert [row.name for row in load_profile(path).not_responding()] == ["Stuck"]
    assert "Not responding" in run("profile", path).stdout


@pytest.mark.parametrize(
    ("frames", "janks", "big_janks"),
    [
        ([16, 16, 16, 83.3], 0, 0),
        ([16, 16, 16, 83.4], 1, 0),
        ([16.7, 16.7, 16.7, 125], 1, 0),
        ([16, 16, 16, 125.1], 1, 1),
        ([60, 70, 80, 140], 0, 0),
        ([60, 70, 80, 141], 1, 1),
        ([16, 16, 500], 0, 0),
        ([16, 16, 16, 200, 150, 16], 1, 1),
    ],
)
def test_janks(frames, janks, big_janks):
    summary = Profile.from_frame_times(frames).frames()
    assert (summary.janks, summary.big_janks) == (janks, big_janks)
    assert summary.janks_per_10_min == pytest.approx(janks * 600_000 / sum(frames))


def test_fps():
    per_second = [60, 52, 43, 60, 0, 1]
    frames = [1000 / n for n in per_second[:4] for _ in range(n)] + [2000]
    summary = Profile.from_frame_times(frames).frames()
    assert summary.fps_mean == pytest.approx(36)
    assert summary.fps_variance == pytest.approx(sum((n - 36) ** 2 for n in per_second) / 6)
    assert (summary.fps_drops, summary.fps_drops_per_hour) == (2, 1200)
    assert (summary.long_frames, summary.long_frames_per_hour) == (1, 600)
    with pytest.raises(heapsnap.UsageError):
        Profile.from_frame_times([16, float("nan")])


@pytest.mark.parametrize(
    "text",
    ["16\n17\n15\n90.5\n", "[16, 17, 15, 90.5]", "16,17 15,90.5", "ms\r\n16\r\n17\r\n15\r\n90.5"],
)
def test_a_list_of_frame_times(text):
    frames = json.loads(run("profile", "-", "--json", input=text).stdout)["frames"]
    assert (frames["count"], frames["janks"], frames["max_ms"]) == (4, 1, 90.5)


def test_frames_come_from_one_layer_tree(write):
    path = write([*draws(0, 10, 20, 30, 130), *draws(70, 90, args={"layerTreeId": 9})])
    with pytest.warns(HeapsnapWarning, match="2 layer trees"):
        assert load_profile(path).frames().janks == 1


def test_collections(write):
    events = [pause(25, 35, 900, 100), *draws(0, 10, 20, 30, 130)]
    events += [event("MajorGC", "B", 125, args={"usedHeapSizeBefore": 600})]
    events += [event("MajorGC", "E", 145, args={"usedHeapSizeAfter": 50})]
    events += [event("thread_name", "M", 0, args={"name": "CrRendererMain"})]
    profile = load_profile(write([*events, pause(60, 70, 8, 1, tid=3)]))

    gc = profile.gc(thread="Main")
    assert [(p.duration_ms, p.freed_size) for p in gc.pauses] == [(10, 800), (20, 550)]
    assert gc.allocation_rate == (600 - 100) / 0.1
    assert [frame.gc_share for frame in profile.frames().times] == [0, 0, 0.5, 0.1]
    assert [artist.get_label() for artist in plotted(profile).collections] == ["MinorGC", "MajorGC"]


def plotted(profile):
    return profile.plot(ax=pytest.importorskip("matplotlib.figure").Figure().subplots())


def test_the_plot_command(write, tmp_path):
    pytest.importorskip("matplotlib")
    run("profile", write("16 16 16 99"), "--plot", tmp_path / "frames.png")
    assert (tmp_path / "frames.png").read_bytes().startswith(b"\x89PNG")


def test_counters(write):
    events = [
        event("UpdateCounters", "I", at, args={"data": {"nodes": nodes}})
        for at, nodes in ((2000, 50), (0, 10), (1000, 30))
    ]
    events += [event("queue", "C", 0, args={"value": 4, "late": 1.5, "label": "text"})]
    rows = load_profile(write(events)).counters()
    assert [(r.name, r.min, r.mean, r.max, r.trend_per_second) for r in rows] == [
        *(("nodes", 10, 30, 50, 20), ("queue", 4, 4, 4, 0), ("queue.late", 1.5, 1.5, 1.5, 0))
    ]


def cpu_profile():
    """(root) > a > b > a, sampled each millisecond."""
    nodes = [
        {"id": id, "callFrame": {"functionName": name}, "hitCount": hits, "children": [id + 1]}
        for id, (name, hits) in enumerate((("(root)", 0), ("a", 1), ("b", 2), ("a", 3)), 1)
    ]
    nodes[-1]["children"] = []
    return {
        **{"nodes": nodes[::-1], "startTime": 5000, "endTime": 11_000},
        **{"samples": [2, 3, 3, 4, 4, 4], "timeDeltas": [0, 1000, 2000, -1000, 2000, 1000]},
    }


def as_trace(profile):
    first = {"cpuProfile": {"nodes": profile["nodes"], "samples": profile["samples"][:2]}}
    second = {"cpuProfile": {"samples": profile["samples"][2:]}}
    pieces = [{**first, "timeDeltas": [0, 1000]}, {**second, "timeDeltas": [1000] * 4}]
    events = [event("Profile", "P", 5, id="0x1", args={"data": {"startTime": 5000}})]
    for at, data in enumerate(pieces, 7):
        events.append(event("ProfileChunk", "P", at, tid=9, id="0x1", args={"data": data}))
    return events[::-1]


def without_samples(profile):
    return {key: profile[key] for key in ("nodes", "startTime", "endTime")}


@pytest.mark.parametrize("shape", [dict, as_trace, without_samples])
def test_sampled_stacks_count_recursion_once(write, shape):
    functions = load_profile(write(shape(cpu_profile()))).call_tree().functions()
    assert times(functions) == {"a": (4, 6), "b": (2, 5), "(root)": (0, 6)}


def test_the_cpu_profile_in_an_htrace(tmp_path):
    path = Trace().snapshot(Heap()).cpu_profile(cpu_profile()).write(tmp_path / "app.htrace")
    top = run_json("profile", path)["functions"][0]
    assert (top["name"], top["self_ms"], top["total_ms"]) == ("a", 4, 6)
    Trace().snapshot(Heap()).write(path)
    assert "no JavaScript CPU profile" in run("profile", path, status=2).stderr


def test_a_cut_off_gzip_file_is_not_a_shorter_list(tmp_path):
    text = "\n".join(str(10 + number % 997 / 100) for number in range(50_000))
    (tmp_path / "cut").write_bytes(gzip.compress(text.encode())[:-300])
    with pytest.raises(heapsnap.InputError):
        load_profile(tmp_path / "cut")


def test_sampled_stacks_in_a_range(write):
    collapsed = run("profile", write(cpu_profile()), "--to", 1.5, "--collapsed", "-").stdout
    assert collapsed == "a 1000\na;b 500\n"


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_trace_with_all_that_a_parser_may_trip_on(tmp_path, indent):
    oddities = [1 << 70, -(1 << 63) - 1, '},{"name":', [{"name": "x"}] * 50, "\udc00\ud800"]
    events = [span("tick", at, at + 1, args={"odd": oddities[at // 2000]}) for at in range(10_000)]
    events += [span("\ud800 BYTE 😀", 10_000, 10_002, args={"long": "x" * 300_000})]
    text = json.dumps({"traceEvents": events, "more": [{"name": 1}] * 9}, indent=indent)
    (tmp_path / "long").write_bytes(gzip.compress(text.encode().replace(b"BYTE", b"\xff"), 1))
    assert times(load_profile(tmp_path / "long").activities()) == {
        **{"tick": (10_000, 10_000), "\ufffd \ufffd 😀": (2, 2)}
    }


def test_a_bare_array_may_lack_its_end(write):
    with pytest.warns(HeapsnapWarning, match="cut off"):
        profile = load_profile(write(f"[{json.dumps(span('A', 1, 2))},\n"))
    assert times(profile.activities()) == {"A": (1, 1)}


def test_a_bad_event_is_placed_exactly(write):
    events = [span("good", at, at + 1) for at in range(5000)]
    events[3000] = {"name": "bad", "ph": "X", "ts": "soon"}
    path = write(events)
    with pytest.raises(heapsnap.InputError, match="a time must be a number") as caught:
        load_profile(path)
    assert caught.value.offset == path.read_text().index('{"name": "bad"')


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (" ", "empty"),
        ("some\nwords", "unrecognized"),
        ({"a": 1}, "unrecognized"),
        ([{"a": 1}], "unrecognized"),
        ({"head": {"selfSize": 0}}, "unrecognized"),
        ('{"traceEvents":[{"ph":"M"},', "truncated"),
        ('[{"ph":"M"},{"ph":', "truncated"),
        ('[{"ph":"M"},{"ph":nope},{"ph":"M"}]', "malformed"),
        ("16 -3", "malformed"),
        ("16 1e300", "malformed"),
        ({"traceEvents": [7]}, "malformed"),
        ([span("A", 0, 1e30)], "malformed"),
        ({**cpu_profile(), "samples": [2]}, "malformed"),
        ({**cpu_profile(), "samples": [9] * 6}, "malformed"),
        ({"nodes": [{"id": 1, "functionName": "loop", "children": [1]}]}, "malformed"),
    ],
)
def test_bad_files(write, content, kind):
    with pytest.raises(heapsnap.InputError) as caught:
        load_profile(write(content))
    assert caught.value.kind == kind


def test_a_snapshot_is_no_profile():
    assert "it is a heap snapshot" in run("profile", SAMPLES[0], status=2).stderr


@needs_corpus
@pytest.mark.parametrize(
    ("name", "frames", "janks", "pauses"), [("frames", 29, 3, 24), ("frames-paired", 28, 2, 27)]
)
def test_planted_janks(name, frames, janks, pauses):
    path = corpus_file(f"chromium156-{name}.trace")
    report = run_json("profile", path)
    assert (report["frames"]["count"], report["frames"]["janks"]) == (frames, janks)
    assert (report["gc"]["count"], report["overlaps"]) == (pauses, [])
    callbacks = [
        e["dur"] for e in read_json(path)["traceEvents"] if e["name"] == "FireAnimationFrame"
    ]
    (row,) = (row for row in report["activities"] if row["name"] == "FireAnimationFrame")
    assert (row["count"], row["total_ms"]) == (30, sum(callbacks) / 1000)


@needs_corpus
def test_planted_functions():
    top = load_profile(corpus_file("node20-workload")).call_tree().functions()[0]
    assert (top.name, top.self_samples, top.self_ms) == (
        "burnCpu",
        169,
        pytest.approx(200, rel=0.1),
    )
    (path,) = corpus_files("chromium156-frames.cpuprofile.gz")
    samples = {row.name: row.self_samples for row in load_profile(path).call_tree().functions()}
    assert samples["slowFrame"] == 94


@needs_corpus
@pytest.mark.parametrize(
    "path",
    corpus_files("speedscope*.trace.json.gz", "speedscope*.cpuprofile.gz"),
    ids=lambda p: p.name,
)
def test_public_files_load(path):
    assert "Function" in run("profile", path).stdout


@needs_corpus
@pytest.mark.parametrize(
    "path", corpus_files("hiprofiler*.htrace", "pbreader*.htrace"), ids=lambda path: path.name
)
def test_an_htrace_of_other_plugins_says_so(path):
    assert "no JavaScript CPU profile" in run("profile", path, status=2).stderr
