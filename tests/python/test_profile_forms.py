"""Profiles and frame times from other producers, or in forms that are easily misread."""

import gzip
import json

import pytest

import heapsnap
from heapsnap.cli import main


@pytest.fixture
def load(tmp_path):
    def load(content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "input").write_bytes(text if isinstance(text, bytes) else text.encode())
        return heapsnap.load_profile(tmp_path / "input")

    return load


def self_times(profile):
    return {row.name: row.self_ms for row in profile.call_tree().functions() if row.self_ms}


@pytest.mark.parametrize(
    "text",
    [
        "0,16\n1,17\n2,15\n3,90\n",
        "1, 16.0\r\n2, 17.0\r\n\r\n3, 15.0\r\n4, 90.0",
        "1\t16\n2\t17\n3\t15\n4\t90",
        "1;16\n2;17\n3;15\n4;90",
        "16 17\n15 90",
        "16, 17,\n15, 90",
        "16,17,15,90",
        "index,ms\n1,16\n2,17\n3,15\n4,90\n",
        '"frame";"ms"\n"0";"16"\n"1";"17"\n"2";"15"\n"3";"90"',
        '"16"\n"17"\n"15"\n"90"',
        "ms,\n16,\n17,\n15,\n90,\n",
        "ms\r16\r17\r15\r90",
        "index,ms\n1,16\n,\n2,17\n3,15\n,\n4,90\n,",
        'ms\n""\n16\n17\n""\n15\n90',
    ],
)
def test_frame_times_in_rows(load, text):
    assert [frame.duration_ms for frame in load(text).frames().times] == [16, 17, 15, 90]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16,7\n16,6\n33,4\n", "decimal comma"),
        ("ms\n16,7\n17\n33,4", "decimal comma"),
        ("16,7 16,6 33,4", "decimal comma"),
        ("ms\n1,5\n2,5\n3,5", "decimal comma"),
        ('"16,7"\n"16,6"', "decimal comma"),
        ("ms,fps\n16,60\n33,30", "2 columns"),
        ("ms\n16\nn/a\n17", "found 'n/a'"),
        ("Run 1\nms\n16", "'ms' is not a number"),
        ("\0" * 99, "binary data is not a number"),
        ("1;16,7\n2;16,6\n", "decimal comma"),
        ("frame;ms\n1;16,7\n2;16,6\n", "decimal comma"),
        ("17\n" * 2000 + "16,7\n", "decimal comma"),
        ("16.7\n1,250.5\n16.6\n", "thousands"),
        ("0,16.7\n1,\n2,33.4\n", "row '1,' does not fit"),
        ("frame,ms\n0,n/a\n1,16.7\n", "row '0,n/a' does not fit"),
        ("16.7,0\n16.6,1\n33.4,2\n", "2 columns"),
        ("41,16.7\n42,16.6\n43,33.4\n", "2 columns"),
        ("100.5,16.7\n117.2,16.6\n133.8,33.4\n167.2,16.7", "2 columns"),
        ("".join(f"{n},16\n" for n in [*range(2000), 7]), "frame's number"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_ambiguous_frame_times_are_refused(load, text, cause):
    with pytest.raises(heapsnap.InputError, match=cause):
        load(text)


def test_a_bomb_of_frame_times_meets_a_limit(load):
    with pytest.raises(heapsnap.InputError, match="10,000,000 frame times") as raised:
        load(gzip.compress(b"0\n" * 2**20) * 2000)
    assert raised.value.kind == "limit"


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_hermes_profile(load, sort_keys):
    place = {"funcLine": "10", "funcColumn": "3", "category": "JavaScript"}
    document = {
        "traceEvents": [
            {"name": "thread_name", "ph": "M", "pid": 4, "tid": "9", "args": {"name": "js"}}
        ],
        "samples": [
            {"ts": str(1000 * ms), "pid": 4, "tid": "9", "weight": "1", "sf": frame}
            for ms, frame in [(10, 2), (20, 3), (30, 4), (40, 2)]
        ],
        "stackFrames": {
            "1": {"name": "[root]", "category": "root"},
            "2": {"name": "draw(http://a.test:8081/app.js:12:5)", "parent": 1, **place},
            "3": {"name": "draw(http://a.test:8081/app.js:14:1)", "parent": 1, **place},
            "4": {"name": "[Native] sort", "category": "Native", "parent": 3},
        },
    }
    profile = load(json.dumps(document, sort_keys=sort_keys))
    assert self_times(profile) == {"draw": 30, "[Native] sort": 10}
    assert (profile.duration_ms, profile.threads) == (40, ["js 4:9"])
    draw = profile.call_tree().functions()[0]
    assert (draw.script_name, draw.line, draw.total_ms) == ("http://a.test:8081/app.js", 10, 40)


def profile_events(id, source, function):
    common = {"ph": "P", "pid": 1, "tid": 1, "id": id, "ts": 1000}
    nodes = [{"id": 1, "callFrame": {"functionName": function}}]
    chunk = {"cpuProfile": {"nodes": nodes, "samples": [1, 1]}, "timeDeltas": [0, 5000]}
    return [
        {**common, "name": "Profile", "args": {"data": {"startTime": 1000, "source": source}}},
        {**common, "name": "ProfileChunk", "args": {"data": chunk}},
    ]


@pytest.mark.parametrize(
    ("sources", "chosen"),
    [(("Inspector", "Internal"), "b"), (("SelfProfiling", "Inspector"), "b"), (("", ""), "a")],
)
def test_one_profile_of_a_thread_counts(load, sources, chosen):
    events = [*profile_events("0x2", sources[0], "a"), *profile_events("0x1", sources[1], "b")]
    with pytest.warns(heapsnap.HeapsnapWarning, match="another CPU profile"):
        assert self_times(load(events)) == {chosen: 10}


ONE_SAMPLE = '{"samples": [{"ts": 1, "sf": 1}], "stackFrames": {"1": {"name": "f"}}}'


@pytest.mark.parametrize("text", ["[]", '{"traceEvents": [], "unknown": [1]}', ONE_SAMPLE])
def test_no_profile_is_empty_in_silence(load, text):
    with pytest.warns(heapsnap.HeapsnapWarning, match="no spans, samples"):
        load(text)


def test_no_heap_profile_is_empty_in_silence(tmp_path, capsys):
    path = tmp_path / "empty"
    path.write_text('{"head": {"callFrame": {"functionName": "(root)"}, "selfSize": 0}}')
    with pytest.warns(heapsnap.HeapsnapWarning, match="no sampled allocations"):
        heapsnap.load_heap_profile(path)
    assert main(["timeline", str(path)]) == 0
    assert "no sampled allocations" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (heapsnap.load_profile, b'{"traceEvents": [{"ph": "X", "ts": 1}]}'),
        (heapsnap.load_profile, b"16.1\n16.1\n"),
        (heapsnap.load_heap_profile, b'{"head": {"functionName": "f", "selfSize": 1}}'),
    ],
)
def test_bad_text_in_a_damaged_gzip_is_blamed_on_the_gzip(tmp_path, read, text):
    packed = gzip.compress(text + b" " * 200_000, 0)
    (tmp_path / "input").write_bytes(packed.replace(text, text.replace(b"1", b"x")))
    with pytest.raises(heapsnap.InputError, match="gzip stream is damaged"):
        read(tmp_path / "input")
