"""Findings as JUnit XML and Markdown, for a CI service to show."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from heapsnap._base.text import printable
from heapsnap.cli.inputs import split_pick
from heapsnap.errors import UsageError


class Outcome(NamedTuple):
    """One test case. Its texts are already printable."""

    name: str
    """The same from run to run."""
    status: Literal["passed", "failed", "skipped"]
    headline: str
    details: str = ""


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--junit", metavar="FILE", help="also write JUnit XML")
    parser.add_argument("--markdown", metavar="FILE", help="also write Markdown")


def check_report_options(args: argparse.Namespace, inputs: Iterable[str]) -> None:
    outputs = [output for output in (args.junit, args.markdown) if output is not None]
    if not outputs:
        return
    from heapsnap._base.files import refuse_to_overwrite

    if len(set(outputs)) < len(outputs):
        raise UsageError("--junit and --markdown need a file each")
    paths = [split_pick(file)[0] for file in inputs]
    for output in outputs:
        refuse_to_overwrite(output, paths)


def write_reports(
    args: argparse.Namespace, command: str, summary: str, outcomes: Sequence[Outcome]
) -> None:
    for path, render in ((args.junit, to_junit), (args.markdown, to_markdown)):
        if path is not None:
            from heapsnap._base.files import atomic_output

            with atomic_output(path) as temporary:
                temporary.write_text(render(command, summary, outcomes), encoding="utf-8")


def _xml_text(text: str) -> str:
    # XML forbids these even as references. `printable` has dealt with the control characters.
    return re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def to_junit(command: str, summary: str, outcomes: Sequence[Outcome]) -> str:
    from xml.etree import ElementTree

    statuses = [outcome.status for outcome in outcomes]
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name=f"heapsnap {command}",
        tests=str(len(outcomes)),
        failures=str(statuses.count("failed")),
        errors="0",
        skipped=str(statuses.count("skipped")),
    )
    for name, status, headline, details in outcomes:
        case = ElementTree.SubElement(suite, "testcase", classname=f"heapsnap.{command}", name=name)
        if status != "passed":
            tag = "failure" if status == "failed" else "skipped"
            ElementTree.SubElement(case, tag, message=headline).text = details
    ElementTree.SubElement(suite, "system-out").text = summary
    ElementTree.indent(root)
    body = _xml_text(ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _fence(text: str, least: int) -> str:
    """Backticks that nothing in `text` can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def to_markdown(command: str, summary: str, outcomes: Sequence[Outcome]) -> str:
    parts = [f"## heapsnap {command}", summary]
    for outcome in outcomes:
        headline = printable(outcome.headline)
        ticks = _fence(headline, 1)
        parts.append(f"**{outcome.status.capitalize()}:** {ticks} {headline} {ticks}")
        if outcome.details:
            fence = _fence(outcome.details, 3)
            parts.append(f"{fence}text\n{outcome.details}\n{fence}")
    return "\n\n".join(parts) + "\n"
