"""The linker checks calls between the layers of src. This checks their headers."""

import re

from support.places import ROOT

SOURCE = ROOT / "src"
LISTED = re.search(r"set\(layers ([^)]*)\)", (SOURCE / "CMakeLists.txt").read_text())[1].split()
LAYERS = [*LISTED, "program"]


def rank(path):
    return next(number for number, layer in enumerate(LAYERS) if path.startswith(f"{layer}/"))


def test_no_file_includes_a_later_layer():
    upward = [
        (name, header)
        for file in SOURCE.rglob("*.[ch]pp")
        for name in [file.relative_to(SOURCE).as_posix()]
        for header in re.findall(r'^#include "(.*)"', file.read_text(), re.M)
        if (SOURCE / header).exists() and rank(header) > rank(name)
    ]
    assert upward == []


def test_the_manual_lists_the_layers_in_order():
    page = (ROOT / "docs" / "development.md").read_text()
    assert re.findall(r"^\| `src/([a-z/]+)` \|", page, re.M) == LAYERS
