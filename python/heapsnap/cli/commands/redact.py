"""Write a copy of a snapshot without the program's values, for sharing.

Tokens replace strings, script source, regular expressions, numbers, URLs and the attributes of DOM
nodes. Equal values get equal tokens. The graph and its figures stay, and DevTools opens the copy.

If OUT is a folder, it gets a numbered copy of each snapshot, with the same tokens in all.
"""

from __future__ import annotations

import argparse
import warnings
from pathlib import Path

from heapsnap._base.files import refuse_to_overwrite
from heapsnap._operations.redaction import Redactor
from heapsnap.cli.inputs import add_load_options, open_series, open_snapshot, split_pick
from heapsnap.cli.output import print_json, print_line
from heapsnap.errors import HeapsnapWarning, UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="IN", help="a snapshot, timeline or trace")
    parser.add_argument("output", metavar="OUT", help="the copy (gzipped if .gz), or a folder")
    parser.add_argument(
        "--hide-names",
        action="store_true",
        help="also replace the names of classes, functions, properties and variables",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_load_options(parser)


def _write_copies(args: argparse.Namespace, redactor: Redactor) -> list[Path]:
    output = Path(args.output)
    inputs = ["/dev/stdin" if path == "-" else path for path, _ in map(split_pick, args.files)]
    if not output.is_dir():
        if len(args.files) > 1:
            raise UsageError(f"{output} is not a folder, which several inputs need")
        refuse_to_overwrite(output, inputs)
        redactor.write(open_snapshot(args, args.files[0]), output)
        return [output]
    series = open_series(args, args.files)
    digits = len(str(len(series)))
    outputs = [output / f"redacted-{n + 1:0{digits}}.heapsnapshot" for n in range(len(series))]
    for path in outputs:
        refuse_to_overwrite(path, inputs)
    for position, path in enumerate(outputs):
        redactor.write(series[position], path)
    return outputs


def run(args: argparse.Namespace) -> int:
    redactor = Redactor(hide_names=args.hide_names)
    outputs = [str(path) for path in _write_copies(args, redactor)]
    if not args.hide_names:
        warnings.warn(
            "class and property names are kept; if the program uses data as property keys, "
            "add --hide-names",
            HeapsnapWarning,
            stacklevel=1,
        )
    if args.json:
        print_json(files=outputs, replaced_count=redactor.replaced_count)
    else:
        print_line(f"Replaced {redactor.replaced_count:,} distinct texts in {', '.join(outputs)}")
    return 0
