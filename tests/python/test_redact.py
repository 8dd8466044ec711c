"""Redacted copies lose the program's values, and keep the graph and its figures."""

import gzip
import json
import re
import shutil
import subprocess

import pytest
from heapsnap.redaction import redact

import heapsnap
from support.command import run, run_json
from support.figures import node_figures
from support.heaps import Heap
from support.oracle import oracle
from support.places import SAMPLES, corpus_file, needs_corpus
from support.specimens import ark_document, jsc_document, varied_document
from support.traces import Trace, as_text

PROGRAM = r"""
const marker = (use) => ["MARK", "ER", use].join("");
class Account { constructor() { this.password = marker("value"); } }
const key = Symbol(marker("symbol"));
globalThis.kept = {
  account: new Account(),
  map: new Map([[marker("key"), 1]]),
  weak: new WeakMap([[globalThis, marker("weak")]]),
  pattern: new RegExp(marker("pattern") + "+"),
  byKey: { [marker("property").toLowerCase()]: {} },
  key,
  bySymbol: { [Symbol(marker("keyed) > x"))]: {}, [Symbol(marker("method"))]() {} },
  tagged: [{ [Symbol.toStringTag]: marker("tag") }],
  heir: Object.create({ [Symbol.toStringTag]: marker("inherited") }),
  joinedTag: { [Symbol.toStringTag]: marker("joined") + process.execPath },
  byInteger: { [Number(["7654", "321"].join(""))]: {} },
  number: 8642.97531 + process.argv.length,
  run: require("vm").runInThisContext(`(() => "${marker("script")}")`, `https://a.test/${marker("url")}`),
};
kept.pattern.test("warm up"); kept.pattern.test("compile");
require("v8").writeHeapSnapshot(process.argv[1], { exposeNumericValues: true });
"""


def figures(source):
    """Each node's figures, without its class."""
    return [row[:-1] for row in node_figures(heapsnap.load(source))]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "a.heapsnapshot"
    subprocess.run([shutil.which("node"), "-e", PROGRAM, path], env={}, check=True)
    return path


def test_planted_markers_are_gone(planted, tmp_path):
    uses = {"value", "key", "weak", "pattern", "script", "url", "symbol", "keyed", "tag", "joined"}
    assert set(re.findall("MARKER([a-z]+)", planted.read_text())) >= uses
    result = run("redact", planted, tmp_path / "out")
    text = (tmp_path / "out").read_text()
    assert "MARKER" not in text and "97531" not in text
    assert "markerproperty" in text and "--hide-names" in result.stderr
    assert '"Account"' in text and '"password"' in text and "<symbol Symbol.iterator>" in text
    assert '"Map Iterator"' in text
    assert figures(tmp_path / "out") == figures(planted)


def test_names_can_be_hidden_too(planted, tmp_path):
    assert run("redact", "--hide-names", planted, tmp_path / "out.gz").stderr == ""
    text = gzip.decompress((tmp_path / "out.gz").read_bytes()).decode()
    assert not re.search('MARKER|markerproperty|Account|"password"', text)
    for path, is_there in ((planted, True), (tmp_path / "out.gz", False)):
        assert (7654321 in heapsnap.load(path).edges.name_code) == is_there
    assert figures(tmp_path / "out.gz") == figures(planted)


def names_after_redaction(heap, path):
    redact(as_text(heap).encode(), path)
    document = json.loads(path.read_text())
    return [document["strings"][index] for index in document["nodes"][1::6]]


def test_equal_values_stay_equal_but_differ_from_run_to_run(tmp_path):
    heap = Heap()
    for type, text in [("string", "a"), ("string", "b"), ("string", "a"), ("object", "a")]:
        heap.add(text, type=type)
    _, first, other, second, class_name = names_after_redaction(heap, tmp_path / "1")
    assert first == second != other and class_name == "a" != first
    assert names_after_redaction(heap, tmp_path / "2")[1] != first


