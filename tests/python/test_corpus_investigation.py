"""Comparisons, retainers, filters and paths on real files. These run only where the corpus is."""

import pytest

import heapsnap
from support.figures import class_figures, diff_figures, valid_text
from support.oracle import oracle_json
from support.places import corpus_file, needs_corpus

pytestmark = needs_corpus

PRODUCERS = ["node4", "node12", "node20", "node26", "chromium156", "deno2.8", "hermes0.11"]
PAIRS = [(f"{name}-leak-1", f"{name}-leak-2") for name in PRODUCERS]
PAIRS += [("devtools-mcp-heap-3", "devtools-mcp-heap-1"), ("bun1.3-v8-leak-1", "bun1.3-v8-leak-3")]
VARIED = ["node20-strings", "node26-weak", "chromium156-leak-3", "devtools-mcp-example"]

SUBSETS = {
    "detached-dom": "objectsRetainedByDetachedDomNodes",
    "console": "objectsRetainedByConsole",
    "event-handlers": "objectsRetainedByEventHandlers",
    "contexts": "objectsRetainedByContexts",
    "duplicated-strings": "duplicatedStrings",
    "shared-native-context": "sharedNativeContext",
    "no-native-context": "noNativeContext",
}


def load(stem):
    return heapsnap.load(corpus_file(stem))


@pytest.mark.parametrize("stems", PAIRS, ids=lambda pair: pair[0])
def test_diffs_equal_the_oracles(stems):
    paths = [corpus_file(stem) for stem in stems]
    changes = heapsnap.diff(*paths)
    assert changes.matched_by == "id"
    assert diff_figures(changes) == {
        row["key"]: [row["new"], row["deleted"], row["alloc_size"], row["freed_size"]]
        for row in oracle_json("diff", *paths)
    }


@pytest.mark.parametrize(
    "stems",
    [
        ("node20-leak-1", "node20-weak"),
        ("node20-wasm", "node20-huge-arraybuffer"),
        ("node26-leak-1", "node26-strings"),
        ("node20-leak-1", "node26-leak-2"),
        ("chromium156-leak-1", "chromium156-strings-weak-wasm"),
        ("bun1.3-jsc-leak-1", "bun1.3-jsc-leak-2"),
    ],
    ids="-".join,
)
def test_unrelated_ids_are_noticed(stems):
    with pytest.warns(heapsnap.HeapsnapWarning, match="by class name"):
        assert heapsnap.diff(*map(load, stems)).matched_by == "class"


@pytest.mark.parametrize("stem", VARIED)
def test_filters_equal_the_oracles(stem):
    snapshot = load(stem)
    context = snapshot.node(snapshot.native_contexts()[0].id)
    width = 7 if stem.startswith("node20") else 6
    summaries = {theirs: snapshot.summary(only=ours) for ours, theirs in SUBSETS.items()}
    summaries[f"nativeContext_{context.index * width}"] = snapshot.summary(native_context=context)
    for name, summary in summaries.items():
        assert class_figures(summary) == {
            valid_text(row["key"]): [row["count"], row["distance"], row["shallow"], row["retained"]]
            for row in oracle_json("summary", corpus_file(stem), name)
        }, name


@pytest.mark.parametrize("stem", [*VARIED, "node4-leak-1", "hermes0.11-leak-1"])
def test_retainers_equal_the_oracles(stem):
    snapshot = load(stem)
    ids = [snapshot.node_at(index).id for index in range(1, snapshot.node_count, 211)]
    for expected in oracle_json("retainers", corpus_file(stem), *ids):
        rows = snapshot.node(expected["id"]).retainers
        assert [(r.id, r.name, r.edge_type, r.edge) for r in rows] == [
            (r["id"], r["name"], r["edge_type"], str(r["edge_name"])) for r in expected["retainers"]
        ]


@pytest.mark.parametrize("producer", ["node20", "node26", "deno2.8"])
def test_the_planted_sessions_and_listeners(producer):
    changes = heapsnap.diff(load(f"{producer}-leak-1"), load(f"{producer}-leak-2"))
    assert (changes["LeakedSession"].new, changes["ListenerState"].new) == (1000, 100)
    assert (changes["RecentItem"].new, changes["RecentItem"].delta) == (200, 0)
    assert changes["StableConfig"].new == 0
    snapshot = changes.after
    (sessions,) = snapshot.why(changes.new_instances("LeakedSession"))
    assert sessions.text.endswith(".app.cache.entries -> Map -> LeakedSession")
    (states,) = snapshot.why("ListenerState")
    assert states.text.endswith(".tick[] -> onTickLeak() captures state -> ListenerState")
    cache = next(r.source for r in snapshot.node(sessions.steps[-3].id).retainers)
    assert len(cache["entries"].entries()) == 2000
    freed = {row.name: row.count for row in snapshot.free(cache.reference("entries")).classes}
    assert freed["LeakedSession"] == freed["SessionPayload"] == 2000


def test_the_planted_panels():
    snapshot = load("chromium156-leak-2")
    assert snapshot.summary(only="detached_dom")["Detached <span>"].count == 400
    assert snapshot.why("LeakedPanel")[0].text == "Window.app.closedPanels[] -> LeakedPanel"
    (states,) = snapshot.why("ResizeState")
    assert states.count == 50
    assert "V8EventListener -> onResizeLeak() captures state" in states.text
    assert snapshot.instances("LeakedPanel")[0].script_name.startswith("http://")
    state = snapshot.instances("ResizeState")[0]
    assert state in snapshot.free(snapshot.minimum_cut(state)).steps[0].nodes


@pytest.mark.parametrize("stem", ["node20-weak", "node26-weak", "chromium156-strings-weak-wasm"])
def test_the_planted_weak_holders(stem):
    snapshot = load(stem)
    (keep,) = [n for n in snapshot.find(property="chainStart") if n.type == "object"]
    entry = keep["map"].entries()[0]
    step = entry[1].path_from_root().steps[-1]
    assert (step.weak_map.key_id, step.weak_map.table_id) == (entry[0].id, keep["map"]["table"].id)
    for release, name, count in [
        ("keys", "WeakValue", 100),
        ("map", "WeakValue", 100),
        ("chainStart", "ChainLink", 11),
        ("targets", "RefTarget", 20),
    ]:
        freed = {row.name: row.count for row in snapshot.free(keep[release]).classes}
        assert freed[name] == count, release


def test_a_deep_list_folds():
    assert (
        load("node20-deep-list").why("ListNode")[0].text
        == "global.keep.head.next x199999 -> ListNode"
    )
