from pathlib import Path

import polars as pl
import pytest

import gcwhy

LOG = Path(__file__).parent.parent / "examples" / "healthy-jdk11-g1.log"


@pytest.mark.parametrize(
    ("ending", "load"), [("parquet", pl.read_parquet), ("csv", pl.read_csv), ("jsonl", pl.read_ndjson)]
)
def test_each_format_reads_back(cli, tmp_path, ending, load):
    assert cli("export", LOG, "-o", tmp_path / f"a.{ending}").returncode == 0
    columns = ["duration_s", "kind", "heap_after_bytes", "line"]
    assert load(tmp_path / f"a.{ending}").select(columns).rows() == gcwhy.read(LOG)[0].pauses.select(columns).rows()


def test_no_cell_is_a_formula(tmp_path):
    (tmp_path / "gc.log").write_text("GC(0) Pause Young (=1+2) 1M->2M(9M) 1.0ms\n")
    gcwhy.export(gcwhy.read(tmp_path / "gc.log"), tmp_path / "a.csv")
    assert pl.read_csv(tmp_path / "a.csv").select("cause", "freed_bytes").rows() == [("'=1+2", -(1 << 20))]


@pytest.mark.parametrize("arguments", [["kept.csv"], ["a.xlsx"], ["no/folder/a.csv"], ["a.csv", "--table", "x"]])
def test_a_refused_export_leaves_the_folder_as_it_was(cli, tmp_path, arguments):
    (tmp_path / "kept.csv").write_text("mine")
    done = cli("export", LOG, "-o", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.csv", "mine")]


def test_not_even_force_replaces_the_input(cli, tmp_path):
    (tmp_path / "gc.jsonl").write_bytes(LOG.read_bytes())
    assert cli("export", "gc.jsonl", "-o", "gc.jsonl", "--force", cwd=tmp_path).returncode == 2
    assert (tmp_path / "gc.jsonl").read_bytes() == LOG.read_bytes()
