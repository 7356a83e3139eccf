import gzip

import pytest

import gcwhy


def test_report_writes_one_file(cli, log, tmp_path):
    done = cli("report", log("parallel-leak"), "-o", tmp_path / "out.html")
    assert (done.returncode, done.stdout) == (0, "")
    assert "out.html" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["out.html"]
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "Memory leak" in page
    assert "Copyright (c) 2022 Leon Sorokin" in page
    assert str(log("parallel-leak").parent) not in page


def test_standard_input_in_chinese_with_secrets_redacted(cli, log, tmp_path):
    text = gzip.decompress(log("cms").read_bytes()).decode().replace("flags: ", "flags: -Ddb.password=hunter2 ")
    assert "hunter2" in text
    assert cli("report", "-", "--lang", "zh", "--from", "0.2s", stdin=text, cwd=tmp_path).returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "时间线" in page
    assert "hunter2" not in page


def test_a_file_is_replaced_only_when_asked_and_a_log_never(cli, log, tmp_path):
    out = tmp_path / "gc.log.gz"
    out.write_bytes(original := log("g1").read_bytes())
    for arguments, says in (([log("g1")], "--force"), ([out, "--force"], "one of the inputs")):
        done = cli("report", *arguments, "-o", out)
        assert (done.returncode, out.read_bytes()) == (2, original)
        assert says in done.stderr
    assert cli("report", log("g1"), "-o", out, "--force").returncode == 0
    assert out.read_bytes().startswith(b"<!doctype html>")


def test_bad_input_leaves_no_file(cli, tmp_path):
    done = cli("report", "-", stdin="no log here\n", cwd=tmp_path)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_report_beside_its_log_is_not_read_as_a_log(cli, log, tmp_path):
    (tmp_path / "gc.log.gz").write_bytes(log("cms").read_bytes())
    assert cli("report", ".", cwd=tmp_path).returncode == 0
    assert len(gcwhy.read(tmp_path)) == 1
    with pytest.raises(gcwhy.InputError, match="a page written by gcwhy"):
        gcwhy.read(tmp_path / "report.html")


@pytest.mark.parametrize(
    ("verb", "name", "text"),
    [("simulate", "Main.java", "class Main { public static void main(String[] a) {} }"), ("fleet", "gc.html", "x")],
)
def test_a_page_never_takes_the_place_of_an_input(cli, tmp_path, verb, name, text):
    (path := tmp_path / name).write_text(text)
    done = cli(verb, path, "--html", path, "--force")
    assert (done.returncode, path.read_text()) == (2, text)
    assert "one of the inputs" in done.stderr


def test_the_flags_that_it_ran_with_reach_the_page(cli, log, tmp_path):
    assert cli("report", log("g1"), "--was=-XX:MaxGCPauseMillis=77", cwd=tmp_path).returncode == 0
    assert "-XX:MaxGCPauseMillis=77" in (tmp_path / "report.html").read_text(encoding="utf-8")
