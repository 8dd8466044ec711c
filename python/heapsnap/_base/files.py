"""Writing a file whole or not at all."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from heapsnap.errors import OutputError, UsageError


@contextlib.contextmanager
def atomic_output(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path to write to, which replaces `path` if the block ends normally."""
    final = Path(path)
    temporary = final.parent / f".{final.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        if final.exists() and not final.is_file():
            raise OutputError(f"{final}: cannot write: it is not a regular file")
        temporary.touch(exist_ok=False)
        try:
            yield temporary
            temporary.replace(final)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{final}: cannot write: {error.strerror or error}") from error


def refuse_to_overwrite(
    output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]]
) -> None:
    """Raise UsageError if `output` is one of `inputs`, under any name."""
    for source in inputs:
        with contextlib.suppress(OSError):
            if Path(output).samefile(source):
                raise UsageError(f"{os.fspath(output)} is an input; choose another output file")
