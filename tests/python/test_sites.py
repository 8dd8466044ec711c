"""Each leak that is planted here has its line marked by a comment that names what piles up."""

import json
import os
import shutil

import pytest

import heapsnap
from support.command import run, run_json
from support.programs import SERIES, marked_line, run_node, series_in, write_files

FILES = {
    "src/things.js": """
        for (const name of ['Visit', 'Tag', 'Undo', 'Entry', 'Probe', 'Watcher',
                            'Poller', 'Parcel', 'Result', 'Lease'])
          exports[name] = eval(`(class ${name} { pad = new Array(40).fill(0); })`);""",
    "src/visits.js": """
        const { Visit } = require('./things');
        const visits = [];
        // visits.push(inComment);
        const decoys = ['visits.push(inString)', `${1} visits.push(inTemplate)`, /visits.push(x)/];
        function shadowed(visits) { visits.push(decoys); }
        exports.shadowed = shadowed;
        exports.step = () => {
          visits.push(new Visit()); // Visit
        };""",
    "src/tags.js": """
        const { Tag } = require('./things');
        class Palette { groups = new Map(); add(key) { this.groups.set(key, 1); } }
        class Index {
          groups = new Map([['all', []]]);
          add(tag) {
            const group = this.groups.get('all');
            group.push(tag); // Tag
          }
        }
        const palette = new Palette(), index = new Index();
        exports.step = () => { palette.add(1); index.add(new Tag()); };""",
    "src/state.js": "exports.undos = [];",
    "src/editor.js": """
        const { Undo } = require('./things');
        const { undos } = require('./state');
        exports.step = () => {
          undos.push(new Undo()); // Undo
        };""",
    "src/journal.js": """
        const { Entry } = require('./things');
        let state = { entries: [] };
        exports.step = () => {
          const entry = new Entry();
          state = { ...state, entries: [...state.entries, entry] }; // Entry
        };""",
    "src/probes.js": """
        const { Probe } = require('./things');
        const kList = Symbol('all probes');
        const holder = { [kList]: [] };
        exports.step = () => {
          const probe = new Probe();
          holder[kList].push(probe); // Probe
        };""",
    "src/watchers.js": """
        const { Watcher } = require('./things');
        const bus = new (require('events'))();
        exports.step = () => {
          const watcher = new Watcher();
          function notify() { return watcher; }
          bus.once('ping', () => {}).emit('ping');
          bus.on('reload', notify); // Watcher
        };""",
    "src/pollers.js": """
        const { Poller } = require('./things');
        exports.step = () => {
          const poller = new Poller();
          const poll = () => poller;
          setInterval(poll, 1e6); // Poller
        };""",
    "node_modules/alias/package.json": json.dumps({"name": "@acme/depot", "version": "2.3.4"}),
    "node_modules/alias/index.js": """
        module.exports = class Depot {
          #shelf = new Set();
          accept(item) {
            this.#shelf.add(item); // Depot
          }
        };""",
    "src/parcels.js": """
        const { Parcel } = require('./things');
        const depot = new (require('alias'))();
        exports.step = () => {
          depot.accept(new Parcel()); // Parcel
        };""",
    "src/leases.js": """
        const { Lease } = require('./things');
        const renewer = (lease) => () => lease;
        exports.step = () => {
          const renew = renewer(new Lease());
          process.on('renew', renew); // Lease
        };""",
    "src/alerts.js": """
        const reducers = {
          ['ale' + 'rts']: (list = [], id) => [...list, { title: 'A', text: 'no. ' + id }], // Alert
        };
        const state = {};
        const show = ({ title, text }) => title + text;
        exports.step = () => {
          for (const key in reducers) state[key] = reducers[key](state[key], Math.random());
        };""",
    "src/races.js": """
        const { Result } = require('./things');
        const stopped = new Promise(() => {});
        exports.step = () => {
          Promise.race([stopped, new Result()]); // Result
        };""",
    "node_modules/jobs/package.json": json.dumps({"name": "jobs", "version": "0.9.0"}),
    "node_modules/jobs/other.js": "exports.add = function (x) { this.running.push(x); };",
    "node_modules/jobs/start.js": """
        module.exports = function (runner) {
          this.running[runner.id] = runner; // Runner
        };""",
    "node_modules/jobs/index.js": """
        function Jobs() { this.running = {}; }
        Jobs.prototype.start = require('./start');
        const jobs = new Jobs();
        require('./other');
        let made = 0;
        class Runner { id = 'job' + made++; pad = new Array(40).fill(0); }
        exports.step = () => jobs.start(new Runner());""",
    "main.js": """
        const steps = ['visits', 'tags', 'editor', 'journal', 'probes', 'watchers', 'pollers',
                       'parcels', 'leases', 'races', 'alerts']
          .map((name) => require('./src/' + name).step);
        steps.push(require('jobs').step);
        const round = () => { for (let i = 0; i < 150; i++) steps.forEach((step) => step()); };
        (async () => {"""
    + SERIES.replace("round();", "round(); await new Promise(setImmediate);")
    + "})();",
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    write_files(folder, FILES)
    run_node(folder, "main.js")
    return folder


@pytest.fixture(scope="module")
def snapshots(program):
    return [heapsnap.load(file) for file in series_in(program)]


def findings(snapshots, **options):
    return {leak.class_: leak for leak in heapsnap.find_leaks(snapshots, **options).leaks}


def places(leak):
    return [(site.short_name, site.line) for site in leak.sites]


@pytest.fixture(scope="module")
def found(snapshots):
    return findings(snapshots)


@pytest.mark.parametrize(
    "mark",
    ["Visit", "Tag", "Undo", "Entry", "Probe", "Watcher", "Poller", "Lease", "Result", "Runner"],
)
def test_the_best_site_is_the_marked_line(found, mark):
    assert marked_line(FILES, mark) in [places(leak)[0] for leak in found.values()]


def test_comments_strings_and_namesakes_are_no_sites(found):
    assert places(found["Visit"]) == [marked_line(FILES, "Visit")]


def test_where_no_write_has_the_name_the_literal_is_a_site(found):
    (leak,) = (leak for name, leak in found.items() if "text" in name)
    made = [site for site in leak.sites if site.reason == "creates the object"]
    assert [(site.short_name, site.line) for site in made] == [marked_line(FILES, "Alert")]


def test_a_listener_names_its_event(found):
    assert sorted(leak.event for leak in found.values() if leak.event) == ["reload", "renew"]


def test_a_package_and_the_call_into_it(found):
    leak = found["Parcel"]
    assert places(leak) == [marked_line(FILES, "Parcel"), marked_line(FILES, "Depot")]
    packages = [(each.package, each.package_version) for each in (leak, *leak.sites)]
    assert packages == [("", ""), ("", ""), ("@acme/depot", "2.3.4")]
    assert "package     jobs 0.9.0" in str(found["Runner"])


def test_a_suspect_names_its_owner(tmp_path):
    hoard = "const kept = Array.from({length: 9000}, () => new (class Big { a = Array(99) })());"
    main = "require('./hoard'); require('v8').writeHeapSnapshot('1.heapsnapshot');"
    write_files(tmp_path, {"hoard.js": hoard + "exports.get = () => kept;", "main.js": main})
    run_node(tmp_path, "main.js")
    assert heapsnap.find_leaks(tmp_path / "1.heapsnapshot").leaks[0].owner == "hoard.js"


def test_an_allocation_stack_tells_which_write_it_was(tmp_path):
    files = {
        "main.js": """
        class Order { pad = new Array(40).fill(0); }
        const orders = [];
        function restore() { orders.push(new Order()); }
        function accept() { orders.push(new Order()); } // Order
        globalThis.api = [restore, accept];
        const round = () => { for (let i = 0; i < 150; i++) accept(); };"""
        + SERIES
    }
    write_files(tmp_path, files)
    run_node(tmp_path, "--track-heap-objects", "main.js")
    assert places(findings(series_in(tmp_path))["Order"])[0] == marked_line(files, "Order")


@pytest.fixture
def visits(program):
    """A script that a test may spoil."""
    file = program / "src" / "visits.js"
    yield file
    file.unlink(missing_ok=True)
    write_files(program, FILES)


def shift_lines(file):
    file.write_text("\n" + file.read_text())


def make_pipe(file):
    file.unlink()
    os.mkfifo(file)


def make_huge(file):
    os.truncate(file, 1 << 30)


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (shift_lines, "has changed"),
        (os.unlink, "was not found"),
        (make_pipe, "was not found"),
        (make_huge, "was not found"),
    ],
)
def test_a_spoiled_file_gives_a_note_and_no_line(snapshots, visits, spoil, note):
    spoil(visits)
    found = findings(snapshots)
    assert found["Visit"].sites == ()
    assert f"src/visits.js {note}" in found["Visit"].source_note
    assert places(found["Tag"])[0] == marked_line(FILES, "Tag")


