"""Values against what a program planted, and against what Node's console.log shows of them."""

import json
import math
import pickle
import re
from pathlib import Path

import duckdb
import pytest

import heapsnap
from heapsnap import Placeholder
from support.command import run, run_json
from support.heaps import Heap
from support.places import ROOT, SAMPLES, corpus_file, needs_corpus
from support.programs import needs_chromium, needs_node, snapshot_of_node, snapshot_of_page

pytestmark = pytest.mark.filterwarnings("ignore:The file .*lack")

PROGRAM = ROOT / "tests" / "programs" / "values.cjs"
WITHOUT_NUMBERS = {
    "keywords": {"yes": True, "no": False, "nothing": None, "unset": None},
    "texts": {"empty": "", "word": "hello", "accents": "größe", "cjk": "日本語", "lines": "a\nb"},
    "joined": {"text": "the first half, and the second half"},
    "list": ["a", None, True, {"b": "c"}, ["d"]],
    "pushed": ["p", "q"],
    "empties": {"list": [], "object": {}, "nested": [[], {}]},
    "names": {"a b": "spaced", "x.y": "dotted", "$ok": "quoted"},
    "map": {"ann": {"plan": "pro"}, "bob": {"plan": "free"}},
    "byObject": [({"role": "key"}, "value")],
    "set": ["x", "y"],
}
WITH_NUMBERS = {
    "numbers": {"small": 42, "negative": -7, "fraction": 3.25, "large": 2**40, "zero": 0},
    "mixed": ["a", 1, "b", 2.5],
    "instance": {"id": 1, "url": "/a", "res": None, "secure": False, "seconds": 1.5},
}
# V8 leaves numbers and keywords out of its tables, so any spare room there may be full of them.
IN_TABLES = {
    "shrunk": {"a": "A", "c": "C"},
    "copiedSet": ["x", "y"],
    "counts": {"a": 1, "b": 2},
    "byNumber": {1: "one", 2: "two"},
    "flags": {"on": True, "off": False, "none": None},
}


class Planted:
    def __init__(self, path, has_numbers):
        self.path, self.has_numbers = path, has_numbers
        self.snapshot = heapsnap.load(path)
        (self.node,) = (n for n in self.snapshot.find(property="integerSet") if "cycle" in n)
        self.id = f"@{self.node.id}"


