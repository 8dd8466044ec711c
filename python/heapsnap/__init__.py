"""A fast JavaScript heap analyser whose numbers equal Chrome DevTools'."""

import importlib
import sys

from heapsnap import _released

sys.meta_path.append(_released.MovedModules())

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing typing would add a sixth to a command's start.
if TYPE_CHECKING:
    from heapsnap._public import *  # noqa: F403
else:
    # A program that uses only these does not wait for the rest, nor for NumPy.
    _COMMON = {"load": "loading", "diff": "comparison", "find_leaks": "leaks"}

    def __getattr__(name):
        # The names are imported at first use, so that a command loads only what it needs.
        if f"heapsnap.{name}" in sys.modules:  # It is being imported.
            return sys.modules[f"heapsnap.{name}"]
        if name in _COMMON:
            return getattr(importlib.import_module(f"heapsnap._operations.{_COMMON[name]}"), name)
        if name in _released.MOVED:
            return importlib.import_module(f"heapsnap.{name}")
        if name == "__all__" or not name.startswith("_"):
            public = importlib.import_module("heapsnap._public")
            globals().update({key: getattr(public, key) for key in ["__all__", *public.__all__]})
        if name not in globals():
            raise AttributeError(f"module 'heapsnap' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return [*__getattr__("__all__"), "__version__"]
