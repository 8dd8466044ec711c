"""Each command's flags, and the exit statuses and JSON keys of its runs on the samples."""

import json
import shlex
import subprocess
import sys
import tempfile

from release import SERIES, TIMELINE, save, short_shape
from release.stored import INDEX

WORDS = {
    **dict(zip("ABC", SERIES, strict=True)),
    "TIMELINE": TIMELINE,
    "INDEX": str(INDEX),
    "SAMPLED": "samples/queue.heapprofile.gz",
    "TRACE": "samples/particles.trace.json.gz",
}

# OUT is an empty folder. Flags stand before, between and after the files, in each way of spelling.
RUNS = """\
summary C --json --top 5
summary --json --filter=session --sort count C
summary C --json --top 2 --after A --until B --sort=shallow_size
summary C --json --top 2 --only contexts --after @100 --threads 1 --salvage --snapshot 0
summary --json --top 1 -- C
summary TIMELINE --json --top 2 --sort name
summary missing --json
summary TRACE --json
summary C --top -1
summary C --sort nonsense
summary C --nonsense
summary
contexts C --json
strings C --json --top 3
nodes --threads 1 missing
instances C --json Room
instances --sort distance C --top 2 Session --json
instances C Nonesuch --json
find C --json --property sessions --min-retained 1MB
find C --json --class Session --min-shallow 8 --max-retained '2 MiB' --top 2 --sort id
find C --json --name 'guest-1*' --top 2
show C --json @70941 --top 3
show C @70941 --depth 2 sessions --top 2 --json
show C @2 --json
why C --json Session
why C -k3 @82641 --json --avoid @70941:sessions
why C -k 2 @82641 --json
why C Session --dot OUT/paths.dot
why C Session --dot
free C --json --cut @70941:sessions
free C @82641 --top 2 Message --json
free C --min-cut @82641 --json
diff A --json C --top 3
diff A C --json --class Session --top 2
diff --retained A --top 2 C --json
diff A C --json --match-by class --top 2
diff A
leaks A --json B --top 5 C
leaks samples --json --ignore 'lobby*sessions'
leaks A B C --junit OUT/leaks.xml --markdown OUT/leaks.md
leaks A B
check B --max-new Session=100 C --max-growth 5MB --max-detached 0 --json
check B C --max-new=Session=500 --json --junit OUT/check.xml
check B C
timeline TIMELINE --json --top 2 --by live_size
timeline --from 380 TIMELINE --to 420.5 --filter re --json
timeline TIMELINE --json --top-down --depth 2 --top 2
timeline TIMELINE --json --bottom-up --depth 2 --top 2
timeline SAMPLED --json --top 2
timeline SAMPLED --collapsed -
profile TRACE --json
profile TRACE --json --frame 47 --thread RendererMain
profile --sequence TRACE --json --from 0 --to 900 --show-small
profile TRACE --json --top-down --depth 2
profile TRACE --json --bottom-up --top 3
profile TRACE --collapsed OUT/stacks.txt
profile C
index A --threads 1 OUT/a.heapindex
redact A --json OUT/a.heapsnapshot
export A --table summary OUT/classes.csv --json
report -oOUT/report.html INDEX --top 1
capture --json
--version
nonesuch
"""


def arguments(run, folder):
    return [WORDS.get(word, word.replace("OUT", str(folder))) for word in shlex.split(run)]


def _outcome(run):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "heapsnap", *arguments(run, folder)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    has_json = "--json" in run and result.returncode != 2
    return [result.returncode, short_shape(json.loads(result.stdout)) if has_json else ""]


def _flags(command):
    """Each flag, with a value that it takes."""
    from heapsnap.cli import _command_parser

    examples = {"--max-new": "Session=1", "--native-context": "@1", "--sort": "name"}
    return {
        flag: None if action.nargs == 0 else examples.get(flag) or [*(action.choices or "1")][0]  # noqa: RUF015
        for action in _command_parser(command)._actions
        for flag in action.option_strings
    }


def freeze():
    from heapsnap.cli import _command_names

    save("flags", {command: _flags(command) for command in _command_names()})
    save("runs", {run: _outcome(run) for run in RUNS.splitlines()})
