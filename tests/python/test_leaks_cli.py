"""`heapsnap leaks` and `heapsnap check`, and the reports that they write."""

import shutil
from xml.etree import ElementTree

import pytest

from support.command import run, run_json
from support.heaps import Heap
from support.places import SAMPLES

HOSTILE = "</failure>```\x1b[2J\n#<b>\uffff"


def write_series(folder, name, **options):
    paths = []
    for number in (1, 2, 3):
        heap = Heap()
        array = heap.member(heap.add_global(), "kept", "Array")
        for index in range(10 * number):
            heap.link(array, index, heap.add(name, 100, **options), "element")
        paths.append(heap.write(folder / f"{number}.heapsnapshot"))
    return paths


def test_a_leak_as_text_and_json():
    assert "Session: +500 objects" in run("leaks", *SAMPLES, status=1).stdout
    result = run_json("leaks", *SAMPLES, status=1)
    (leak,) = result["leaks"]
    assert (leak["class"], leak["counts"]) == ("Session", [0, 500, 1000])
    assert "sessions" in leak["path"]
    assert leak["growth_size"] > 1000 * 200 * 8


def test_no_leak_and_no_verdict_exit_with_0():
    assert run("leaks", *[SAMPLES[0]] * 3).stdout.startswith("No leak in 3 snapshots.")
    assert run_json("leaks", *SAMPLES[:2])["verdict"] == "undecided"


def test_a_folder_is_read_in_the_order_of_its_numbers(tmp_path):
    for number, sample in zip((9, 10, 11), SAMPLES, strict=True):
        shutil.copy(sample, tmp_path / f"heap-{number}.heapsnapshot.gz")
    assert run_json("leaks", tmp_path, status=1)["leaks"][0]["counts"] == [0, 500, 1000]


def test_an_ignore_file(tmp_path):
    rules = tmp_path / "known"
    rules.write_text("# Known leaks\n\nlobby*sessions  # until the rewrite\n")
    result = run_json("leaks", *SAMPLES, "--ignore-file", rules)
    assert result["leaks"] == []
    assert result["ignored"][0]["reason"] == "matches the ignore rule lobby*sessions"


@pytest.mark.parametrize("command", ["leaks", "check"])
def test_hostile_names_stay_text_in_every_report(tmp_path, command):
    paths = write_series(tmp_path, HOSTILE)
    arguments = paths if command == "leaks" else [*paths[:2], "--max-new", f"{HOSTILE}=0"]
    junit, markdown = tmp_path / "report.xml", tmp_path / "report.md"
    result = run(command, *arguments, "--junit", junit, "--markdown", markdown, status=1)
    assert "\x1b" not in result.stdout
    (suite,) = ElementTree.parse(junit).getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert "kept" in suite.find("testcase/failure").text
    lines = markdown.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if line.startswith(("`", "#"))] == [
        f"## heapsnap {command}",
        "````text",
        "````",
    ]


def test_a_clean_series_is_a_passing_case(tmp_path):
    run("leaks", *[SAMPLES[0]] * 3, "--junit", tmp_path / "report.xml")
    (case,) = ElementTree.parse(tmp_path / "report.xml").iter("testcase")
    assert list(case) == []


def test_check_gives_the_holding_path():
    budgets = ["--max-new", "Session=499", "--max-new", "Room=0", "--max-growth", "100kB"]
    new, growth = run_json("check", *SAMPLES[1:], *budgets, status=1)["violations"]
    assert (new["class"], new["actual"], growth["limit"]) == ("Session", 500, 100_000)
    assert "sessions" in new["path"]
    assert "sessions" in growth["path"]
    run("check", *SAMPLES[1:], "--max-new", "Session=500", "--max-growth", "5 MiB")


def test_check_counts_detached_dom(tmp_path):
    first, _, last = write_series(tmp_path, "<li>", type="native", detachedness=2)
    (violation,) = run_json("check", first, last, "--max-detached", 19, status=1)["violations"]
    assert (violation["actual"], "kept" in violation["path"]) == (20, True)
    run("check", last, first, "--max-detached", 0)


def test_check_warns_of_an_unknown_class():
    warning = run("check", *SAMPLES[1:], "--max-new", "Sesion=0").stderr
    assert "warning" in warning
    assert "Session" in warning
    strict = run("check", *SAMPLES[1:], "--max-new", "Sesion=0", "--strict", status=2).stderr
    assert strict.startswith(warning)
    run("check", *SAMPLES[1:], "--max-new", "Session=500", "--strict")


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", *SAMPLES[1:]],
        ["check", *SAMPLES[1:], "--max-new", "Session"],
        ["check", *SAMPLES[1:], "--max-growth", "lots"],
        ["check", *SAMPLES[1:], "--max-growth", "1", "--junit", SAMPLES[1]],
        ["leaks", *SAMPLES, "--ignore-file", "missing"],
        ["leaks", "missing", *SAMPLES],
    ],
)
def test_mistakes_exit_with_2(arguments):
    assert "error:" in run(*arguments, status=2).stderr
