"""Minified names come back, from real maps of a real minifier."""

import base64
import json
import shutil

import pytest

import heapsnap
from support.command import run, run_json
from support.programs import SERIES, marked_line, run_node, run_tool, series_in, write_files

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


PROJECT = {
    "src/registry.ts": """export class Registry<T> {
  #members: Map<number, T> = new Map();
  enrol(member: T): void {
    this.#members.set(this.#members.size, member); // Member
  }
}
""",
    "src/audit.ts": """const Receipt = class { pad = new Array<number>(50).fill(0); };
const receipts: object[] = [];
export const record = (note?: string): void => {
  receipts.push(new Receipt()); // Receipt
};
""",
    "src/main.ts": """import { record } from './audit';
import { Registry } from './registry';
class Member { pad = new Array(50).fill(0); }
const registry = new Registry<Member>();
const round = () => {
  for (let i = 0; i < 200; i++) { registry.enrol(new Member()); record(); }
  for (const end = Date.now() + 20; Date.now() < end; );
};
Object.assign(globalThis, { api: [round, record] });
"""
    + SERIES,
}


@pytest.fixture(scope="module", params=["inline", "linked"])
def bundle(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    write_files(folder, PROJECT)
    options = ["--bundle", "--minify", "--platform=node", f"--sourcemap={request.param}"]
    run_tool(folder, "esbuild", "src/main.ts", *options, "--outfile=dist/app.js")
    shutil.rmtree(folder / "src")
    if request.param == "linked":
        script = folder / "dist" / "app.js"
        script.write_text(script.read_text().replace("=app.js.map", "=other%20name.map"))
        (folder / "dist" / "app.js.map").rename(folder / "dist" / "other name.map")
    run_node(folder, "--cpu-prof", "--cpu-prof-name=app.cpuprofile", "dist/app.js")
    return folder


def test_a_leak_in_a_bundle_has_the_authors_names(bundle):
    leaks = run_json("leaks", *series_in(bundle), "--source-maps", bundle / "dist", status=1)
    paths = {leak["class"]: leak["path"] for leak in leaks["leaks"]}
    assert paths == {
        "Member": "src/main.ts: registry.#members -> Map -> Member",
        "Receipt": "src/audit.ts: receipts[] -> Receipt",
    }
    for leak in leaks["leaks"]:
        site = leak["sites"][0]
        assert (site["short_name"], site["line"]) == marked_line(PROJECT, leak["class"])


def test_sites_go_through_a_map_by_themselves(bundle):
    leaks = heapsnap.find_leaks(series_in(bundle)).leaks
    assert not {leak.class_ for leak in leaks} & {"Member", "Receipt"}
    assert {(leak.sites[0].file, leak.sites[0].line) for leak in leaks} == {
        (str(bundle / name), line)
        for name, line in (marked_line(PROJECT, mark) for mark in ("Member", "Receipt"))
    }


def test_a_profile_has_the_authors_names(bundle):
    file, maps = bundle / "app.cpuprofile", bundle / "dist"
    rows = run_json("profile", file, "--source-maps", maps)["functions"]
    assert [row["line"] for row in rows if row["name"] == "round"] == [5]
    tree = heapsnap.load_profile(file).with_source_maps(maps).call_tree()
    assert "round" in [row.name for row in tree.functions()]


def test_a_piped_heap_profile_has_the_authors_names(bundle):
    nodes = json.loads((bundle / "app.cpuprofile").read_text())["nodes"]
    root, *calls = ({**node, "selfSize": 8, "children": []} for node in nodes)
    profile = json.dumps({"head": {**root, "children": calls}})
    output = run("timeline", "-", "--source-maps", bundle / "dist", "--json", input=profile).stdout
    assert [row["line"] for row in json.loads(output)["functions"] if row["name"] == "round"] == [5]


def test_every_command_that_reads_a_recording_takes_maps():
    for command in run_json("commands")["commands"]:
        names = {parameter["name"] for parameter in command["parameters"]}
        assert "source_maps" in names or not names & {"file", "files"}, command["name"]


def test_typescript_that_is_transpiled_as_it_loads(tmp_path):
    write_files(tmp_path, PROJECT)
    options = ["--format=cjs", "--minify-whitespace", "--sourcemap=inline", "--outdir=made"]
    run_tool(tmp_path, "esbuild", *PROJECT, *options)
    loader = """require.extensions['.ts'] = (module, file) => module._compile(
        require('fs').readFileSync(file.replace(/src(.[a-z]+).ts$/, 'made$1.js'), 'utf8'), file);
        require('./src/main.ts');"""
    write_files(tmp_path, {"loader.js": loader})
    run_node(tmp_path, "loader.js")
    snapshots = [heapsnap.load(file) for file in series_in(tmp_path)]
    assert snapshots[2].summary()["Member"].script_name.endswith("main.ts (transpiled)")
    for leak in heapsnap.find_leaks(snapshots).leaks:
        assert (leak.sites, "was transpiled" in leak.source_note) == ((), True)
    leaks = heapsnap.find_leaks(snapshots, sources=tmp_path / "src").leaks
    assert {leak.class_: (leak.sites[0].short_name, leak.sites[0].line) for leak in leaks} == {
        mark: marked_line(PROJECT, mark) for mark in ("Member", "Receipt")
    }


BLOCK = """class First {}
class Second {}
class Third {}
class Unsure {}
const firsts = [new First()];
let count = 0, nothing;
let second = Object(new Second());
function keep() { return [First, Second, Third, Unsure, firsts, count, nothing, second, third]; }
const limit = Number('3');
const third = new Third();
const unsure = Object(new Unsure());
const width = Number('4');
globalThis.kept = [keep, () => [keep, limit, unsure, width]];
"""


def test_the_variables_of_a_block_are_named(tmp_path):
    # As Vitest runs a module. Each line of the map stands for the same line of the source.
    mappings = ";".join(["AAAA", *["AACA"] * BLOCK.count("\n")])
    source_map = {"sources": ["block.js"], "sourcesContent": [BLOCK], "mappings": mappings}
    inline = base64.b64encode(json.dumps(source_map).encode()).decode()
    script = f"'use strict';(() => {{{{{BLOCK}//# sourceMappingURL=data:;base64,{inline}\n}}}})"
    main = """require('vm').runInThisContext(require('fs').readFileSync('ran.js', 'utf8'),
      {filename: process.cwd() + '/ran.js'})();
    require('v8').writeHeapSnapshot('app.heapsnapshot');"""
    (tmp_path / "ran.js").write_text(script)
    (tmp_path / "main.js").write_text(main)
    run_node(tmp_path, "main.js")
    snapshot = heapsnap.load(tmp_path / "app.heapsnapshot").with_source_maps(tmp_path)

    def variables(name):
        steps = snapshot.instances(name)[0].path_from_root().steps
        return [step.edge for step in steps if step.edge_type == "context"]

    assert [variables(name) for name in ("First", "Second", "Third")] == [
        ["firsts"],
        ["second"],
        ["third"],
    ]
    # Its neighbour is a small integer, which leaves no edge, so the one edge may be either's.
    assert variables("Unsure") in ([], ["unsure"])
