import gzip
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.forms import LOG, STAMP

from gcwhy.errors import InputError
from gcwhy.sources import follow as module
from gcwhy.sources.follow import follow


@pytest.fixture(autouse=True, params=[True, False], ids=["kept open", "reopened"])
def keep_open(request, monkeypatch):
    if request.param and os.name == "nt":
        pytest.skip("an open file cannot be renamed")
    monkeypatch.setattr(module, "_KEEP_OPEN", request.param)


def append(path, content):
    with path.open("ab") as file:
        file.write(content)


def news(log):
    return b"".join(chunk.data for chunks in iter(log.poll, []) for chunk in chunks)


def test_only_new_whole_lines(tmp_path):
    append(path := tmp_path / "gc.log", b"")
    with follow(path) as log:
        assert log.poll() == []
        append(path, b"one\r\ntw")
        assert news(log) == b"one\n"
        append(path, b"o\r\n")
        [chunk] = log.poll()
        assert (chunk.data, chunk.lines.tolist()) == (b"two\n", [2])


def test_a_poll_is_bounded(tmp_path):
    append(path := tmp_path / "gc.log", bytes(100_000) + LOG * 50)
    with follow(path, max_bytes=1000) as log:
        polls = [chunk.data for chunks in iter(log.poll, []) for chunk in chunks]
    assert b"".join(polls) == LOG * 50 and max(map(len, polls)) < 1200


def test_wrapped_pieces_wait_for_their_end(tmp_path):
    append(path := tmp_path / "0.log", f"{STAMP} stdout P on\n".encode("utf-16"))
    with follow(path) as log:
        assert log.poll() == []
        append(path, f"{STAMP} stdout F e\n".encode("utf-16-le"))
        assert news(log) == b"one\n"


def test_the_old_file_is_followed_until_the_new_one_is_written(tmp_path):
    append(path := tmp_path / "gc.log", b"one\n")
    with follow(path) as log:
        assert news(log) == b"one\n"
        old = path.rename(tmp_path / "gc.log.1")
        assert news(log) == b""
        append(path, b"")
        assert news(log) == b""
        append(old, b"two\ntor")
        append(path, b"three\n")
        assert news(log) == b"two\ntor\nthree\n"


@pytest.mark.parametrize("after", [b"new\n", b"a longer line\n", bytes(8) + b"new\n"])
def test_truncation(tmp_path, after):
    append(tmp_path / "gc.log.1", b"one\ntwo\nof an earlier run\n")
    append(path := tmp_path / "gc.log", b"one\ntwo\n")
    with follow(path) as log:
        assert news(log) == b"one\ntwo\n"
        path.write_bytes(after)
        assert news(log) == after.lstrip(b"\0")


def test_what_cannot_be_followed(tmp_path):
    append(tmp_path / "gc.gz", gzip.compress(LOG))
    for path, words in [(tmp_path / "gc.gz", "not a plain"), (tmp_path, "not a plain"), (tmp_path / "x", "not exist")]:
        with pytest.raises(InputError, match=words):
            follow(path)


@settings(max_examples=60)
@given(st.sampled_from(["rename", "ring", "copytruncate"]), st.lists(st.sampled_from(["write", "rotate", "poll"])))
def test_every_line_comes_once_and_in_order(scheme, steps):
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder, "gc.log")
        live = Path(f"{base}.0.current") if scheme == "ring" else base
        append(live, written := b"start\n")
        with follow(base) as log:
            seen, piece = news(log), 0
            for tick, step in enumerate(steps, int(time.time()) + 1):
                if step == "poll":
                    seen += news(log)
                    continue
                if step == "rotate":
                    (shutil.copy2 if scheme == "copytruncate" else os.rename)(live, f"{base}.{piece}")
                    piece += 1
                    live = Path(f"{base}.{piece}.current") if scheme == "ring" else base
                    live.write_bytes(b"")
                append(live, line := b"line %d\n" % tick)
                os.utime(live, (tick, tick))
                written += line
            assert seen + news(log) == written


@pytest.mark.parametrize(
    ("release", "flags"),
    [
        (
            8,
            "-Xloggc:gc.log -XX:+PrintGCDetails "
            "-XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=4 -XX:GCLogFileSize=8K",
        ),
        (17, "-Xlog:gc*:file=gc.log::filecount=4,filesize=32K"),
    ],
)
def test_a_real_jvm_going_round_its_files(tmp_path, jdk, release, flags):
    loop = "for (int i = 0; i < 250; i++) { System.gc(); Thread.sleep(2); }"
    main = f"public static void main(String[] a) throws Exception {{ System.out.println(); System.in.read(); {loop} }}"
    (tmp_path / "Main.java").write_text(f"public class Main {{ {main} }}")
    subprocess.run([jdk(release) / "javac", "Main.java"], cwd=tmp_path, check=True)
    command = [jdk(release) / "java", "-XX:+UseSerialGC", "-Xmx16m", *flags.split(), "Main"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as jvm:
        jvm.stdout.readline()
        with follow(tmp_path / "gc.log") as log:
            jvm.stdin.close()
            seen = b""
            while jvm.poll() is None:
                seen += news(log)
                time.sleep(0.02)
            seen += news(log)
    assert seen.count(b"(System.gc())") == (250 if release == 8 else 500)
