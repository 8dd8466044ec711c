"""Predicted savings against real ones: each way of wasting runs beside its lean twin."""

import base64
import json
import pickle
import subprocess
from collections import Counter

import pytest

import heapsnap
from support.command import run, run_json
from support.heaps import Heap
from support.places import ROOT, corpus_file, needs_corpus
from support.programs import needs_chromium, needs_node, snapshot_of_node, snapshot_of_page

PROGRAM = ROOT / "tests" / "programs" / "waste.cjs"
KINDS = {
    "strings": "duplicate strings",
    "slices": "sliced strings",
    "objects": "duplicate objects",
    "empties": "empty collections",
    "holes": "sparse arrays",
    "dictionaries": "dictionary objects",
    "captures": "unused captures",
    "packages": "duplicate packages",
    "map": "source text",
    "comments": "source text",
    "wide": "source text",
}
IN_A_PAGE = list(KINDS)[:7]
IN_NODE = [way for way in KINDS if way != "captures"]
# Each way wastes at least 300 kB.
LARGE = 50_000


def write_modules(folder):
    code = "".join(f"exports.f{i} = x => x * {i} + {'1 + ' * 40}0;\n" for i in range(2000))
    table = "exports.rows = Array.from({length: 3000}, (_, id) => ({id, name: 'row ' + id}));\n"
    source_map = base64.b64encode(json.dumps({"sourcesContent": [code]}).encode()).decode()
    inline = f"//# sourceMappingURL=data:application/json;base64,{source_map}\n"
    files = {
        "tables/index.js": table + code[: code.index("exports.f500 ")],
        "report/node_modules/tables/index.js": table + code[: code.index("exports.f500 ")],
        "mapped.js": "exports.a = () => 1;\n" + inline,
        "unmapped.js": "exports.a = () => 1;\n",
        "commented.js": "exports.b = () => 2;\n" + "// Nobody reads this line.\n" * 20000,
        "bare.js": "exports.b = () => 2;\n",
        "wide.js": code + "exports.c = '\u2192';\n",
        "escaped.js": code + "exports.c = '\\u2192';\n",
    }
    for name, text in files.items():
        path = folder / "node_modules" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def in_node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("waste")
    write_modules(folder)

    def snapshot(*ways):
        path = folder / f"{len(ways)}{''.join(ways[:1])}.heapsnapshot"
        return path if path.exists() else snapshot_of_node(PROGRAM, path, folder, *ways)

    return snapshot


@pytest.fixture(scope="module")
def in_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("waste-page")

    def snapshot(*ways):
        path = folder / f"{len(ways)}.heapsnapshot"
        script = f"{PROGRAM.read_text()}; plant({json.dumps(ways)})"
        return path if path.exists() else snapshot_of_page(script, path)

    return snapshot


def large_rows(waste):
    return [row for row in waste if row.size >= LARGE]


@needs_node
@pytest.mark.parametrize("way", IN_NODE)
def test_the_saving_is_that_of_the_lean_twin(in_node, way):
    fat, lean = (heapsnap.load(path).waste() for path in (in_node(way), in_node()))
    rows = large_rows(fat)
    assert {row.kind for row in rows} == {KINDS[way]}
    real = fat.total_size - lean.total_size
    assert sum(row.size for row in rows) == pytest.approx(real, rel=0.25)


@needs_node
def test_a_lean_program_has_no_large_row(in_node):
    waste = heapsnap.load(in_node()).waste()
    assert large_rows(waste) == []
    assert any("no scopes" in note for note in waste.notes)


