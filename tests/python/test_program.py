"""The native program needs no Python, and gives what the Python command gives."""

import json
import subprocess

import pytest

from heapsnap import cli
from support.places import ROOT, SAMPLES

PROGRAM = ROOT / "build" / "release" / "bin" / "heapsnap"
FIRST, _, LAST = SERIES = list(map(str, SAMPLES))
TIMELINE = str(next((ROOT / "samples").glob("*.heaptimeline*")))
TRACE = str(next((ROOT / "samples").glob("*trace*")))

pytestmark = pytest.mark.skipif(not PROGRAM.exists(), reason="the native program is not built")

# With the status that each must give.
CALLS = [
    (0, "check", FIRST, LAST, "--max-new", "Room=0"),
    (1, "check", FIRST, LAST, "--max-new", "Session=0"),
    (0, "commands"),
    (0, "contexts", LAST),
    (0, "diff", FIRST, LAST),
    (0, "find", LAST, "--class", "Session"),
    (0, "instances", LAST, "Session"),
    (0, "free", LAST, "Room"),
    (1, "leaks", *SERIES),
    (0, "nodes", LAST),
    (0, "owners", LAST),
    (0, "print", LAST, "@1"),
    (0, "profile", TRACE),
    (0, "select", LAST, "Session", "id"),
    (0, "show", LAST, "@1"),
    (0, "strings", LAST),
    (0, "summary", LAST),
    (2, "summary", str(ROOT / "LICENSE")),
    (2, "summary", LAST, "--no-such-flag"),
    (0, "timeline", TIMELINE),
    (0, "waste", LAST),
    (0, "why", LAST, "Session"),
    (2, "why", LAST, "Sesion"),
]
WRITING_CALLS = [
    ("export", LAST, "{}/tables", "--format", "csv"),
    ("index", LAST, "{}/app.heapindex"),
    ("report", *SERIES, "-o", "{}/report.html"),
]
# These need a live peer, or draw a random key, and have tests of their own.
OTHERS = {"capture", "explore", "mcp", "redact", "rpc"}


def native(*arguments):
    result = subprocess.run([PROGRAM, *arguments], env={}, capture_output=True, text=True)
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call[1]}-{call[0]}")
def test_both_print_the_same(call, form, capfd):
    status, *arguments = call
    if form and arguments[0] == "nodes":
        status = 2  # It has only one form.
    assert cli.main([*arguments, *form]) == status
    assert native(*arguments, *form) == (status, *capfd.readouterr())


@pytest.mark.parametrize("call", WRITING_CALLS, ids=lambda call: call[0])
def test_both_write_the_same(call, tmp_path):
    written = []
    for run in (lambda words: native(*words)[0], cli.main):
        folder = tmp_path / str(len(written))
        folder.mkdir()
        assert run([word.replace("{}", str(folder)) for word in call]) == 0
        written.append({file.name: file.read_bytes() for file in folder.rglob("*.*")})
    assert written[0] and written[0] == written[1]


def test_every_command_is_compared():
    names = {command["name"] for command in json.loads(native("commands", "--json")[1])["commands"]}
    assert names == {call[1] for call in CALLS} | {call[0] for call in WRITING_CALLS} | OTHERS


@pytest.mark.parametrize(
    "call", [("capture", "--", "node"), ("export", LAST, "{}", "--format", "parquet")]
)
def test_what_needs_python_says_what_to_install(call, tmp_path):
    status, _, error = native(*(word.replace("{}", str(tmp_path)) for word in call))
    assert (status, len(error.splitlines())) == (2, 1)
    assert "pip install" in error


def test_the_reference_page_is_up_to_date():
    page = (ROOT / "docs" / "commands.md").read_text()
    assert page == native("commands")[1], "run: scripts/heapsnap commands > docs/commands.md"
