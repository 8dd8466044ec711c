"""Small valid files for each reader, to cut and mutate. Run this to write them into a folder."""

import base64
import functools
import gzip
import io
import json
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

import heapsnap
from support.heaps import Heap
from support.traces import Trace, ark_snapshot, as_text, chunk_messages, part, protocol_log


def varied_document():
    """Has something of each section, and of each rule that goes by names."""
    heap = Heap()
    holder = heap.add_global()
    key = heap.member(holder, "key", "Key", 10)
    table = heap.member(holder, "table", "", 20, type="array")
    value = heap.add("Value", 30)
    pair = (
        f"1 / part of key (Key @{key}) -> value (Value @{value}) pair in WeakMap (table @{table})"
    )
    heap.link(key, pair, value, "internal")
    heap.link(table, pair, value, "internal")
    heap.link(holder, 0, heap.add('<div id="a">', 5, type="native", detachedness=2), "element")
    for name in "ab":
        heap.member(heap.member(holder, name, "Object", 2), "text", "é😀", 3, type="string")
    document = heap.document()
    document["snapshot"]["meta"] |= {
        "location_fields": ["object_index", "script_id", "line", "column"],
        "sample_fields": ["timestamp_us", "last_assigned_id"],
        "trace_function_info_fields": ["name", "script_name", "script_id", "line", "column"],
        "trace_node_fields": ["id", "function_info_index", "count", "size", "children"],
    }
    strings = document.pop("strings")
    return document | {
        "trace_function_infos": [3, 0, 1, 2, 3],
        "trace_tree": [1, 0, 0, 0, [2, 0, 1, 10, []]],
        "samples": [0, 3, 50000, 9],
        "locations": [12, 1, 2, 3],
        "strings": strings,
    }


def ark_document(version="7.0"):
    """An Owner of 16 bytes holds two arrays, and a pointer that is bound to 1000 native bytes."""
    held = [("property", "a", 2), ("hidden", "b", 3), ("property", "pointer", 4)]
    nodes = [
        ("synthetic", "SyntheticRoot", 1, 0, 0, [("shortcut", "-subroot-", 1)]),
        ("object", "Owner", 3, 16, 0, held),
        ("object", "JSArray[3]", 7, 40, 0, [("element", 0, 5)]),
        ("object", "JSArray[12]", 5, 100, 0, []),
        ("native", "JSNativePointer", 9, 8, 1000, []),
        ("slicedstring", "text", 11, 24, 0, []),
    ]
    if version == "7.0":
        for name in ("VMRoot[1]", "FrameRoot[1]"):
            nodes[0][-1].append(("shortcut", "-subroot-", len(nodes)))
            nodes.append(("handle", name, 0, 1, 0, [("element", 0, 1)]))
    return ark_snapshot(version, nodes)


def jsc_document(variant="Inspector"):
    """global.list[0] is a Session of 32 bytes, which holds a string and a function."""
    classes = ["<root>", "GlobalObject", "Array", "Session", "string", "Function", "Structure"]
    nodes = [(0, 0, 0, 0), (9, 100, 1, 0), (4, 16, 2, 0), (7, 32, 3, 2)]
    nodes += [(2, 20, 4, 0), (3, 40, 5, 0), (5, 112, 6, 1)]
    edges = [(0, 9, 0, 0), (7, 2, 1, 1), (9, 4, 1, 0), (4, 7, 2, 0), (7, 3, 3, 1), (9, 5, 0, 0)]
    more = (0, "0x7f98", "0x0") if variant == "GCDebugging" else ()
    return {
        "version": 3,
        "type": variant,
        "nodes": [number for node in nodes for number in (*node, *more)],
        "nodeClassNames": classes,
        "edges": [number for edge in edges for number in edge],
        "edgeTypes": ["Internal", "Property", "Index", "Variable"],
        "edgeNames": ["list", "name"],
    } | ({"roots": [9, 0, 0], "labels": [""]} if more else {})


def safari_recording(*documents):
    """What the Timelines tab exports, with other records around the snapshots."""
    other = {"type": "timeline-record-type-script", "startTime": 0.5}
    records = [other]
    for document in documents:
        kind = "timeline-record-type-heap-allocations"
        records += [{"type": kind, "timestamp": 1, "snapshotStringData": as_text(document)}, other]
    return {"version": 1, "recording": {"displayName": "1", "records": records}, "overview": {}}


def zstd_frame(content):
    """One block that is stored as it is, which needs no compressor."""
    header = b"\x28\xb5\x2f\xfd\x00\x58"
    return header + (len(content) << 3 | 1).to_bytes(3, "little") + content


def zipped(members, method=zipfile.ZIP_DEFLATED, archive_type=io.BytesIO, zip64=False):
    archive = archive_type()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, content in members.items():
            with writer.open(name, "w", force_zip64=zip64) as member:
                member.write(content)
    return archive.getvalue()


def index_of(content):
    with tempfile.TemporaryDirectory() as folder:
        heapsnap.load(content).save(path := Path(folder, "index"))
        return path.read_bytes()


