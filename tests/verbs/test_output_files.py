"""Nothing that gcwhy writes harms a user's files, and a failure to write is an error like any other."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click.core
import pytest

import gcwhy
from gcwhy.cli import _run

LOG = Path(__file__).parents[2] / "examples" / "healthy-jdk11-g1.log"
posix = pytest.mark.skipif(os.name == "nt", reason="POSIX files")


@pytest.mark.parametrize(
    ("verb", "option", "name"), [("report", "-o", "gc.0"), ("export", "-o", "gc.jsonl"), ("fleet", "--html", "gc")]
)
def test_force_never_replaces_a_log_in_a_named_folder(cli, tmp_path, verb, option, name):
    (tmp_path / "pod").mkdir()
    log = Path(shutil.copy(LOG, tmp_path / "pod" / name))
    done = cli(verb, tmp_path, option, log, "--force")
    assert (done.returncode, log.read_bytes()) == (2, LOG.read_bytes())
    assert "one of the inputs" in done.stderr


def test_nor_does_the_api(tmp_path):
    log = shutil.copy(LOG, tmp_path / "gc.jsonl")
    with pytest.raises(gcwhy.UsageError, match="one of the inputs"):
        gcwhy.export(gcwhy.read(tmp_path), log, force=True)


def test_an_earlier_report_among_the_logs_can_be_replaced(cli, tmp_path):
    shutil.copy(LOG, tmp_path)
    (tmp_path / "report.html").write_text("<!DOCTYPE html><p>old")
    assert cli("report", tmp_path, "-o", tmp_path / "report.html", "--force").returncode == 0
    assert (tmp_path / "report.html").stat().st_size > 10_000


@posix
def test_force_keeps_a_files_mode_and_a_link_to_it(tmp_path):
    (tmp_path / "private.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to("private.csv")
    gcwhy.export(gcwhy.read(LOG), tmp_path / "link.csv", force=True)
    assert (tmp_path / "private.csv").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "private.csv").read_text().startswith("run,")


def test_a_page_is_not_written_under_another_formats_name(cli, tmp_path):
    done = cli("report", LOG, "-o", tmp_path / "report.md")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "--markdown" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["analyze"], ["analyze", "--json"], ["check"], ["explain", "--json"]])
def test_a_full_disk_under_standard_output_exits_2(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "gcwhy", *arguments, LOG]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@posix
@pytest.mark.parametrize("name", ["out.parquet", "out.csv", "out.jsonl"])
def test_a_file_that_does_not_fit_leaves_the_old_one(tmp_path, name):
    import resource

    (tmp_path / name).write_text("old")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "gcwhy", "export", LOG, "-o", tmp_path / name, "--force"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and "Cannot write" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_wildcards_are_expanded_on_windows(monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["gcwhy", str(LOG.with_name("healthy-jdk11*")), "--json"])
    assert _run() == 0
    assert LOG.name in capsys.readouterr().out
