"""Minified names come back, from real maps of a real minifier."""

import json
import shutil

import pytest

import heapsnap
from support.command import run, run_json
from support.programs import run_node, run_tool, write_files

ORIGINAL = """// Ünïcode 😀 shifts the columns.
(function () {
  // This class has a method before its constructor.
  class ShoppingCart {
    total(prices) { let sum = 0; for (const price of prices) sum += price; return sum; }
    constructor(owner) { this.owner = owner; }
  }
  class EmptyMarker {}
  function LegacyWidget(size) { this.size = size; }
  globalThis.keep = [ShoppingCart, EmptyMarker, LegacyWidget].map(kind => new kind('é😀'));
  globalThis.kinds = [ShoppingCart, EmptyMarker, LegacyWidget];
})();
require('v8').writeHeapSnapshot('app.heapsnapshot');
"""
LINES = {"ShoppingCart": 5, "EmptyMarker": 7, "LegacyWidget": 8}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minified")
    (folder / "cart.js").write_text(ORIGINAL)
    options = ["--mangle", "--source-map", "includeSources", "--output", "app.min.js"]
    run_tool(folder, "terser", "cart.js", *options)
    run_node(folder, "app.min.js")
    return folder


@pytest.mark.parametrize("has", ["script and sources", "script", "sources", "sections", "names"])
def test_names_and_locations(build, tmp_path, has):
    source_map = json.loads((build / "app.min.js.map").read_text())
    if has in ("script", "names"):
        del source_map["sourcesContent"]
    if has == "sections":
        source_map = {"sections": [{"offset": {"line": 0, "column": 0}, "map": source_map}]}
    if "script" in has:
        shutil.copy(build / "app.min.js", tmp_path)
    (tmp_path / "app.min.js.map").write_text(json.dumps(source_map))
    snapshot = heapsnap.load(build / "app.heapsnapshot")
    assert "ShoppingCart" not in snapshot.summary()
    summary = snapshot.with_source_maps(tmp_path).summary()
    # With no text at all, a method's variable can be taken for the name of its class.
    for name in ["EmptyMarker", "LegacyWidget"] if has == "names" else LINES:
        row = summary[name]
        assert (row.count, row.script_name, row.location.line) == (1, "cart.js", LINES[name])


def test_on_the_command_line(build, tmp_path):
    file = build / "app.heapsnapshot"
    assert (
        "global.keep[0] -> ShoppingCart"
        in run("why", file, "ShoppingCart", "--source-maps", build).stdout
    )
    assert "no script" in run("summary", file, "--source-maps", tmp_path).stderr
    run("index", file, tmp_path / "index", "--source-maps", build)
    assert (
        run_json("summary", tmp_path / "index", "--filter", "ShoppingCart")["classes"][0][
            "script_name"
        ]
        == "cart.js"
    )
    (tmp_path / "app.min.js.map").write_text('{"sources": [], "mappings": "A!"}')
    assert "app.min.js.map: byte" in run("summary", file, "--source-maps", tmp_path).stderr


def shopping_carts(build, folder):
    summary = heapsnap.load(build / "app.heapsnapshot").with_source_maps(folder).summary()
    return [(row.script_name, row.location.line) for row in summary if row.name == "ShoppingCart"]


@pytest.mark.parametrize(
    ("start", "changes", "source"),
    [
        (")]}',\n", {}, "cart.js"),
        ("\ufeff", {}, "cart.js"),
        ("", {"sourceRoot": "app/dist/../src"}, "app/src/cart.js"),
        # The largest column, on a line after the script's last.
        ("", {"mappings": ";;+/////D"}, "cart.js"),
    ],
)
def test_forms_of_a_map(build, tmp_path, start, changes, source):
    source_map = json.loads((build / "app.min.js.map").read_text())
    source_map |= {key: source_map.get(key, "") + value for key, value in changes.items()}
    write_files(tmp_path, {"app.min.js.map": start + json.dumps(source_map)})
    assert shopping_carts(build, tmp_path) == [(source, LINES["ShoppingCart"])]


def test_a_map_serves_its_own_script_and_a_bad_one_costs_no_other(build, tmp_path):
    minified = (build / "app.min.js").read_text().partition("require(")[0]
    scripts = ["dist/index.js", "node_modules/dep/index.js", "dist/empty.js", "dist/broken.js"]
    files = {name: f"{minified.replace('globalThis', 'exports   ')}// {name}" for name in scripts}
    files["dist/index.js.map"] = (build / "app.min.js.map").read_text()
    files["dist/empty.js.map"] = '{"version":3,"sources":[],"sections":[]}'
    files["dist/broken.js.map"] = '{"version":3,'
    files["main.js"] = f"""for (const name of {scripts}) require('./' + name);
        require('v8').writeHeapSnapshot('app.heapsnapshot');"""
    write_files(tmp_path, files)
    run_node(tmp_path, "main.js")
    snapshot = heapsnap.load(tmp_path / "app.heapsnapshot").with_source_maps(tmp_path / "dist")
    assert snapshot.summary()["ShoppingCart"].count == 1
    (warning,) = (warning for warning in snapshot.warnings if "map" in warning)
    assert "broken.js.map" in warning
