"""The modules' lasting paths, which programs import and pickles name, wherever the files are."""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False  # See heapsnap/__init__.py.
if TYPE_CHECKING:
    from types import ModuleType
    from typing import TypeVar

    Class = TypeVar("Class", bound=type)

# Add any new module that defines a Record or a Table, and never remove a key.
MOVED = {
    "budgets": "_operations.budgets",
    "builder": "_operations.builder",
    "call_tree": "_results.call_tree",
    "classes": "_results.classes",
    "comparison": "_operations.comparison",
    "graph_tables": "_heap.graph_tables",
    "leaks": "_operations.leaks",
    "loading": "_operations.loading",
    "node_lists": "_heap.node_lists",
    "nodes": "_heap.nodes",
    "owners": "_results.owners",
    "paths": "_results.paths",
    "placeholder": "_results.placeholder",
    "profile": "_operations.profile",
    "profile_results": "_results.profile_results",
    "progress": "_results.progress",
    "record": "_tables.record",
    "redaction": "_operations.redaction",
    "series": "_operations.series",
    "sites": "_results.sites",
    "snapshot": "_heap.snapshot",
    "string_waste": "_results.string_waste",
    "table": "_tables.table",
    "timeline": "_heap.timeline",
    "value_table": "_results.value_table",
    "waste": "_results.waste",
    "what_if": "_heap.what_if",
    # Only pickles name these.
    "_bulk": "_heap.bulk",
    "_flat": "_tables.flat",
}

_LASTING = {f"heapsnap.{moved}": f"heapsnap.{name}" for name, moved in MOVED.items()}


def give_lasting_path(cls: Class) -> Class:
    """Make pickles name a class by its module's lasting path."""
    if path := _LASTING.get(cls.__module__):
        sys.modules[path] = sys.modules[cls.__module__]  # where its annotations are resolved
        cls.__module__ = path
    return cls


class MovedModules:
    """Makes importing an old path give the very module at the new one."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "heapsnap" or module not in MOVED:
            return None
        # Inheriting from importlib.abc.Loader would add its imports to every start.
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        moved = MOVED[module.__name__.partition(".")[2]]
        sys.modules[module.__name__] = importlib.import_module(f"heapsnap.{moved}")