@needs_node
def test_all_ways_at_once(in_node):
    result = run_json("waste", in_node(*IN_NODE))
    real = result["total_size"] - heapsnap.load(in_node()).statistics().total
    assert result["wasted_size"] == pytest.approx(real, rel=0.15)
    sizes = [row["size"] for row in result["waste"]]
    assert sizes == sorted(sizes, reverse=True)

    rows = {(row["kind"], row["name"]): row for row in reversed(result["waste"])}
    strings = rows["duplicate strings", "(string)"]
    assert strings["path"] == "global.planted.strings[].status -> (string)"
    assert (strings["count"], strings["certain"]) == (4000 - 5, True)
    # Node's file cannot tell an empty Map from one of small integers.
    certain = {row["path"].split(".")[-1]: row["certain"] for row in result["waste"]}
    assert (certain["listeners -> Map"], certain["children -> Array"]) == (False, True)
    package = next(row for row in result["waste"] if row["kind"] == "duplicate packages")
    assert package["path"].endswith("/report/node_modules/tables")
    assert package["certain"]

    text = run("waste", in_node(*IN_NODE)).stdout
    assert strings["path"] in text
    assert strings["advice"] in text


@needs_node
def test_the_table_converts_and_pickles(in_node):
    waste = heapsnap.load(in_node("strings")).waste(limit=2)
    assert len(waste) == 2
    assert waste.to_pandas()["kind"][0] == "duplicate strings"
    copy = pickle.loads(pickle.dumps(waste))
    assert (copy, copy.notes) == (waste, waste.notes)


@needs_chromium
def test_each_kind_in_chromium(in_page):
    fat, lean = (heapsnap.load(path) for path in (in_page(*IN_A_PAGE), in_page()))
    assert large_rows(lean.waste()) == []
    predicted = Counter()
    for row in fat.waste():
        predicted[row.kind] += row.size

    def planted(snapshot, way):
        (holder,) = snapshot.find(property="dictionaries")
        return holder[way].retained_size

    for way in IN_A_PAGE:
        real = planted(fat, way) - planted(lean, way)
        assert predicted[KINDS[way]] == pytest.approx(real, rel=0.25), way


def unused_by_devtools(path):
    script = ROOT / "tests" / "devtools" / "unused-captures.mjs"
    output = subprocess.run(["node", script, path], capture_output=True, check=True).stdout
    return json.loads(output)


def unused_rows(path):
    waste = heapsnap.load(path).waste(min_size=0, limit=None)
    return [row for row in waste if row.kind == "unused captures"]


@needs_chromium
def test_unused_captures_are_those_of_devtools(tmp_path):
    script = (ROOT / "tests" / "programs" / "captures.js").read_text()
    path = snapshot_of_page(script, tmp_path / "page.heapsnapshot")
    expected = unused_by_devtools(path)
    heapsnap.load(path).save(tmp_path / "page.heapindex")
    for rows in (unused_rows(path), unused_rows(tmp_path / "page.heapindex")):
        counts, sizes = Counter(), Counter()
        for row in rows:
            counts[row.name] += row.count
            sizes[row.name] += row.size
        assert counts == Counter(field["name"] for field in expected)
        assert {name for name in counts if name.startswith(("idle", "busy"))} == {
            *("idleRows", "idleInBlock", "idleInSome", "idleAfterYield", "idleShared")
        }
        assert sizes["idleRows"] == sum(f["size"] for f in expected if f["name"] == "idleRows")
        # DevTools charges each scope for the array that they share.
        assert sizes["idleShared"] == next(f["size"] for f in expected if f["name"] == "idleShared")


def test_contradictory_scopes_cost_only_themselves(tmp_path):
    heap = Heap()
    heap.member(heap.add_global(), "thing", "Thing", 8)
    document = heap.document()
    document["snapshot"]["meta"]["scope_fields"] = [
        *("script_node_index", "scope_id", "depth", "scope_context_vars_count", "scope_uses_count")
    ]
    document["scopes"] = [0, -2, 0, 5, 0]
    (tmp_path / "a.heapsnapshot").write_text(json.dumps(document))
    result = run("waste", tmp_path / "a.heapsnapshot")
    assert "scopes" in result.stderr


@needs_corpus
@pytest.mark.parametrize(
    "stem", ["node20-strings", "node26-strings", "bun1.3-v8-strings-weak-wasm"]
)
def test_the_planted_copies_of_the_corpus(stem):
    waste = heapsnap.load(corpus_file(stem)).waste()
    (row,) = (row for row in waste if "keep.duplicates[]" in row.path)
    assert (row.kind, row.count, row.certain) == ("duplicate strings", 499, True)
