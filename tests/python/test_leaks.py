"""The leak search, on heaps with a planted truth."""

import json
import random
import re
from datetime import datetime, timezone

import pytest
from heapsnap.leaks import find_leaks

import heapsnap
from heapsnap.capture import ProcessMemory, Record
from heapsnap.capture._record import write_record
from support.heaps import Heap
from support.places import SAMPLES, corpus_file, needs_corpus

# A planted round that does nothing gives the same file twice.
pytestmark = pytest.mark.filterwarnings("ignore:.* is a copy of ")


class Program:
    """One snapshot of an imaginary program. A node keeps its id for as long as its key."""

    def __init__(self, ids):
        self.heap, self._ids = Heap(), ids
        self.app = self.field(self.heap.add_global(), "app", "App")
        for number in range(60):
            self.field(self.app, f"service{chr(65 + number)}", f"Service{number}")

    def node(self, key, name, size=32, **options):
        id = self._ids.setdefault(key, 101 + 2 * len(self._ids))
        return self.heap.add(name, size, id=id, **options)

    def id_of(self, key):
        return self._ids[key]

    def field(self, holder, edge, name, size=32, *, key=None, **options):
        node = self.node(key or (holder, edge), name, size, **options)
        self.heap.link(holder, edge, node)
        return node

    def items(self, field, name, serials, size=32, *, holder=None, **options):
        array = self.field(holder or self.app, field, "Array")
        nodes = [self.node((field, name, serial), name, size, **options) for serial in serials]
        for index, node in enumerate(nodes):
            self.heap.link(array, index, node, "element")
        return nodes


def shuffle_ids(path):
    heap = json.loads(path.read_text())
    ids = heap["nodes"][2::6]
    random.Random(path.name).shuffle(ids)
    heap["nodes"][2::6] = ids
    path.write_text(json.dumps(heap))


@pytest.fixture
def series(tmp_path):
    def write(build, count=4):
        ids, paths = {}, []
        for number in range(1, count + 1):
            program = Program(ids)
            build(program, number)
            paths.append(program.heap.write(tmp_path / f"{number}.heapsnapshot"))
        return paths

    return write


@pytest.fixture(params=["id", "structure"])
def search(request, series):
    def run(build, count=4):
        paths = series(build, count)
        if request.param == "structure":
            for path in paths:
                shuffle_ids(path)
        report = find_leaks(paths)
        assert report.matched_by == request.param
        growth, *parts = report.account.to_dict().values()
        assert growth == sum(parts) == report.total_sizes[-1] - report.total_sizes[0]
        return report

    return run


def growing_list(program, number):
    program.items("jobs", "Job", range(10 * number), 100)


def test_a_growing_list(search):
    report = search(growing_list)
    (leak,) = report.leaks
    assert (report.verdict, leak.class_, leak.evidence) == ("leak", "Job", "strong")
    assert (leak.counts, leak.sizes) == ((0, 10, 20, 30), (0, 1000, 2000, 3000))
    assert (leak.count_per_round, leak.size_per_round) == (10, 1000)
    assert re.search("app.*jobs.*Job", leak.path)
    assert ([cut.reference for cut in leak.cuts], leak.freed_size) == (["App.jobs"], 4032)


def test_two_leaks_are_ranked_by_bytes(search):
    def build(program, number):
        program.items("notes", "Note", range(50 * number), 10)
        growing_list(program, number)

    assert [leak.class_ for leak in search(build).leaks] == ["Job", "Note"]


def test_a_deep_chain(search):
    def build(program, number):
        holder, edge = program.app, "latest"
        for serial in reversed(range(2000 * number)):
            holder, edge = program.field(holder, edge, "State", key=("state", serial)), "previous"

    (leak,) = search(build).leaks
    assert (leak.class_, leak.counts) == ("State", (0, 2000, 4000, 6000))
    assert len(leak.steps) < 100


def test_a_chain_of_literals_that_each_have_a_key_of_their_own(series):
    def build(program, number):
        holder, edge = program.app, "latest"
        for serial in reversed(range(600 * number)):
            holder, edge = program.field(holder, edge, "Object", 100, key=serial + 1), "previous"
            word = "".join(chr(ord("a") + int(digit)) for digit in str(serial))
            program.heap.link(holder, word, program.app)

    (leak,) = find_leaks(series(build)).leaks
    assert (leak.counts, leak.cuts[0].reference) == ((0, 600, 1200, 1800), "App.latest")