def test_sources_from_a_folder_and_from_beside_the_series(program, snapshots, visits, tmp_path):
    write_files(tmp_path / "sources" / "host_80", FILES)
    visits.unlink()
    expected = [marked_line(FILES, "Visit")]
    assert places(findings(snapshots, sources=tmp_path)["Visit"]) == expected
    for file in series_in(program):
        shutil.copy(file, tmp_path)
    assert places(findings(tmp_path)["Visit"]) == expected


def test_no_sources(program):
    leaks = run_json("leaks", *series_in(program), "--no-sources", status=1)["leaks"]
    assert {(len(leak["sites"]), leak["source_note"]) for leak in leaks} == {(0, "")}
    assert "reload" in [leak["event"] for leak in leaks]
    missing = run("leaks", series_in(program)[0], "--sources", program / "none", status=2)
    assert "cannot look for sources" in missing.stderr


def test_text_and_markdown(program, tmp_path):
    text = run("leaks", *series_in(program), "--markdown", tmp_path / "out.md", status=1).stdout
    name, line = marked_line(FILES, "Undo")
    code = "undos.push(new Undo()); // Undo"
    assert f"{name}:{line} adds to undos" in text
    assert f"> {line} |   {code}" in text
    table, details = (tmp_path / "out.md").read_text().split("<details>", 1)
    assert f"| ` {name}:{line} ` | ` {code} ` |" in table
    assert "| ` jobs 0.9.0 ` |" in table
    assert f"> {line} |   {code}" in details


@pytest.mark.parametrize("flags", [[], ["--embed-source"]])
def test_a_report_embeds_source_only_on_request(program, tmp_path, flags):
    run("report", *series_in(program)[1:], "--top", 1, "-o", tmp_path / "page.html", *flags)
    page = (tmp_path / "page.html").read_text()
    assert "adds to undos" in page
    assert ("undos.push" in page) == bool(flags)