@pytest.fixture(
    scope="module",
    params=[
        pytest.param("node", marks=needs_node),
        pytest.param("node-numbers", marks=needs_node),
        pytest.param("chromium", marks=needs_chromium),
    ],
)
def planted(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("values") / "values.heapsnapshot"
    if request.param == "chromium":
        return Planted(snapshot_of_page(PROGRAM.read_text(), path), True)
    has_numbers = request.param == "node-numbers"
    return Planted(snapshot_of_node(PROGRAM, path, *["numbers"] * has_numbers), has_numbers)


with_numbers = pytest.mark.parametrize("planted", ["node-numbers"], indirect=True)
without_numbers = pytest.mark.parametrize("planted", ["node"], indirect=True)


def is_unknown(value):
    return isinstance(value, Placeholder) and value.kind == "unknown"


def is_never_wrong(got, truth):
    """Whether every part is right, or is marked as one that the file lacks."""
    if isinstance(got, Placeholder):
        return is_unknown(got) or (got.kind == "cut" and truth.startswith(got[:-1]))
    if isinstance(truth, dict):
        pairs = list(got.items() if isinstance(got, dict) else got)
        known = [(key, value) for key, value in pairs if key != "…"]
        is_whole = len(known) == len(pairs)
        return (len(known) == len(truth) or not is_whole) and all(
            any(is_never_wrong(key, k) and is_never_wrong(value, v) for k, v in truth.items())
            for key, value in known
        )
    if isinstance(truth, list | tuple):
        is_whole = got[-1:] != ["<unknown rest, if any>"]
        known = got if is_whole else got[:-1]
        fits = len(known) == len(truth) if is_whole else len(known) <= len(truth)
        return fits and all(map(is_never_wrong, known, truth))
    return got == truth and type(got) is type(truth)


def test_what_the_file_has_is_exact(planted):
    expected = WITHOUT_NUMBERS | (WITH_NUMBERS if planted.has_numbers else {})
    plain = planted.node["plain"].to_python(depth=4)
    assert {name: plain[name] for name in expected} == expected


def test_what_the_file_lacks_is_marked(planted):
    assert is_never_wrong(
        planted.node["plain"].to_python(depth=4), WITHOUT_NUMBERS | WITH_NUMBERS | IN_TABLES
    )
    for name, truth in {
        "pruned": {"kept": "y", "count": 3},
        "integers": [1, 2, 3],
        "fractions": [1.5, 2.5],
        "integerSet": [1, 2, 3],
        "holey": ["first", None, None, "last"],
        "slice": ("a long text to take a slice from, " * 3)[2:40],
        "long": "0123456789" * 10000,
    }.items():
        assert is_never_wrong(planted.node[name].to_python(), truth), name


@with_numbers
def test_the_text_is_that_of_console_log(planted):
    shown = json.loads(Path(f"{planted.path}.json").read_text())
    for name in WITHOUT_NUMBERS | WITH_NUMBERS:
        assert planted.node["plain"][name].to_text().split() == shown[name].split()


def test_cycles_and_limits(planted):
    cycle = planted.node["cycle"]
    back = cycle.to_python(depth=50)["inner"]["outer"]
    assert (back.kind, back.id) == ("circular", cycle.id)
    assert cycle.to_text(depth=0) == "{ name: 'outer', inner: [Object] }"
    plain = planted.node["plain"]
    assert plain["list"].to_text(items=2) == "[ 'a', null, … 3 more items ]"
    assert plain["joined"]["text"].to_text(characters=9) == "'the first'…"
    with pytest.raises(heapsnap.UsageError, match="at most 100"):
        cycle.to_python(depth=101)


def test_what_has_no_plain_value(planted):
    odd = planted.node["odd"].to_python()
    assert [odd[name] for name in ("run", "tag", "lazy")] == [
        *("[Function: run]", "Symbol(tag)", "[Getter/Setter]")
    ]
    assert is_never_wrong(odd["when"], {"time": 0})
    assert pickle.loads(pickle.dumps(odd))["run"].kind == "opaque"


def test_get_does_not_raise(planted):
    requests = planted.node["requests"].items()
    assert [request.get("url", "none") == "none" for request in requests] == [False, True, False]
    assert requests[0].get("url").value == "/a"
    assert planted.node["requests"].get(7) is None


def test_keywords_have_their_value(planted):
    keywords = planted.node["plain"]["keywords"]
    assert [keywords[name].value for name in ("yes", "no", "nothing")] == ["true", "false", "null"]


@without_numbers
def test_print(planted):
    result = run_json("print", planted.path, planted.id, "plain", "--depth", 3)
    assert result["value"]["map"] == WITHOUT_NUMBERS["map"]
    assert result["value"]["numbers"]["small"] == {"$unknown": "<unknown number>"}
    text = run("print", planted.path, planted.id, "plain", "numbers").stdout
    assert "small: <unknown number>" in text
    assert "exposeNumericValues" in text


@without_numbers
def test_show_has_a_maps_keys_and_says_that_a_string_is_cut(planted):
    text = run("show", planted.path, planted.id, "plain", "map", "--depth", 2).stdout
    assert ["ann", "{", "plan:", "'pro'", "}"] in [line.split()[:5] for line in text.splitlines()]
    assert "['bob']" in text
    assert run_json("show", planted.path, planted.id, "long")["is_cut"]
    assert not run_json("show", planted.path, planted.id, "plain", "texts", "word")["is_cut"]


def test_a_placeholder_is_never_text(planted):
    assert [row for row in planted.snapshot.strings().duplicates if "(sliced" in row.text] == []
    assert [row for row in planted.snapshot.waste(min_size=0) if "paths" in row.path] == []
    assert all(is_unknown(path) for path in planted.node["paths"].to_python()[:50])


@with_numbers
def test_fields_as_typed_columns(planted):
    requests = planted.node["requests"].items()
    table = requests.select("url", "res.statusCode", "secure", "seconds", "id", "none")
    expected = {
        "id": [node.id for node in requests],
        "url": ["/a", None, "/c"],
        "res.statusCode": [200, 404, None],
        "secure": [True, False, True],
        "seconds": [10.5, 11.5, 12.5],
        ".id": [10, 11, 12],
        "none": [None] * 3,
        "shallow_size": [node.shallow_size for node in requests],
        "retained_size": [node.retained_size for node in requests],
    }
    assert table.to_arrow().to_pydict() == table.to_polars().to_dict(as_series=False) == expected
    assert [str(dtype) for dtype in table.to_pandas().dtypes[1:5]] == [
        *("string", "Int64", "boolean", "Float64")
    ]
    query = 'select url from "table" where "res.statusCode" < 400'
    assert duckdb.sql(query).fetchall() == [("/a",)]
    assert pickle.loads(pickle.dumps(table[1:])).to_dicts() == table.to_dicts()[1:]
    assert "404" in repr(table)
    assert "404" in table._repr_html_()
    assert requests[:0].select("url").to_pandas().shape == (0, 4)


@without_numbers
def test_an_unknown_cell_differs_from_a_missing_one(planted):
    with pytest.warns(heapsnap.HeapsnapWarning, match="lacks 2 of .*exposeNumericValues"):
        table = planted.node["requests"].items().select("res.statusCode")
    assert table.is_unknown("res.statusCode") == [True, True, False]
    rows = run_json("select", planted.path, "Request", "url", "res.statusCode")["rows"]
    assert {(row["url"], row["res.statusCode"], "$unknown" in row) for row in rows} == {
        *(("/a", None, True), (None, None, True), ("/c", None, False), ("/a", None, False))
    }
    assert "empty name" in run("select", planted.path, "Request", "a..b", status=2).stderr


@needs_node
def test_the_length_of_an_array_is_unknown_however_long_it_is(tmp_path):
    program = """class Box { constructor(n) { this.items = Array.from({length: n}, () => ({})); } }
        globalThis.boxes = [new Box(2), new Box(200)];
        require('v8').writeHeapSnapshot(process.argv[2]);"""
    (tmp_path / "boxes.js").write_text(program)
    path = snapshot_of_node("boxes.js", tmp_path / "a.heapsnapshot")
    table = heapsnap.load(path).instances("Box").select("items.length")
    assert table.is_unknown("items.length") == [True, True]


def test_entries_and_holders(planted):
    routes = planted.node["routes"]
    assert [(e.key, e.name, e.retained_size) for e in routes.select_entries("name")] == [
        (key.value, key.value, value.retained_size) for key, value in routes.entries()
    ]
    assert [row.key for row in routes.select_entries()] == ["small", "large"]
    holders = planted.snapshot.instances("Route").by_holder()
    assert [(row.id, row.count) for row in holders][:2] == [(routes.id, 2), (planted.node.id, 1)]
    assert holders[0].retained_size == sum(value.retained_size for _, value in routes.entries())
    assert holders[0].path.endswith("planted.routes -> Map")


def test_a_leak_shows_its_keys_and_values_only_on_request():
    assert "guest-" not in run("leaks", *SAMPLES, "--json", status=1).stdout
    report = heapsnap.find_leaks(SAMPLES, values=True)
    pattern = r"'(guest-\d+)' => Session \{ user: '\1', scrollback: \[Array\] \}"
    assert len({re.fullmatch(pattern, sample)[1] for sample in report.leaks[0].samples}) == 3
    assert report.leaks[0].samples[0] in run("leaks", *SAMPLES, "--values", status=1).stdout


def test_text_from_the_file_stays_text(tmp_path):
    heap = Heap()
    thing = heap.member(heap.add_global(), "thing", "Thing\x1b[2J")
    heap.member(thing, "a\u202e", "<b>\x9b\n", type="string")
    path = heap.write(tmp_path / "a.heapsnapshot")
    for command in (("print", path, f"@{thing}"), ("select", path, f"@{thing}")):
        assert not set(run(*command).stdout) & set("\x1b\x9b\u202e")
    assert "<b>" not in heapsnap.load(path).node(thing).select_entries()._repr_html_()


def test_shared_objects_do_not_unfold_without_end(tmp_path):
    heap = Heap()
    holder = heap.add_global()
    members = [heap.member(holder, "peer", "Peer") for _ in range(100)]
    for member in members:
        for number, other in enumerate(members):
            heap.link(member, f"peer{number}", other)
    text = run("print", heap.write(tmp_path / "a.heapsnapshot"), f"@{members[0]}").stdout
    assert text.count("peer99:") < 300  # in full, ten thousand objects would each list it


def test_a_wide_value_is_kept_short_unless_limits_are_given(tmp_path):
    heap = Heap()
    table = heap.member(heap.add_global(), "table", "Table")
    for row_number in range(100):
        row = heap.member(table, f"row{row_number}", "Row")
        for number in range(100):
            heap.member(row, f"cell{number}", "Cell")
    path = heap.write(tmp_path / "a.heapsnapshot")
    short = run("print", path, f"@{table}").stdout
    assert (short.count("cell99:"), short.count("[Row]")) == (30, 70)
    assert "--items" in short
    whole = run("print", path, f"@{table}", "--items", 100).stdout
    assert (whole.count("cell99:"), whole.count("[Row]")) == (100, 0)
    assert "--items" not in whole


def the_instance(stem, class_name, field):
    (node,) = (n for n in heapsnap.load(corpus_file(stem)).instances(class_name) if field in n)
    return node


@needs_corpus
@pytest.mark.parametrize("version", ["node20", "node26"])
def test_the_numbers_of_the_corpus(version):
    truth = {"smi": 424242, "negative": -7, "double": 3.14159, "large": 2**53, "tiny": 5e-324}
    truth |= {"infinity": -math.inf, "flag": True}
    recorded = the_instance(f"{version}-numeric", "NumberHolder", "flag").to_python()
    assert {name: recorded[name] for name in truth} == truth
    assert math.isnan(recorded["nan"])
    lacking = the_instance(f"{version}-internals", "NumberHolder", "flag").to_python()
    assert [name for name in lacking if not is_unknown(lacking[name])] == ["flag"]
    assert list(lacking) == list(recorded)


@needs_corpus
@pytest.mark.parametrize(
    "producer", ["node4", "node12", "deno2.8", "hermes0.11", "bun1.3-v8", "bun1.3-jsc"]
)
def test_other_producers_are_right_or_unknown(producer):
    sessions = heapsnap.load(corpus_file(f"{producer}-leak-1")).instances("LeakedSession")
    values = [node.to_python() for node in sessions[:50] if "payload" in node]
    assert len(values) >= 49
    for value in values:
        # Only Hermes writes these numbers.
        number = value["id"] if producer == "hermes0.11" else object()
        assert is_never_wrong(value, {"id": number, "payload": {"values": [number] * 128}})


@needs_corpus
@pytest.mark.parametrize(
    "stem",
    [
        *("node20-strings", "node26-strings", "chromium156-strings-weak-wasm"),
        *("bun1.3-v8-strings-weak-wasm", "bun1.3-jsc-strings-weak-wasm"),
    ],
)
def test_the_strings_of_the_corpus(stem):
    strings = the_instance(stem, "NastyStrings", "long").to_python()
    truth = {"cjk": "cjk:漢字:end", "csv": 'csv:a,b;"c"\r\nd', "long": "long:" + "x" * 100000}
    assert is_never_wrong({name: strings[name] for name in truth}, truth)
    assert is_unknown(strings["cjk"]) == ("jsc" in stem)
