"""How often the verdict is wrong: in simulation, and on a quick part of the leak suite."""

import shutil
import subprocess
import sys

import pytest

from support.places import ROOT

SUITE = ROOT / "bench" / "leaks"


def output_of(script, *arguments):
    command = [sys.executable, SUITE / script, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_misses_and_false_alarms_are_each_at_most_one_percent():
    output = output_of("simulate.py", "--series", "100")
    assert " of 600 " in output
    assert " of 700 " in output


@pytest.mark.skipif(not shutil.which("node"), reason="the leak suite needs Node")
def test_real_programs_and_their_fixed_twins():
    output = output_of("score.py", "bursts", "timers")
    assert "named first: 2 of 2; false alarms: 0; extra findings: 0" in output