def profile_specimens():
    """A trace with every kind of event, and then each other kind of profile."""
    frame = {"functionName": "draw", "url": "app.js", "scriptId": "3", "lineNumber": 4}
    nodes = [
        {"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2]},
        {"id": 2, "callFrame": frame},
    ]
    samples = {"nodes": nodes, "samples": [2, 1, 2]}
    deltas = {"timeDeltas": [10, 500, -3]}
    heap_sizes = {"usedHeapSizeBefore": 900, "usedHeapSizeAfter": 400}
    events = [
        ("M", "thread_name", {"args": {"name": "CrRendererMain"}}),
        ("X", "RunTask", {"dur": 90_000}),
        ("B", "FunctionCall", {"args": {"data": frame}}),
        ("X", "MinorGC", {"dur": 700, "args": heap_sizes}),
        ("E", "FunctionCall", {}),
        ("C", "memory", {"id": 1, "args": {"used": 5}}),
        ("I", "UpdateCounters", {"args": {"data": {"jsHeapSizeUsed": 8, "nodes": 2}}}),
        *[("I", "DrawFrame", {"args": {"layerTreeId": 1}})] * 3,
        ("P", "Profile", {"id": "0x1", "args": {"data": {"startTime": 0, "source": "Internal"}}}),
        ("P", "ProfileChunk", {"id": "0x1", "args": {"data": {"cpuProfile": samples, **deltas}}}),
    ]
    trace = [
        {"ph": phase, "name": name, "pid": 1, "tid": 1, "ts": 1000 * position, **more}
        for position, (phase, name, more) in enumerate(events)
    ]
    leaf = {"id": 2, "callFrame": frame, "selfSize": 64, "hitCount": 1, "children": []}
    head = {"id": 1, "callFrame": {"functionName": "(root)"}, "selfSize": 0, "children": [leaf]}
    documents = [
        {"traceEvents": trace},
        {**samples, **deltas, "startTime": 0, "endTime": 900},
        {"head": head, "samples": [{"size": 64, "nodeId": 2, "ordinal": 1}]},
        {"startTime": 1.5, "head": head, "samples": [2, 1], "timestamps": [1_500_000, 1_600_000]},
        {
            "traceEvents": [],
            "samples": [{"ts": "5", "tid": "1", "sf": 2}, {"ts": "9", "tid": "1", "sf": 1}],
            "stackFrames": {"1": {"name": "[root]"}, "2": {"name": "f(a.js:1:2)", "parent": 1}},
        },
        trace,
        [16.7, 140, 16.6],
    ]
    others = [b"ms\n16.7\n33\n", b"1,16.5\n2,17\n", Trace().cpu_profile(documents[1]).bytes()]
    return [*(json.dumps(document).encode() for document in documents), *others]


def script_specimens():
    """Code with each construct that the lexer, the scopes or the search for sites knows."""
    return [
        b"const a = []; let { b, c: [d = 1] } = e; app.on('x', (f) => { a.push(f); b[f] = d; });",
        b"class A extends B { #m = new Map(); constructor(k) { this.#m.get(k).add(k); } }",
        b"async function* g(...r) { for (var x of r) h(x); } setInterval(g.bind(this), 5);",
        b"o = { get p() { return q; }, r: function s() {} }; o['p'] += 1; t = [...t, o?.p];",
        "#!node\nif (a) /[/]/g.test(`é${b / 2}`); try {} catch ({ c }) {} /* d */".encode(),
        b"class C<T> { x?: T[] = []; f(y: (z: T) => void): A | B { return y! ? 1 : 2; } }",
        b"const u = v.w; u.set(1, async x => x);\r\n//# sourceMappingURL=app.js.map",
    ]


def source_map_specimens():
    """Maps, alone or before a zero byte and their script."""
    plain = {
        "version": 3,
        "sourceRoot": "../src",
        "sources": ["a%20b.ts", None],
        "names": ["Cart", "add"],
        "mappings": "AAAA,MAAMA,aAAkB;AACxB,SAASC,CAAG,C",
    }
    original = "class Cart { constructor() {} }\nfunction add() {}"
    embedding = {**plain, "sourcesContent": [original]}
    section = {"offset": {"line": 0, "column": 2}, "map": embedding}
    texts = [as_text(each).encode() for each in (plain, embedding, {"sections": [section] * 2})]
    return [
        *(text + b"\0class a{constructor(){}}\nfunction b(){}" for text in texts),
        b")]}',\n" + texts[0],
        b"data:application/json;base64," + base64.b64encode(texts[1]),
    ]


@functools.cache
def specimens():
    """The files, by the name of their fuzz target."""
    v8 = as_text(varied_document()).encode()
    tiny = Heap()
    tiny.add_global()
    trace = Trace().snapshot(tiny, 300).snapshot(tiny).cpu_profile({"nodes": []})
    return {
        "index": [index_of(v8), index_of(ark_document().encode())],
        "v8": [
            v8,
            json.dumps(varied_document(), sort_keys=True).encode(),
            ark_document().encode(),
            v8.decode().encode("utf-16"),
            gzip.compress(v8, mtime=0),
            zlib.compress(v8, 0),
            zstd_frame(v8),
            zipped({"a": v8}),
            zipped({"d/": b"", "d/a": v8}, zipfile.ZIP_STORED, zip64=True),
        ],
        "jsc": [
            as_text(jsc_document(variant)).encode() for variant in ("Inspector", "GCDebugging")
        ],
        "recording": [
            trace.bytes(),
            trace.bytes(finished=False) + bytes(9),
            part(b"x", data_type=1) + Trace("js-memory", timeline=True).timeline(tiny).bytes(),
            Trace().message({"params": {"chunk": tiny.document()}}).bytes(),
            protocol_log([*chunk_messages(tiny, 200), {"id": 1, "result": {}}] * 2),
            as_text(safari_recording(jsc_document(), jsc_document())).encode(),
        ],
    }


if __name__ == "__main__":
    others = {
        "profile": profile_specimens(),
        "source_map": source_map_specimens(),
        "script": script_specimens(),
        "request": [bytes(64)],
    }
    for reader, files in (specimens() | others).items():
        folder = Path(sys.argv[1], reader)
        folder.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(files):
            (folder / f"seed-{number}").write_bytes(content)