@pytest.mark.parametrize(
    ("type", "name", "expected"),
    [
        ("native", '<input value="secret">', "<input T>"),
        ("native", '#text "secret"', "#text T"),
        ("native", "Window / https://secret.test", "Window / T"),
        ("object", "Window (global*) / file:///secret", "Window (global*) / T"),
        ("code", "system / Script / /home/secret.js", "system / Script / T"),
        ("closure", "/home/secret/app.js", "T"),
        ("number", "1234.5", "T"),
        ("number", "heap number", "heap number"),
        ("symbol", "Symbol(secret)", "T"),
        ("object", "[secret]", "[T]"),
        ("closure", "get [secret]", "get [T]"),
        pytest.param("object", "[secret".ljust(1024, "."), "[T", id="cut"),
        ("closure", "[Symbol.iterator]", "[Symbol.iterator]"),
        ("native", "Node / Environment", "Node / Environment"),
    ],
)
def test_data_within_names(tmp_path, type, name, expected):
    heap = Heap()
    heap.add(name, type=type)
    assert re.sub(r"r\w+_\d+", "T", names_after_redaction(heap, tmp_path / "out")[1]) == expected


def test_a_tag_also_leaves_the_global_proxy_that_is_named_after_it(tmp_path):
    heap = Heap()
    proxy, target = heap.add("secret (global)"), heap.add("secret (global*)")
    heap.link(proxy, "global_object", target, "shortcut")
    heap.link(target, "<symbol Symbol.toStringTag>", heap.add("secret", type="string"))
    assert "secret" not in "".join(names_after_redaction(heap, tmp_path / "out"))


def test_an_integer_key_also_leaves_the_objects_store(tmp_path):
    heap = Heap()
    holder, value, store = heap.add("Holder"), heap.add("Value"), heap.add("", type="array")
    heap.link(holder, 987, value, "element")
    heap.link(holder, "elements", store, "internal")
    heap.link(store, "987", value, "internal")
    redact(as_text(heap).encode(), tmp_path / "out", hide_names=True)
    assert "987" not in {row["edge"] for row in heapsnap.load(tmp_path / "out").edges.to_dicts()}


@pytest.mark.parametrize(
    "document", [varied_document(), ark_document(), jsc_document()], ids=range(3)
)
def test_each_format_keeps_its_summary(tmp_path, document):
    original = as_text(document).encode()
    redact(original, tmp_path / "out")
    assert heapsnap.load(tmp_path / "out").summary() == heapsnap.load(original).summary()


def test_a_timeline_keeps_its_samples_and_stacks(tmp_path):
    original = varied_document()
    redact(as_text(original).encode(), tmp_path / "out")
    copy = json.loads((tmp_path / "out").read_text())
    assert [copy["samples"], copy["trace_tree"]] == [original["samples"], original["trace_tree"]]


def test_a_series_shares_its_tokens(tmp_path):
    trace = Trace()
    for names in (["Secret"], ["Other", "Secret"]):
        heap = Heap()
        for name in names:
            heap.add(name, len(name))
        trace.snapshot(heap)
    files = run_json("redact", "--hide-names", trace.write(tmp_path / "t"), tmp_path)["files"]
    first, second = (heapsnap.load(file).summary() for file in files)
    assert second[first[0].name].shallow_size == len("Secret")


def test_the_input_is_never_overwritten(tmp_path):
    path = shutil.copy(SAMPLES[0], tmp_path)
    assert "is an input" in run("redact", path, path, status=2).stderr
    with pytest.raises(heapsnap.UsageError):
        redact(heapsnap.load(path), path)


@needs_corpus
@pytest.mark.parametrize("stem", ["chromium156-timeline", "node20-weak", "hermes0.11-timeline"])
def test_devtools_gives_the_copy_the_same_figures(tmp_path, stem):
    redact(corpus_file(stem), tmp_path / "copy.heapsnapshot.gz")
    copy, original = (
        [line.rpartition("\t")[0] for line in oracle("nodes", path).split("\n")]
        for path in (tmp_path / "copy.heapsnapshot.gz", corpus_file(stem))
    )
    is_equal = copy == original
    assert is_equal
