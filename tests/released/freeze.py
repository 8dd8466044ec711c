"""Writes data/, to which test_released.py holds every later build. Do not edit data/ by hand.

    RELEASE/.venv/bin/python tests/released/freeze.py RELEASE

RELEASE is a built checkout of the release, which is commit 54b9dfa. Needs clang++-19.
"""

import os
import sys
from pathlib import Path

import heapsnap
from release import command_line, explorer, native_api, python_api, stored

checkout = Path(sys.argv[1]).resolve()
if not Path(heapsnap.__file__).is_relative_to(checkout):
    sys.exit("run this with the release's own Python")
os.chdir(checkout)
for part in (python_api, native_api, stored, command_line, explorer):
    part.freeze()
