"""Runs the examples in the README and docs/, in a folder that has the samples.

A page's `python` blocks run in order, as one program. In its `console` blocks, each line that
starts with "$ " runs, and each line below must be in its output, in order and apart from spacing;
"..." stands for anything. Its status must be 0, or 2 if it shows an error, or else what a following
"$ echo $?" shows. Blocks marked `sh` need a live target or change the machine, and have
tests of their own.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.places import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    return tmp_path


@pages_with("python")
def test_python_examples(page, folder):
    program = "\n".join(blocks(page, "python"))
    environment = {**os.environ, "MPLBACKEND": "agg"}
    subprocess.run([sys.executable, "-c", program], cwd=folder, env=environment, check=True)


@pages_with("console")
def test_console_examples(page, folder):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for example in re.split(r"^\$ (?!echo \$\?)", "".join(blocks(page, "console")), flags=re.M)[1:]:
        example, _, status = example.partition("$ echo $?\n")
        command, *expected = example.splitlines()
        result = subprocess.run(
            command.removeprefix("scripts/"),
            shell=True,
            cwd=folder,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        shows_error = any("error:" in line for line in expected)
        assert result.returncode == int(status or (2 if shows_error else 0)), result.stdout
        assert "Traceback" not in result.stdout
        lines = (" ".join(line.split()) for line in result.stdout.splitlines())
        for line in expected:
            pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
            if line.strip() not in ("", "..."):
                assert any(re.fullmatch(pattern, actual) for actual in lines), (line, result.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
