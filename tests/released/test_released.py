"""What worked with the release still does. A later build may add names, keys and flags."""

import gzip
import inspect
import json
import os
import pickle
import pickletools
import pkgutil
import subprocess

import pytest

import heapsnap
from heapsnap import capture, cli
from release import (
    DATA,
    SERIES,
    TIMELINE,
    command_line,
    explorer,
    frozen,
    native_api,
    python_api,
    shape,
    stored,
)

FLAGS = frozen("flags")
PICKLES = pickle.loads(gzip.decompress(stored.PICKLES.read_bytes()))
_, INDEX_CONTENTS = PICKLES.pop("index")


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(DATA.parents[2])


@pytest.fixture
def main(capfd):
    def run(*arguments):
        try:
            status = cli.main(list(arguments))
        except SystemExit as exit:
            status = exit.code
        return status, *capfd.readouterr()

    return run


def cut_to(value, model):
    """`value` without the keys that `model` lacks."""
    if isinstance(value, dict) and isinstance(model, dict):
        return {key: cut_to(item, model[key]) for key, item in value.items() if key in model}
    if isinstance(value, list) and isinstance(model, list) and len(value) == len(model):
        return list(map(cut_to, value, model))
    return value


def assert_takes(function, released):
    """Any call that was valid still is, and gives each parameter the same value."""
    then = inspect.signature(eval(f"lambda {released}: 0")).parameters.values()
    now = inspect.signature(function).parameters
    for position, old in enumerate(then):
        assert old.name in now, f"{function} has lost {old}"
        new = now[old.name]
        assert old.default in (old.empty, new.default), f"{function} had {old}"
        if old.kind != old.KEYWORD_ONLY:
            assert (new.kind, list(now).index(old.name)) == (old.kind, position), function
    for new in (now[name] for name in now.keys() - {old.name for old in then}):
        is_optional = new.default is not new.empty or new.kind in (
            new.VAR_KEYWORD,
            new.VAR_POSITIONAL,
        )
        assert is_optional, f"{function} needs {new}"


def test_c_and_cpp_declarations():
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-Iinclude", "-w", "-fsyntax-only"]
    subprocess.run([*compiler, "-x", "c++", native_api.ASSERTIONS], check=True)


def test_python_names_and_parameters():
    for path, released in frozen("python-names").items():
        value = pkgutil.resolve_name(":".join(path.rsplit(".", 1)))
        if isinstance(released, str):
            assert_takes(value, released)
        elif released:
            assert released.keys() - python_api.members(value) == set(), path
            for name, parameters in released.items():
                if parameters is not None:
                    assert_takes(getattr(value, name), parameters)
    assert (cli.BAD_INPUT, cli.INTERRUPTED, cli.BROKEN_PIPE) == (2, 130, 141)


def test_the_package_has_its_names_and_modules():
    package = frozen("python-package")
    assert package["names"].keys() <= set(heapsnap.__all__)
    for name, module in package["names"].items():
        if "._" not in module:
            assert getattr(heapsnap, name) is pkgutil.resolve_name(f"{module}:{name}")
    assert python_api.reachable_modules(package["modules"]) == package["modules"]


def test_records_are_made_from_their_released_fields():
    for path, fields in frozen("python-records").items():
        record = pkgutil.resolve_name(path)(**dict.fromkeys(fields, 0))
        assert [getattr(record, field) for field in fields] == [0] * len(fields)


@pytest.mark.parametrize(("run", "released"), frozen("runs").items(), ids=frozen("runs"))
def test_statuses_and_keys(main, tmp_path, run, released):
    status, output, errors = main(*command_line.arguments(run, tmp_path))
    assert status == released[0], errors
    if released[1]:
        assert set(released[1].split()) - shape(json.loads(output)) == set()


@pytest.mark.parametrize("command", FLAGS)
def test_flags_and_their_abbreviations(main, command):
    """A start that only one released flag had still means that flag."""
    flags = FLAGS[command]
    # Neither form does any work.
    start, end = ([command], ["--help"]) if command == "capture" else ([command, "missing"], [])

    def outcomes(spelling, value):
        with_value = [] if value is None else [main(*start, spelling, value, *end)]
        return [main(*start, spelling, *end), *with_value]

    unknown = main(*start, "--nonesuch")
    assert unknown[0] == 2
    usage = main(command, "--help")[1]
    for flag, value in flags.items():
        assert flag in usage
        expected = outcomes(flag, value)
        for spelling in (flag[:length] for length in range(3, len(flag))):
            if sum(other.startswith(spelling) for other in flags) == 1:
                assert outcomes(spelling, value) == expected, spelling


@pytest.mark.parametrize(("name", "files"), [("series", SERIES), ("timeline", [TIMELINE])])
def test_the_explorers_routes_and_queries(name, files):
    with explorer.serving(files) as request:
        assert {route: list(request(route)[:2]) for route in explorer.ROUTES} == frozen("routes")
        for key, released in frozen("queries").items():
            about, query = json.loads(key)
            if about == name:
                assert set(released.split()) - shape(explorer.ask(request, query)) == set(), query


def test_a_stored_index_opens_whole():
    contents = stored.index_contents(heapsnap.load(stored.INDEX))
    assert cut_to(contents, INDEX_CONTENTS) == INDEX_CONTENTS


def test_a_stored_capture_record_opens():
    _, released = PICKLES["record"]
    assert cut_to(stored.plain(capture.read_record(stored.INDEX)), released) == released


def test_stored_fingerprints_still_match(main):
    status, output, _ = main("leaks", *SERIES, "--ignore-file", str(stored.IGNORE_FILE), "--json")
    assert (status, json.loads(output)["leaks"]) == (0, [])


@pytest.mark.parametrize("name", PICKLES)
def test_pickled_results_open_whole(name):
    pickled, released = PICKLES[name]
    result = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert cut_to(stored.plain(result), released) == released
    assert repr(result) and str(result)
    if isinstance(result, heapsnap.Table | heapsnap.Record):
        assert result._repr_html_()
    if isinstance(result, heapsnap.Table):
        assert len(result.to_pandas()) == len(result)


def is_lasting(module):
    return not (module.startswith("heapsnap._") and module.count(".") > 1)


def test_new_pickles_name_no_inner_package():
    """The layers' folders may change, and a pickle must outlive them."""
    texts = {value for _, value, _ in pickletools.genops(pickle.dumps(stored.results()))}
    modules = {text for text in texts if isinstance(text, str) and text.startswith("heapsnap.")}
    assert "heapsnap.classes" in modules
    assert [name for name in modules if not is_lasting(name)] == []


def test_every_kind_of_result_has_a_lasting_path():
    kinds = [*heapsnap.Record.__subclasses__(), heapsnap.Table]
    for kind in kinds:
        kinds += kind.__subclasses__()
    assert {heapsnap.Site, heapsnap.OwnerChange, heapsnap.Waste} < set(kinds)
    assert [kind for kind in kinds if not is_lasting(kind.__module__)] == []


@pytest.mark.parametrize("name", ["profile:FrameTime", "profile:GcPause", "record:format_cell"])
def test_names_that_a_module_only_passes_on(name):
    assert callable(pkgutil.resolve_name(f"heapsnap.{name}"))