def test_each_of_many_leaks_has_its_own_cut(series):
    names = [first + second for first in "abcde" for second in "fghij"]

    def build(program, number):
        for name in names:
            program.items(name, name.title(), range(10 * number))

    cuts = {leak.class_: leak.cuts[0].reference for leak in find_leaks(series(build)).leaks}
    assert cuts == {name.title(): f"App.{name}" for name in names}


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_cut_takes_the_slot_that_hermes_lists_beside_a_field(series, is_stored):
    def build(program, number):
        growing_list(program, number)
        jobs, holder = program.id_of((program.app, "jobs")), program.app
        if is_stored:
            holder = program.node("slots", "ArrayStorage", type="array")
            program.heap.link(program.app, "propStorage", holder, "internal")
        program.heap.link(holder, "0" if is_stored else "directProp0", jobs, "internal")

    paths = series(build)
    (leak,) = find_leaks(paths).leaks
    assert ([cut.reference for cut in leak.cuts], leak.freed_size) == (["App.jobs"], 4032)
    last = heapsnap.load(paths[-1])
    assert [each.edge for each in last.minimum_cut(last.instances("Array")[0])] == ["jobs"]


@pytest.mark.parametrize("cut", [0, 2])
def test_a_salvaged_file_gives_no_pass(series, cut):
    paths = series(lambda program, number: program.field(program.app, "a" * number, "Thing"), 3)
    assert find_leaks(paths).verdict == "no leak"
    text = paths[cut].read_text()
    paths[cut].write_text(text[: text.rindex('"edges"') + 30])
    with pytest.warns(heapsnap.HeapsnapWarning, match="partial"):
        report = find_leaks([heapsnap.load(path, salvage=True) for path in paths])
    assert report.verdict == "undecided"


def test_a_lengthening_string(search):
    def build(program, number):
        program.field(program.app, "log", "text", 5000 * number, key=number, type="string")

    (leak,) = search(build).leaks
    assert (leak.class_, leak.growth_count, leak.growth_size) == ("(string)", 0, 15000)


def test_one_listener_added_again_and_again(search):
    def build(program, number):
        array = program.field(program.app, "listeners", "Array")
        store = program.node(("store", number), "", 160 * number, type="array")
        program.heap.link(array, "elements", store, "internal")
        listener = program.node("listener", "onTick", type="closure")
        for index in range(20 * number):
            program.heap.link(array, index, listener, "element")

    (leak,) = search(build).leaks
    assert (leak.class_, leak.count_per_round) == ("onTick()", 20)


def test_a_dictionary_with_words_for_keys(search):
    def build(program, number):
        index = program.field(program.app, "index", "Object")
        for serial in range(5 * number):
            program.field(index, "key" + chr(97 + serial), "Entry")

    (leak,) = search(build).leaks
    assert (leak.class_, leak.count_per_round, leak.cuts[0].reference) == ("Entry", 5, "App.index")


def test_a_leak_with_two_holders_is_one_finding_with_two_cuts(search):
    def build(program, number):
        jobs = program.items("jobs", "Job", range(10 * number), 100)
        recent = program.field(program.app, "recent", "Array")
        for index, job in enumerate(jobs):
            program.heap.link(recent, index, job, "element")

    (leak,) = search(build).leaks
    assert [cut.reference for cut in leak.cuts] == ["App.jobs", "App.recent"]
    assert leak.freed_size == 4064


def test_what_grows_inside_a_leak_is_part_of_it(search):
    def build(program, number):
        for serial, client in enumerate(program.items("clients", "Client", range(5 * number))):
            events = [(serial, each) for each in range(4 * number)]
            program.items("inbox", "Event", events, 8, holder=client)

    (leak,) = search(build).leaks
    assert "clients" in leak.path
    assert leak.growth_size == 15 * 64 + (20 * 16 - 5 * 4) * 8


def test_a_skipped_round_weakens_the_evidence(search):
    lengths = {1: 10, 2: 40, 3: 40, 4: 70}
    (leak,) = search(lambda program, n: program.items("jobs", "Job", range(lengths[n]))).leaks
    assert (leak.evidence, leak.reason) == ("moderate", "grew in 2 of 3 rounds")


def test_a_leak_whose_holder_is_not_in_the_file(series):
    def build(program, number):
        for serial in range(10 * number):
            program.node(("lost", serial), "Job", 100)

    (leak,) = find_leaks(series(build)).leaks
    assert (leak.class_, leak.counts, leak.cuts) == ("Job", (0, 10, 20, 30), ())
    assert "not in the file" in leak.path


