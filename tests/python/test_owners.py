"""Memory that was planted in known files is charged to them."""

import pytest

import heapsnap
from support.command import run, run_json
from support.places import SAMPLES, corpus_files, needs_corpus
from support.programs import run_node, write_files

MB = 1_000_000
FILES = {
    "node_modules/box/index.js": """
        module.exports = class Box {
          items = [];
          fill(mb) { while (mb--) this.items.push(new Array(125000).fill(0.5)); return this; }
        };""",
    "node_modules/@acme/pool/index.js": """
        const spare = new (require('box'))().fill(10);
        exports.take = () => spare;""",
    "src/cache.js": """
        const users = new (require('box'))().fill(20);
        module.exports = { users };""",
    "src/log.mjs": """
        import Box from 'box';
        export const lines = new Box().fill(5);""",
    "src/left.js": "let held; exports.hold = (value) => { held = value; };",
    "src/right.js": "let held; exports.hold = (value) => { held = value; };",
    "src/poller.js": """
        const Box = require('box');
        exports.start = () => { const seen = new Box().fill(4); setInterval(() => seen, 1e6); };""",
    "main.js": """
        const Box = require('box');
        const { users } = require('./src/cache');
        require('@acme/pool');
        require('./src/poller').start();
        ((both) => { require('./src/left').hold(both); require('./src/right').hold(both); })(
          new Box().fill(3));
        globalThis.loose = new Box().fill(2);
        import('./src/log.mjs').then(() => {
          require('v8').writeHeapSnapshot('1.heapsnapshot');
          users.fill(7);
          require('v8').writeHeapSnapshot('2.heapsnapshot');
          process.exit();
        });""",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("owners")
    write_files(folder, FILES)
    run_node(folder, "main.js")
    return folder / "1.heapsnapshot", folder / "2.heapsnapshot"


def megabytes(rows, key="size"):
    """Of the rows that have one or more, but for Node's own."""
    sizes = {row["name"]: round(row[key] / MB) for row in rows if row["kind"] != "runtime"}
    return {name: size for name, size in sizes.items() if size}


def test_by_file(files):
    result = run_json("owners", files[0])
    assert megabytes(result["owners"]) == {
        "src/cache.js": 20,
        "node_modules/@acme/pool/index.js": 10,
        "src/log.mjs": 5,
        "src/poller.js": 4,
        "(shared)": 3,
        "(globals)": 2,
    }
    assert sum(row["size"] for row in result["owners"]) == result["total_size"]
    assert result["owners"] == heapsnap.load(files[0]).owners().to_dicts()


def test_by_package(files):
    rows = run_json("owners", files[0], "--by", "package")["owners"]
    # What two of the program's files share is the program's.
    expected = {"(application)": 32, "@acme/pool": 10, "(globals)": 2}
    assert megabytes(rows) == expected


def test_two_files_give_the_change(files):
    result = run_json("owners", *files)
    assert megabytes(result["owners"], "size_delta") == {"src/cache.js": 7}
    assert sum(row["size_delta"] for row in result["owners"]) == result["size_delta"]
    assert result["owners"] == heapsnap.diff(*files).owners().to_dicts()
    assert run("owners", *files).stdout.splitlines()[3].split()[:5] == [
        "src/cache.js",
        "27.0",
        "MB",
        "+7.0",
        "MB",
    ]


def test_a_path_starts_at_the_module(files):
    paths = run("why", files[0], "Box").stdout
    for start in ["src/log.mjs: lines", "node_modules/@acme/pool/index.js: spare"]:
        assert f"  {start} -> Box" in paths


def test_plot(files):
    pytest.importorskip("matplotlib")
    from matplotlib.figure import Figure

    ax = heapsnap.plot_owners(heapsnap.diff(*files), top=1, ax=Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == ["src/cache.js"]
    assert ax.patches[0].get_width() == pytest.approx(7 * MB, rel=0.01)


def check_sums(path):
    snapshot = heapsnap.load(path)
    rows = snapshot.owners()
    assert sum(row.size for row in rows) == sum(row.shallow_size for row in snapshot.summary())
    assert sum(row.count for row in rows) == snapshot.node_count


def test_every_node_has_one_owner():
    check_sums(SAMPLES[2])


@needs_corpus
@pytest.mark.filterwarnings("ignore::heapsnap.HeapsnapWarning")
def test_every_node_of_each_producer_has_one_owner():
    for path in corpus_files("*-leak-1.*"):
        check_sums(path)
