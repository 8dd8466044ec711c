"""The package's surface: its stubs, docstrings, reference and start-up."""

import ast
import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import heapsnap
from heapsnap import _core
from support.places import ROOT, SAMPLES

STUBS = Path(heapsnap.__file__).parent / "_core"
SUBMODULES = [name for name, value in vars(_core).items() if inspect.ismodule(value)]


def declared(body):
    """The public names of a stub's module or class, with their definitions."""
    names = {getattr(getattr(node, "target", None), "id", ""): node for node in body}
    names |= {getattr(node, "name", ""): node for node in body}
    return {name: node for name, node in names.items() if name and not name.startswith("_")}


def parameter_count(function):
    """pybind11 gives a signature only in the docstring. Of overloads, this takes the first."""
    signature = next(
        line for line in function.__doc__.splitlines() if ") -> " in line and "*args" not in line
    )
    return len(re.findall(r"(?:\(|, )\w+: ", signature))


def compare(owner, body):
    stubs = declared(body)
    actual = {name for name in vars(owner) if not name.startswith("_")}
    if hasattr(owner, "__members__"):  # An enumeration's values are looked up by name.
        assert set(stubs) <= actual
        return
    assert set(stubs) == actual, owner
    for name, node in stubs.items():
        if isinstance(node, ast.ClassDef):
            compare(getattr(owner, name), node.body)
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            count = len(node.args.posonlyargs) + len(node.args.args)
            assert parameter_count(getattr(owner, name)) == count, (owner, name)


@pytest.mark.parametrize("name", SUBMODULES)
def test_stubs_match_the_extension(name):
    stub = ast.parse((STUBS / f"{name}.pyi").read_text())
    compare(importlib.import_module(f"heapsnap._core.{name}"), stub.body)


def test_every_stub_has_its_submodule():
    assert {stub.stem for stub in STUBS.glob("[!_]*.pyi")} == set(SUBMODULES)


def test_every_public_name_has_a_docstring():
    bare = []
    for name in heapsnap.__all__:
        value = getattr(heapsnap, name)
        bare += [] if value.__doc__ else [name]
        owners = [own for own in getattr(value, "__mro__", ()) if "heapsnap" in own.__module__]
        for owner in owners:
            for key, member in vars(owner).items():
                is_code = inspect.isroutine(member) or isinstance(member, property)
                if is_code and not key.startswith("_") and not inspect.getdoc(getattr(owner, key)):
                    bare.append(f"{name}.{key}")
    assert bare == []


def test_the_reference_has_every_public_name():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "python.md").read_text()))
    assert set(heapsnap.__all__) - words == set()


def test_a_summary_imports_nothing_heavy():
    program = "import sys, heapsnap.cli as c; c.main(['summary', sys.argv[1]]); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program, SAMPLES[0]], text=True)
    modules = set(output.splitlines()[-1].split())
    assert "heapsnap._core" in modules
    assert not modules & {"numpy", "html", "typing", "heapsnap._public"}
