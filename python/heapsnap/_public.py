"""The names that the package itself offers."""

from heapsnap._heap.graph_tables import EdgeTable, NodeTable
from heapsnap._heap.node_lists import NodeList, ReferenceList
from heapsnap._heap.nodes import Node, Reference
from heapsnap._heap.snapshot import NativeContext, Snapshot
from heapsnap._heap.timeline import Timeline
from heapsnap._heap.what_if import FreedClass, FreeResult, FreeStep
from heapsnap._operations.budgets import BudgetReport, BudgetResult, check_budgets
from heapsnap._operations.builder import GraphBuilder
from heapsnap._operations.comparison import ClassDiff, Diff, GrownNode, diff
from heapsnap._operations.leaks import (
    Leak,
    LeakAccount,
    LeakCut,
    LeakReport,
    LeakThread,
    LeftOut,
    find_leaks,
)
from heapsnap._operations.loading import Parser, load
from heapsnap._operations.profile import Profile, load_profile
from heapsnap._operations.redaction import Redactor, redact
from heapsnap._operations.series import Series
from heapsnap._results.call_tree import CallFrame, CallTree, load_heap_profile
from heapsnap._results.classes import ClassSummary, Location, Statistics, Summary
from heapsnap._results.owners import Owner, OwnerChange
from heapsnap._results.paths import Paths, PathStep, RetainerPath
from heapsnap._results.placeholder import Placeholder
from heapsnap._results.progress import Progress
from heapsnap._results.sites import Site
from heapsnap._results.string_waste import DuplicateString, SlicedString, StringWaste
from heapsnap._results.value_table import ValueRow, ValueTable
from heapsnap._results.waste import Waste, WasteRow
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import (
    CaptureError,
    HeapsnapError,
    HeapsnapWarning,
    InputError,
    NotFoundError,
    OutOfMemoryError,
    OutputError,
    UsageError,
)
from heapsnap.plots import (
    plot_classes,
    plot_diff,
    plot_growth,
    plot_owners,
    plot_timeline,
    plot_treemap,
)

__all__ = [
    "BudgetReport",
    "BudgetResult",
    "CallFrame",
    "CallTree",
    "CaptureError",
    "ClassDiff",
    "ClassSummary",
    "Diff",
    "DuplicateString",
    "EdgeTable",
    "FreeResult",
    "FreeStep",
    "FreedClass",
    "GraphBuilder",
    "GrownNode",
    "HeapsnapError",
    "HeapsnapWarning",
    "InputError",
    "Leak",
    "LeakAccount",
    "LeakCut",
    "LeakReport",
    "LeakThread",
    "LeftOut",
    "Location",
    "NativeContext",
    "Node",
    "NodeList",
    "NodeTable",
    "NotFoundError",
    "OutOfMemoryError",
    "OutputError",
    "Owner",
    "OwnerChange",
    "Parser",
    "PathStep",
    "Paths",
    "Placeholder",
    "Profile",
    "Progress",
    "Record",
    "Redactor",
    "Reference",
    "ReferenceList",
    "RetainerPath",
    "Series",
    "Site",
    "SlicedString",
    "Snapshot",
    "Statistics",
    "StringWaste",
    "Summary",
    "Table",
    "Timeline",
    "UsageError",
    "ValueRow",
    "ValueTable",
    "Waste",
    "WasteRow",
    "check_budgets",
    "diff",
    "find_leaks",
    "load",
    "load_heap_profile",
    "load_profile",
    "plot_classes",
    "plot_diff",
    "plot_growth",
    "plot_owners",
    "plot_timeline",
    "plot_treemap",
    "redact",
]
