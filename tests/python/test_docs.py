"""Holds the README and docs/ to the program, in a folder that has the samples.

In a `console` block, each line that starts with "$ " runs, and must print exactly the lines below
it. Its status must be 0, or what a following "$ echo $?" shows. A page's `python` blocks run in
order, as one program, which must print exactly the `text` blocks that follow them. After the
comment in VARYING, a block's numbers may differ.

`c` and `cpp` blocks are run by scripts/test-install, and those in NPM_BLOCKS by scripts/test-npm. A
`sh` block installs, measures or serves, which other scripts test. Any other code is an excerpt of a
sample, which has a test of its own.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from support.places import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
VARYING = "<!-- Numbers vary from run to run. -->\n"
NPM_BLOCKS = {("javascript.md", "js"), ("mcp.md", "json")}
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "MPLBACKEND": "agg",
}


class Block(NamedTuple):
    varies: str
    language: str
    code: str
    output: str


def blocks(page, *languages):
    pattern = rf"^({VARYING})?```(\S+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?"
    found = map(Block._make, re.findall(pattern, page.read_text(), re.M | re.S))
    return [block for block in found if block.language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if not languages or blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def comparable(output, varies):
    if varies:
        output = re.sub(r"[+-]?\d[\d.,]*( [kMG]?B)?", "N", re.sub(" +", " ", output))
    return [line.rstrip() for line in output.rstrip().splitlines()]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    return tmp_path


@pages_with("python")
def test_python_examples(page, folder):
    examples = blocks(page, "python")
    program = "\n".join(block.code for block in examples)
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=folder, env=ENVIRONMENT, text=True
    )
    assert printed == "".join(block.output for block in examples)


@pages_with("console")
def test_console_examples(page, folder):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ (?!echo \$\?)", block.code, flags=re.M)[1:]:
            example, _, status = example.partition("$ echo $?\n")
            command, _, shown = example.partition("\n")
            result = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command.removeprefix("scripts/")],
                cwd=folder,
                env=ENVIRONMENT,
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            assert result.returncode == int(status or 0), (command, result.stdout)
            assert comparable(result.stdout, block.varies) == comparable(shown, block.varies)


@pages_with("js", "py", "cmake", "json")
def test_excerpts_are_from_the_samples(page):
    suffixes = (".js", ".mjs", ".py", ".txt")
    samples = [path.read_text() for path in ROOT.glob("samples/**/*") if path.suffix in suffixes]
    for block in blocks(page, "js", "py", "cmake", "json"):
        if (page.name, block.language) not in NPM_BLOCKS:
            assert any(block.code in sample for sample in samples), block.code


@pages_with("python", "py")
def test_no_example_imports_an_inner_module(page):
    for block in blocks(page, "python", "py"):
        assert not re.search(r"(from|import) heapsnap\.", block.code)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages_with()
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_readme_lists_every_page():
    linked = re.findall(r"\]\(docs/([\w-]+\.md)", prose(PAGES[0]))
    assert set(linked) == {page.name for page in PAGES[1:]}
