"""`heapsnap mcp`, line by line. npm/test has the official client, on the native program."""

import json
import re
import subprocess

import pytest

import heapsnap
from support.command import COMMAND, run, run_json
from support.places import SAMPLES

FILE = str(SAMPLES[2])


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def call(number, name, **arguments):
    return request(number, "tools/call", name=name, arguments=arguments)


def talk(*messages, flags=()):
    lines = (line if isinstance(line, str) else json.dumps(line) for line in messages)
    return run("mcp", *flags, input="\n".join(lines)).stdout.splitlines()


def replies(*messages, flags=()):
    return [json.loads(line) for line in talk(*messages, flags=flags)]


def text_of(reply):
    return reply["result"]["content"][0]["text"]


def data_of(reply):
    return re.search(r"<(snapshot-data-\d+)>\n(.*)</\1>", text_of(reply), re.S)[2]


@pytest.mark.parametrize(
    ("wanted", "agreed"), [("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")]
)
def test_the_version_is_agreed(wanted, agreed):
    (reply,) = replies(request(1, "initialize", protocolVersion=wanted))
    assert reply["result"]["protocolVersion"] == agreed
    assert reply["result"]["serverInfo"]["version"] == heapsnap.__version__


def test_tools_only_read(tmp_path):
    output = str(tmp_path / "written")
    listing, *refusals = talk(
        request(1, "tools/list"),
        call(2, "leaks", files=[FILE], junit=output),
        call(3, "why", file=FILE, target="Session", dot=output),
        call(4, "index", file=FILE, output=output),
    )
    assert len(listing) < 20_000
    tools = {tool["name"]: tool for tool in json.loads(listing)["result"]["tools"]}
    assert {"summary", "leaks", "diff", "why", "show"} <= tools.keys()
    assert not {"capture", "explore", "export", "index", "redact", "report", "rpc"} & tools.keys()
    for command in run_json("commands")["commands"]:
        outputs = {one["name"] for one in command["parameters"] if one["kind"] == "output"}
        if command["name"] in tools:
            assert not outputs & tools[command["name"]]["inputSchema"]["properties"].keys()
    assert all('"isError":true' in line or '"error"' in line for line in refusals)
    assert len(refusals) == 3 and not list(tmp_path.iterdir())


def test_the_server_outlives_bad_requests():
    stateless = {"io.modelcontextprotocol/protocolVersion": "2999-01-01"}
    protocol_errors = {
        "{not json": -32700,
        "[" * 1000: -32700,
        "[]": -32600,
        '{"id": 1}': -32600,
        '{"id": {}, "method": "ping"}': -32600,
        '"' + "x" * 5_000_000 + '"': -32600,
        '{"id": 1, "method": "ping", "params": 3}': -32602,
        json.dumps(request(1, "resources/list")): -32601,
        json.dumps(request(1, "tools/call")): -32602,
        json.dumps(request(1, "tools/list", _meta=stateless)): -32022,
        json.dumps(call(1, "nothing")): -32602,
    }
    tool_errors = {
        "is missing": call(2, "summary"),
        "missing-file": call(2, "summary", file="missing-file"),
        "whole number": call(2, "summary", file=FILE, top=-1),
        "no pipe or device": call(2, "summary", file="/dev/stdin"),
        "has 1 page": call(2, "summary", file=FILE, page=2),
    }
    notice = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": [1]}
    *errors, last = replies(
        *protocol_errors, "", notice, *tool_errors.values(), call(3, "summary", file=FILE)
    )
    codes = [reply["error"]["code"] for reply in errors if "error" in reply]
    assert sorted(codes) == sorted(protocol_errors.values())
    failures = [reply for reply in errors if "result" in reply]
    for words, reply in zip(tool_errors, failures, strict=True):
        assert reply["result"]["isError"] and words in text_of(reply)
    assert "Session" in data_of(last)


def test_pages_add_up_to_the_whole_text():
    arguments = {"file": FILE, "class": "Session", "top": 1500}
    (first,) = replies(call(0, "instances", **arguments))
    count = int(re.search(r"page 1 of (\d+)\. .* page=2", text_of(first))[1])
    lines = talk(*(call(n, "instances", **arguments, page=n) for n in range(1, count + 1)))
    assert max(map(len, lines)) < 20_000
    whole = "".join(data_of(json.loads(line)) for line in lines)
    assert whole == run("instances", FILE, "Session", "--top", 1500).stdout


def test_json_is_short_and_says_what_is_left_out():
    (reply,) = replies(call(1, "instances", file=FILE, json=True, skip=5, **{"class": "Session"}))
    expected = run_json("instances", FILE, "Session", "--skip", 5, "--top", 25)
    assert json.loads(data_of(reply)) == expected
    assert re.search(r"25 of 1500 rows.*skip=30", text_of(reply))


def test_a_cancelled_call_gets_no_reply():
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "b"}}
    calls = [call(name, "summary", file=FILE) for name in "abc"]
    assert [reply["id"] for reply in replies(*calls, cancel)] == ["a", "c"]


@pytest.mark.parametrize(("memory", "readings"), [("1GB", {1}), ("1kB", {1, 2})])
def test_snapshots_stay_loaded_within_the_bound(memory, readings):
    calls = [call(number, "summary", file=FILE) for number in (1, 2)]
    for one in calls:
        one["params"]["_meta"] = {"progressToken": one["id"]}
    reports = [
        one["params"] for one in replies(*calls, flags=["--memory", memory]) if "params" in one
    ]
    assert {one["progressToken"] for one in reports if one["message"] == "reading"} == readings


def test_each_reply_comes_before_the_next_request():
    with subprocess.Popen(
        [*COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        for message in request(1, "ping"), call(2, "summary", file=FILE):
            server.stdin.write(json.dumps(message).encode() + b"\r\n")
            server.stdin.flush()
            assert json.loads(server.stdout.readline())["id"] == message["id"]
    assert server.returncode == 0
