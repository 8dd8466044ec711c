"""`heapsnap export`, and tables as files."""

import csv

import pyarrow.parquet
import pytest

import heapsnap
from heapsnap._tables import export
from support.command import run, run_json
from support.heaps import Heap

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"]
NAMES = [*FORMULAS, 'a;=1,"b"\nc']


@pytest.fixture
def file(tmp_path):
    heap = Heap()
    holder = heap.add_global()
    for name in NAMES:
        heap.member(holder, name, name, 16)
    return heap.write(tmp_path / "app.heapsnapshot")


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_parquet_keeps_text_as_it_is(file, tmp_path):
    files = run_json("export", file, tmp_path / "out")["files"]
    tables = {each["table"]: pyarrow.parquet.read_table(each["file"]) for each in files}
    assert tables["nodes"]["name"].to_pylist() == ["", "global", *NAMES]
    assert tables["nodes"]["retained_size"].to_pylist() == [128, 128] + [16] * 8
    assert tables["edges"]["edge"].to_pylist() == ["global", *NAMES]
    assert sum(tables["summary"]["count"].to_pylist()) == len(NAMES)


def test_no_csv_cell_is_a_formula(file, tmp_path):
    run("export", file, tmp_path, "--format", "csv")
    expected = {*(f"'{name}" for name in FORMULAS), NAMES[-1]}
    for table, column in [("nodes", "name"), ("edges", "edge"), ("summary", "name")]:
        assert expected <= {row[column] for row in read_csv(tmp_path / f"{table}.csv")}


def test_batches_lose_no_row(file, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "BATCH_ROWS", 4)
    edges = heapsnap.load(file).edges
    edges.to_parquet(tmp_path / "e.parquet")
    edges.to_csv(tmp_path / "e.csv")
    assert pyarrow.parquet.read_table(tmp_path / "e.parquet")["edge"].to_pylist()[1:] == NAMES
    assert [int(row["target_index"]) for row in read_csv(tmp_path / "e.csv")] == [*range(1, 10)]


def test_one_table_goes_to_one_file_but_never_over_the_input(file, tmp_path):
    run("export", file, tmp_path / "classes.csv", "--table", "summary")
    assert len(read_csv(tmp_path / "classes.csv")) == len(NAMES)
    disguised = file.rename(tmp_path / "nodes.csv")
    assert "is an input" in run("export", disguised, tmp_path, "--format", "csv", status=2).stderr


def test_a_failure_leaves_no_table(file, tmp_path):
    (tmp_path / "out" / "summary.csv").mkdir(parents=True)
    run("export", file, tmp_path / "out", "--format", "csv", status=2)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["summary.csv"]
