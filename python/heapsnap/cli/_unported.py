"""The `heapsnap` command. Only this module turns errors into messages and exit statuses."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import heapsnap
import heapsnap.cli.commands as commands
from heapsnap._base.text import printable
from heapsnap.errors import HeapsnapError, HeapsnapWarning

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


class _HelpFormatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Asking for the terminal's width would import shutil on every run.
        super().__init__(prog, width=100, max_help_position=30)


def _command_names() -> list[str]:
    # pkgutil and pathlib would each add milliseconds to every run.
    files = os.listdir(commands.__path__[0])  # noqa: PTH208
    return sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_")


def _command_parser(name: str) -> argparse.ArgumentParser:
    module = importlib.import_module(f"{commands.__name__}.{name}")
    parser = argparse.ArgumentParser(
        prog=f"heapsnap {name}", description=module.__doc__, formatter_class=_HelpFormatter
    )
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
    return parser


def _exit_without_command(argv: Sequence[str]) -> NoReturn:
    parser = argparse.ArgumentParser(
        prog="heapsnap",
        description=heapsnap.__doc__,
        epilog="Exit status: 0 fine, 1 a leak or a broken budget, 2 bad input or usage.",
    )
    parser.add_argument("--version", action="version", version=f"heapsnap {heapsnap.__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in _command_names():
        description = _command_parser(name).description or ""
        subparsers.add_parser(name, help=description.partition("\n")[0])
    parser.parse_args(argv)
    parser.error("the command must come first")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    # Importing only the command that was asked for keeps start-up short.
    if not argv or argv[0] not in _command_names():
        _exit_without_command(argv)
    parser = _command_parser(argv[0])
    parser.set_defaults(argv=argv)
    args, left_over = parser.parse_known_args(argv[1:])
    if left_over:
        # Options may stand between the files; but not in a command that ends with another's.
        with contextlib.suppress(TypeError):
            return parser.parse_intermixed_args(argv[1:])
        parser.error(f"unrecognized arguments: {' '.join(left_over)}")
    return args


def _complain(label: str, message: object) -> None:
    print(f"heapsnap: {label}: {printable(str(message))}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parse(argv)
        with warnings.catch_warnings():
            warnings.simplefilter("always", HeapsnapWarning)
            warnings.showwarning = lambda message, *_: _complain("warning", message)
            status: int = args.run(args)
        sys.stdout.flush()
    except HeapsnapError as error:
        _complain("error", error)
        return BAD_INPUT
    except MemoryError:
        _complain("error", "out of memory")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        _complain("error", error)
        return BAD_INPUT
    return status
