"""The public Python names, with their module paths and parameters."""

import ast
import importlib
import inspect
import pkgutil
import subprocess
import sys
import textwrap

import heapsnap
from release import save

# These have no underscore, but only convert to and from the private extension.
GLUE = {
    *("announced", "format_cell", "free_result", "name_and_row", "native_options"),
    *("path_from_native", "snapshot_number", "string_waste", "with_location", "ClassRowLike"),
}
PROTOCOLS = {
    f"__{name}__"
    for name in "init getitem len iter contains bool enter exit call arrow_c_stream".split()  # noqa: SIM905
}


def parameters(function):
    """Such as ["source", "*", "salvage=False"]."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))[1:-1]


def members(cls):
    """The public members that heapsnap gives a class, with those that only its instances have."""
    names = set()
    for owner in cls.__mro__:
        if not owner.__module__.startswith("heapsnap"):
            continue
        names |= {*vars(owner), *inspect.get_annotations(owner)}
        if "__init__" in vars(owner) and not hasattr(owner, "__dataclass_fields__"):
            tree = ast.parse(textwrap.dedent(inspect.getsource(owner.__init__)))
            stores = [n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", 0), ast.Store)]
            names |= {node.attr for node in stores if isinstance(node, ast.Attribute)}
    return {name for name in names if not name.startswith("_") or name in PROTOCOLS}


def reachable_modules(names):
    """Those that a program can use after only `import heapsnap`."""
    program = "import sys, heapsnap; print(*(n for n in sys.argv[1:] if hasattr(heapsnap, n)))"
    return subprocess.check_output([sys.executable, "-c", program, *names], text=True).split()


def _describe(value):
    if not inspect.isclass(value):
        return parameters(value) if inspect.isfunction(value) else None
    found = {name: _describe(getattr(value, name, None)) for name in sorted(members(value))}
    for name in found:
        if inspect.ismethod(getattr(value, name, None)):
            found[name] = parameters(getattr(value, name))
    if "__init__" in found and "native" in str(inspect.signature(value.__init__)).lower():
        del found["__init__"]  # It takes a handle, which only heapsnap can make.
    return found


def _public_names(module):
    if module.__name__ == "heapsnap.cli":
        return ["main"]
    if hasattr(module, "__all__"):
        return module.__all__
    return [
        name
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__
        and (inspect.isclass(value) or inspect.isfunction(value))
        and not name.startswith("_")
        and name not in GLUE
    ]


def freeze():
    short_names = [m.name for m in pkgutil.iter_modules(heapsnap.__path__) if m.name[0] != "_"]
    described, records = {}, {}
    for module in (importlib.import_module(f"heapsnap.{name}") for name in short_names):
        for name in _public_names(module):
            value = getattr(module, name)
            described[f"{module.__name__}.{name}"] = _describe(value)
            if inspect.isclass(value) and issubclass(value, heapsnap.Record):
                records[f"{module.__name__}.{name}"] = value._fields
    save("python-names", described)
    save("python-records", records)
    homes = {name: getattr(heapsnap, name).__module__ for name in heapsnap.__all__}
    save("python-package", {"modules": reachable_modules(short_names), "names": homes})
