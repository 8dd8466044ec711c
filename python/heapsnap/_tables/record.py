"""The base of every result that is a plain value."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from heapsnap._released import give_lasting_path
from heapsnap._tables.cells import format_cell as format_cell
from heapsnap._tables.cells import short_repr

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):
        return lambda cls: cls


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Record:
    """An immutable value whose fields are its class's annotations. It compares and pickles.

    A field that is added after a release needs a default, which older pickles then get.

    This does a frozen dataclass's job. Importing `dataclasses` would add a tenth to the time that
    the command takes on a 140 MB file.
    """

    _fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        own = (name for name in cls.__annotations__ if not name.startswith("_"))
        cls._fields = tuple(dict.fromkeys((*cls._fields, *own)))
        cls._defaults = {name: getattr(cls, name) for name in cls._fields if hasattr(cls, name)}
        give_lasting_path(cls)

    def __init__(self, **values: Any) -> None:
        self.__dict__.update(self._defaults, **values)
        if self.__dict__.keys() != set(self._fields):
            raise TypeError(f"{type(self).__name__} takes exactly {', '.join(self._fields)}")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(self._defaults, **state)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__[name] for name in self._fields))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={short_repr(self.__dict__[name])}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        from heapsnap._tables import html

        return html.page(html.record_html(self))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, under the keys that `--json` uses."""
        return {name.rstrip("_"): to_plain(self.__dict__[name]) for name in self._fields}


def to_plain(value: object) -> Any:
    """`value` as dicts, lists and scalars, ready for JSON."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    convert = getattr(value, "to_dict", None) or getattr(value, "to_dicts", None)
    if convert is None:
        raise TypeError(f"{type(value).__name__} has no plain form")
    return convert()