def test_the_stack_of_the_moment_does_not_spoil_a_cut(series):
    def build(program, number):
        growing_list(program, number)
        stack = program.node("stack", "(Stack roots)", 0, type="synthetic")
        program.heap.link(program.heap.root, 1, stack, "element")
        program.heap.link(stack, 1, program.id_of((program.app, "jobs")), "element")

    (leak,) = find_leaks(series(build)).leaks
    assert ([cut.reference for cut in leak.cuts], leak.freed_size) == (["App.jobs"], 4032)


def styles_in_the_page(program, number):
    def native(key, name, *holders):
        node = program.node(key, name, 100, type="native")
        for holder in holders:
            program.heap.link(holder, 1, node, "element")
        return node

    document = program.field(program.app, "document", "HTMLDocument", type="native")
    sheets = native("sheets", "StyleSheetCollection", document)
    previous = head = native("head", "<head>", native("html", "<html>", document))
    for serial in range(10 * number):
        sheet = native(("sheet", serial), "CSSStyleSheet", sheets)
        previous = native(("style", serial), "<style>", sheet, previous)
        for neighbour in (head, sheet):
            program.heap.link(previous, 1, neighbour, "element")


def test_dom_is_reached_and_cut_by_the_tree(series):
    (leak,) = find_leaks(series(styles_in_the_page)).leaks
    assert (leak.class_, leak.count_per_round) == ("<style>", 10)
    assert ("<head>" in leak.path, "Sheet" in leak.path) == (True, False)
    assert [cut.reference for cut in leak.cuts] == ["the children of <head>"]


def test_a_fingerprint_outlives_a_better_path(series):
    released = "dab454cbd16e"  # the first release gave it to <style> under StyleSheetCollection
    assert find_leaks(series(styles_in_the_page), ignore=[released]).verdict == "no leak"


def full_cache(program, number):
    program.items("cache", "Page", range(30 * number, 30 * number + 200))


def lazy_set_up(program, number):
    program.items("locales", "Phrase", range(500 if number > 2 else 0))


def another_set_up_each_round(program, number):
    for serial, feature in enumerate(program.items("features", "Feature", range(number))):
        program.items("parts", f"Part{chr(65 + serial)}", range(20 + 15 * serial), holder=feature)


def moving_between_lists(program, number):
    program.items("waiting", "Task", range(20 * number, 200))
    program.items("done", "Task", range(20 * number))


def one_kind_replacing_another(program, number):
    array = program.field(program.app, "ring", "Array")
    for index in range(200):
        name = "Fresh" if index < 30 * number else "Stale"
        program.heap.link(array, index, program.node((name, index), name), "element")


def compiled_code(program, number):
    for code in program.items("functions", "", range(30 * number), 500, type="code"):
        program.field(code, "constant", "Boilerplate")


@pytest.mark.parametrize(
    "build",
    [
        full_cache,
        lazy_set_up,
        another_set_up_each_round,
        moving_between_lists,
        one_kind_replacing_another,
        compiled_code,
    ],
)
def test_healthy_programs_are_quiet(search, build):
    report = search(build)
    assert (report.verdict, list(report.leaks)) == ("no leak", [])


def test_a_cache_that_starts_evicting_in_the_last_round_is_ignored(series):
    def build(program, number):
        program.items("cache", "Page", range(max(0, 100 * number - 380), 100 * number))

    report = find_leaks(series(build))
    assert not report.leaks
    assert "levelled off" in report.ignored[0].reason


def test_a_ring_buffer_that_has_yet_to_wrap_is_ignored(series):
    def build(program, number):
        ring = program.field(program.app, "ring", "Array")
        null = program.node("null", "system / Oddball", type="hidden")
        for index in range(100):
            item = program.node(("span", index), "Span") if index < 10 * number else null
            program.heap.link(ring, index, item, "element")

    report = find_leaks(series(build))
    assert not report.leaks
    assert "fixed length" in report.ignored[0].reason


def test_what_only_the_console_holds_is_ignored(search):
    def build(program, number):
        handles = program.node("handles", "(Global handles)", 0, type="synthetic")
        program.heap.link(program.heap.root, 1, handles, "element")
        for serial in range(20 * number):
            logged = program.node(("logged", serial), "Report")
            program.heap.link(handles, f"{serial} / DevTools console", logged, "internal")

    report = search(build)
    assert (report.verdict, report.ignored[0].class_) == ("no leak", "Report")
    assert "console" in report.ignored[0].reason


