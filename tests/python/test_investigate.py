"""Drilling down, paths, what-if and comparison, in Python and on the command line."""

import pickle
import shutil
import subprocess

import pytest

import heapsnap
from support.command import run, run_json
from support.heaps import Heap
from support.places import ROOT, SAMPLES
from support.traces import Trace

PROGRAM = """
class Holder { constructor(text) { this.text = text; } }
const flat = text => Buffer.from(text).toString();
const makeCounter = (label, unused) => function counter() { return label; };
const gone = {}, key = new Holder('key');
globalThis.keep = {
  map: new Map([[gone, {}], ['a', new Holder('A')], [7, new Holder('B')], [key, 8]]),
  set: new Set(['x', new Holder('C')]),
  weak: new WeakMap([[key, new Holder('D')]]),
  list: [new Holder('first'), 1, new Holder('last')],
  counter: makeCounter('visits'),
  copies: Array.from({ length: 50 }, () => new Holder(flat('the same text, over and over'))),
  long: ['1', '2'].map(end => flat('x'.repeat(5000) + end)),
  title: new Holder(flat('a long page '.repeat(9000)).slice(2, 30)),
};
keep.map.delete(gone);
setImmediate(() => require('v8').writeHeapSnapshot('live.heapsnapshot'));
"""


@pytest.fixture(scope="module")
def live_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    (folder / "app.js").write_text(PROGRAM)
    subprocess.run([shutil.which("node"), "app.js"], cwd=folder, env={}, check=True)
    return folder / "live.heapsnapshot"


@pytest.fixture(scope="module")
def keep(live_file):
    return heapsnap.load(live_file).find("Object", property="copies")[0]


@pytest.fixture
def two_holders(tmp_path):
    heap = Heap()
    app = heap.add_global()
    left, right = heap.member(app, "left", "Left", 10), heap.member(app, "right", "Right", 20)
    shared = heap.member(left, "item", "Shared", 300)
    heap.link(right, "a:b", shared)
    heap.link(app, "watched", shared, "weak")
    return heap.write(tmp_path / "two.heapsnapshot"), left, right, shared


def test_collections_and_closures(keep):
    def plain(node):
        return node and (node["text"].value if "text" in node else node.value)

    def entries(name):
        return [(plain(key), plain(value)) for key, value in keep[name].entries()]

    assert entries("map") == [("a", "A"), (None, "B"), ("key", None)]
    assert entries("set") == [("x", None), ("C", None)]
    assert entries("weak") == [("key", "D")]
    assert [plain(item) for item in keep["list"].items()] == ["first", "last"]
    assert keep["counter"].variables()["label"].value == "visits"
    with pytest.raises(heapsnap.NotFoundError, match="no member"):
        keep["nothing"]


def test_locations_and_dominators(keep):
    holder = keep["list"][0]
    assert holder.script_name.endswith("app.js")
    assert holder.location.line == 1
    assert list(holder.dominator_chain[:2]) == [keep["list"], keep]
    assert holder.dominator_chain[-1] == keep.snapshot.root
    assert holder in keep["list"].dominated
    assert keep.dominated[0] == keep["title"]


def test_find(keep):
    find = keep.snapshot.find
    assert len(find(name="THE SAME te?t*over", only="duplicated_strings")) >= 50
    assert list(find("Holder", min_retained_size=100_000)) == [keep["title"]]
    assert [node.id for node in find("Holder", sort="id")] == sorted(n.id for n in find("Holder"))
    assert pickle.loads(pickle.dumps(find("Holder")[:3]))[0].id == keep["title"].id
    with pytest.raises(heapsnap.NotFoundError, match='did you mean "Holder"'):
        find("holder")


def test_wasted_strings(live_file):
    waste = run_json("strings", live_file)
    (same,) = [row for row in waste["duplicates"] if row["text"].startswith("the same text")]
    assert same["certain"]
    assert same["holders"][0] == {"holder": "Holder.text", "count": 50}
    (cut,) = [row for row in waste["duplicates"] if row["text"].startswith("xxxx")]
    assert (cut["count"], cut["certain"]) == (2, False)
    (page,) = [row for row in waste["sliced"] if row["text"].startswith("a long page")]
    assert page["size"] > 108_000
    assert page["holders"] == [{"holder": "Holder.text", "count": 1}]


def test_show_and_instances(two_holders):
    path, left, right, shared = two_holders
    assert [row["id"] for row in run_json("instances", path, "Shared")["instances"]] == [shared]
    shown = run_json("show", path, f"@{shared}")
    assert (shown["name"], shown["distance"], shown["retained_size"]) == ("Shared", 3, 300)
    assert [(r["edge"], r["id"]) for r in shown["retainers"]] == [("item", left), ("a:b", right)]
    assert run_json("show", path, "#1", "left", "item")["id"] == shared
    assert "\n  item " in run("show", path, "#1", "--depth", 2).stdout
    assert "no node @99" in run("show", path, "@99", status=2).stderr


