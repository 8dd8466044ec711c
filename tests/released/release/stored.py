"""What users keep: an index, a capture record, an ignore file and pickled results."""

import gzip
import json
import pickle
import sys
from datetime import datetime, timezone

import heapsnap
from release import DATA, SERIES, TIMELINE

INDEX = DATA / "varied.heapindex"
IGNORE_FILE = DATA / "ignored.txt"
PICKLES = DATA / "results.pickle.gz"


def plain(result):
    """What a result holds, as JSON would give it back."""
    if isinstance(result, heapsnap.Table):
        own = {key: value for key, value in vars(result).items() if key[0] != "_"}
        own = {key: value for key, value in own.items() if isinstance(value, int | float | str)}
        result = {**own, "rows": result.to_dicts()}
    elif isinstance(result, heapsnap.Record):
        result = result.to_dict()
    else:
        result = vars(result)
    return json.loads(
        json.dumps(result, default=lambda value: getattr(value, "__dict__", str(value)))
    )


def index_contents(snapshot):
    timeline = snapshot.timeline()
    tables = [snapshot.nodes, snapshot.edges, snapshot.summary(), timeline.samples()]
    return [table.to_dicts() for table in (*tables, timeline.call_tree().functions())]


def results():
    """One of each kind of result that pickles, cut short."""
    from heapsnap.capture import read_record

    snapshots = list(map(heapsnap.load, SERIES))
    before, after = snapshots[1:]
    room = after.instances("Room")[0]
    changes = heapsnap.diff(before, after)
    timeline = heapsnap.load(TIMELINE).timeline()
    profile = heapsnap.load_profile("samples/particles.trace.json.gz")
    waste = after.strings()
    tables = {
        "summary": after.summary(),
        "diff": changes,
        "grown": changes.grown(),
        "instances": after.instances("Session"),
        "members": room.members,
        "nodes": heapsnap.load(INDEX).nodes,
        "edges": heapsnap.load(INDEX).edges,
        "paths": after.why("Session"),
        "contexts": after.native_contexts(),
        "duplicates": waste.duplicates,
        "sliced": waste.sliced,
        "entries": heapsnap.Series(SERIES).entries,
        "samples": timeline.samples(),
        "allocations": timeline.call_tree().functions(),
        "calls": profile.call_tree().functions(),
        **{name: getattr(profile, name)() for name in ("activities", "sequence", "categories")},
        **{name: getattr(profile, name)() for name in ("overlaps", "counters")},
    }
    return {
        **{name: table[:3] for name, table in tables.items()},
        "graph": tables["nodes"],
        "statistics": after.statistics(),
        "waste": heapsnap.load(INDEX).strings(),
        "free": after.free(room.reference("sessions")),
        "leaks": heapsnap.find_leaks(snapshots),
        "budgets": heapsnap.check_budgets(before, after, max_new={"Session": 1}, max_growth="1MB"),
        "ids": timeline.id_range(0, 400),
        "frames": profile.frames(0, 300),
        "gc": profile.gc(),
        "record": read_record(INDEX),
        "error": heapsnap.InputError("a: cut off", "truncated", "a", "nodes", 7, "cut off"),
    }


def freeze():
    from heapsnap.capture._record import ProcessMemory, Record, write_record

    sys.path.append("tests/python")
    from support.specimens import varied_document

    heapsnap.load(json.dumps(varied_document()).encode()).save(INDEX)
    time = datetime(2026, 1, 2, 3, 4, 5, tzinfo=timezone.utc)
    write_record(INDEX, Record(time, 7, ProcessMemory(50, 40, 30, 20, None), 10))
    fingerprints = (f"{leak.fingerprint}\n" for leak in heapsnap.find_leaks(SERIES).leaks)
    IGNORE_FILE.write_text("# The samples' leak\n" + "".join(fingerprints))
    pickles = {name: (pickle.dumps(result), plain(result)) for name, result in results().items()}
    pickles["index"] = None, index_contents(heapsnap.load(INDEX))
    PICKLES.write_bytes(gzip.compress(pickle.dumps(pickles, 4), mtime=0))
