"""Each module describes one side of the product, in the same way for the release and for today.

They all work in a checkout's top folder.
"""

import json
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
SERIES = [f"samples/{number}.heapsnapshot.gz" for number in (1, 2, 3)]
TIMELINE = "samples/queue.heaptimeline.gz"

_KINDS = {bool: "bool", int: "number", float: "number", str: "text", list: "list", dict: "object"}


def save(name, entries):
    """One entry a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (DATA / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def frozen(name):
    return json.loads((DATA / f"{name}.json").read_text())


def shape(value, path="", depth=6):
    """Each key's path in some JSON, and its kind where it is not null: "rows[].id:number"."""
    found = {path} if value is None else {path, f"{path}:{_KINDS[type(value)]}"}
    if depth and isinstance(value, dict):
        found.update(*(shape(item, f"{path}.{key}", depth - 1) for key, item in value.items()))
    if depth and isinstance(value, list):
        found.update(*(shape(item, f"{path}[]", depth - 1) for item in value))
    return found


def short_shape(value):
    """As `shape`, in one text, without what the rest implies."""
    paths = shape(value)
    typed = {path.partition(":")[0] for path in paths if ":" in path}
    return " ".join(sorted(path for path in paths - typed if not path.endswith(":object")))