def test_why(two_holders):
    path, left, right, shared = two_holders

    def texts(*options):
        return [row["text"] for row in run_json("why", path, f"@{shared}", *options)["paths"]]

    assert texts("-k", 5) == ["global.left.item -> Shared", 'global.right["a:b"] -> Shared']
    assert texts("--avoid", f"@{left}:item") == texts("--avoid", "Left") == texts("-k", 2)[1:]
    assert texts("--avoid", f"@{left}", "--avoid", f"@{right}") == []
    assert 'n2 -> n4 [label="item"]' in run("why", path, "Shared", "--dot").stdout


def test_free_keeps_the_order_of_its_arguments(two_holders):
    path, left, right, shared = two_holders

    def sizes(*releases):
        return [step["freed_size"] for step in run_json("free", path, *releases)["steps"]]

    assert sizes("--cut", f"@{left}:item") == [0]
    assert sizes("--cut", f"@{left}:item", "Right") == [0, 320]
    assert sizes(f"@{right}", "--cut", f"@{left}:item", f"@{left}") == [20, 300, 10]
    result = run_json("free", path, "--min-cut", f"@{shared}")
    assert [(row["id"], row["edge"]) for row in result["cut"]] == [(left, "item"), (right, "a:b")]
    assert (result["freed_size"], result["freed_count"]) == (300, 1)


def test_a_cut_that_frees_nothing_shows_the_holder_that_remains(two_holders):
    path, left, right, _ = two_holders
    one = ("free", path, "--cut", f"@{left}:item")
    assert 'is still held by global.right["a:b"] -> Shared' in run(*one).stdout
    steps = run_json(*one, "--cut", f"@{right}:a:b")["steps"]
    assert [step["still_held_by"] for step in steps] == ["", ""]


def test_an_ambiguous_id_is_an_error(tmp_path):
    heap = Heap()
    heap.member(heap.add_global(), "a", "A", id=99)
    path = heap.write(tmp_path / "repeats.heapsnapshot")
    path.write_text(path.read_text().replace(",99,", ",3,"))
    assert "#1 #2" in run("show", path, "@3", status=2).stderr
    assert "ids repeat" in run("summary", path).stderr


def test_diff_of_the_samples():
    changes = heapsnap.diff(SAMPLES[0], SAMPLES[2])
    assert (changes["Session"].new, changes["Session"].deleted) == (1000, 0)
    assert (changes["Message"].new, changes["Message"].delta) == (100, 0)
    assert changes["Room"].size_delta == 0
    assert changes.get("Sesion", "unknown") == "unknown"
    assert changes.grown()[0].id == changes.after.instances("Room")[0]["sessions"].id
    assert changes.after.summary(min_id=changes.before.last_id)["Session"].count == 1000
    assert pickle.loads(pickle.dumps(changes))["Room"].new == 0
    with pytest.raises(heapsnap.UsageError, match="belongs to"):
        changes.after.why(changes.deleted_instances("Message"))
    detail = run_json("diff", SAMPLES[0], SAMPLES[2], "--class", "Session")
    assert len(detail["new_instances"]) == detail["paths"][0]["count"] == 1000


def test_two_runs_of_one_program_are_compared_by_class(tmp_path):
    for folder, flags in (("leaky", []), ("fixed", ["--fixed"])):
        (tmp_path / folder).mkdir()
        program = [shutil.which("node"), ROOT / "samples" / "chat-server.js", folder, *flags]
        subprocess.run(program, cwd=tmp_path, env={}, check=True)
    files = [tmp_path / "fixed" / "3.heapsnapshot", tmp_path / "leaky" / "3.heapsnapshot"]
    assert "by class name" in run("diff", *files).stderr
    result = run_json("diff", *files)
    (sessions,) = [row for row in result["classes"] if row["name"] == "Session"]
    assert (result["matched_by"], sessions["delta"], sessions["location"]) == ("class", 1500, None)
    assert run_json("diff", *files, "--match-by", "id")["matched_by"] == "id"


def test_a_trace_alone_is_compared_from_first_to_last(tmp_path):
    trace, heap = Trace(), Heap()
    app = heap.add_global()
    for number in range(3):
        heap.member(app, f"item{number}", "Item")
        trace.snapshot(heap)
    (row,) = run_json("diff", trace.write(tmp_path / "app.htrace"))["classes"]
    assert (row["name"], row["new"]) == ("Item", 2)
    assert "only one snapshot" in run("diff", SAMPLES[0], status=2).stderr