def test_the_fingerprint_ignores_ids_and_amounts_but_not_the_holder(series):
    def fingerprint(field, per_round):
        paths = series(lambda program, n: program.items(field, "Job", range(per_round * n)))
        return find_leaks(paths).leaks[0].fingerprint

    assert fingerprint("jobs", 10) == fingerprint("jobs", 77) != fingerprint("tasks", 10)


def test_ignore_rules(series):
    paths = series(growing_list)
    for rule in (find_leaks(paths).leaks[0].fingerprint, "Job", "app*jobs"):
        report = find_leaks(paths, ignore=[rule])
        assert (report.verdict, rule in report.ignored[0].reason) == ("no leak", True)
    assert find_leaks(paths, ignore=["Jo", ""]).verdict == "leak"


def test_fewer_than_three_snapshots_give_no_verdict(series):
    paths = series(growing_list)
    for chosen, evidence, count in ((paths[-1], "suspect", 40), (paths[:2], "growth", 10)):
        report = find_leaks(chosen)
        leak = report.leaks[0]
        assert report.verdict == "undecided"
        assert (leak.class_, leak.evidence, leak.growth_count) == ("Job", evidence, count)


def test_detached_dom_is_a_suspect_however_small(series):
    def build(program, _):
        program.field(program.app, "ballast", "text", 10**6, type="string")
        program.items("closed", "<div>", range(3), type="native", detachedness=2)

    suspects = {leak.class_: leak for leak in find_leaks(series(build, 1)).leaks}
    assert suspects["Detached <div>"].growth_count == 3
    assert suspects["(string)"].growth_size == 10**6


@pytest.mark.parametrize(
    ("megabytes", "expected"), [([50, 90, 110, 130], 20e6), ([50, 90, 90, 91], 0)]
)
def test_growth_outside_the_heap(series, megabytes, expected):
    paths = series(full_cache)
    for path, size in zip(paths, megabytes, strict=True):
        memory = ProcessMemory(*[size * 10**6] * 4, swap=0)
        write_record(path, Record(datetime.now(timezone.utc), 1, memory, None))
    report = find_leaks(paths)
    assert (report.verdict, report.outside_size_per_round) == ("no leak", expected)
    assert ("outside the JavaScript heap" in str(report)) == bool(expected)


def test_loaded_snapshots_give_what_paths_do():
    report = find_leaks([heapsnap.load(path) for path in SAMPLES])
    assert report == find_leaks(SAMPLES)
    (leak,) = report.leaks
    assert (leak.class_, leak.count_per_round) == ("Session", 500)
    assert leak.source.startswith("chat-server.js:22:")


@needs_corpus
@pytest.mark.parametrize(
    ("producer", "classes"),
    [
        ("node20", ["LeakedSession", "ListenerState"]),
        ("node26", ["LeakedSession", "ListenerState"]),
        ("chromium156", ["LeakedPanel", "ResizeState"]),
    ],
)
def test_real_series_give_exactly_their_leaks(producer, classes):
    report = find_leaks([corpus_file(f"{producer}-leak-{number}") for number in (1, 2, 3)])
    assert [leak.class_ for leak in report.leaks] == classes


@needs_corpus
def test_bun_leaves_out_what_a_map_holds():
    with pytest.warns(heapsnap.HeapsnapWarning) as caught:
        report = find_leaks([corpus_file(f"bun1.3-v8-leak-{number}") for number in (1, 2, 3)])
    assert any("unreachable" in str(each.message) for each in caught)
    leak = report.leaks[0]
    assert (leak.class_, leak.count_per_round) == ("LeakedSession", 1000)
    assert "not in the file" in leak.path


@needs_corpus
def test_buns_own_format_is_matched_from_its_global():
    (leak,) = find_leaks([corpus_file(f"bun1.3-jsc-leak-{number}") for number in (1, 2)]).leaks
    assert (leak.class_, leak.growth_count) == ("LeakedSession", 1000)
    assert leak.cuts[0].reference == "app.sessions"


@needs_corpus
def test_a_deep_list_is_cut_at_its_head():
    (leak,) = find_leaks(corpus_file("node20-deep-list")).leaks
    assert (leak.growth_count, leak.cuts[0].reference) == (200_000, "keep.head")
    assert leak.freed_size >= 200_000 * 32
