import subprocess
import sys

import pytest
from sources.forms import LOG, read, text_of

from gcwhy.errors import LimitError
from gcwhy.sources import limits, read_chunks


def numbered(content, **options):
    return [(line.number, line.text) for line in read(content, **options)[""]]


def test_a_clean_log_passes_untouched(tmp_path):
    (tmp_path / "gc.log").write_bytes(LOG)
    assert [chunk[:5] for chunk in read_chunks([tmp_path / "gc.log"])] == [
        (str(tmp_path / "gc.log"), LOG, "", None, None)
    ]


def test_a_clean_log_needs_no_library_for_wrappers_or_archives(tmp_path):
    (tmp_path / "gc.log").write_bytes(LOG + b"2026-03-04 05:06:07 | INFO | started\n")
    code = "import sys, gcwhy.sources as s; list(s.read_chunks(['gc.log'])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert not {"polars", "tarfile", "compression.zstd"} & set(modules)


def test_a_torn_last_line_has_no_line_end():
    assert text_of(b"one\r\ntw") == b"one\ntw"
    assert text_of(b"one\r\ntwo\r") == b"one\ntwo"
    assert text_of(b"one\ntw" + bytes(100)) == b"one\ntw"


def test_nothing_gives_no_chunk():
    assert read(b"") == read(bytes(10_000)) == read(b"\xff\xfe") == {}


@pytest.mark.parametrize("size", [1, 1 << 20])
@pytest.mark.parametrize("hole", [4, 5, 10_000])
def test_text_after_a_hole_starts_a_line_but_keeps_the_files_numbers(hole, size):
    content = b"one\ntor" + bytes(hole) + b"two\n" + bytes(hole) + b"three\nfour\n"
    expected = [(1, b"one\n"), (2, b"tor\x1a\n"), (2, b"two\n"), (3, b"three\n"), (4, b"four\n")]
    assert numbered(content, chunk_bytes=size) == expected


def test_a_hole_is_not_a_long_line(tmp_path):
    with (tmp_path / "gc.log").open("wb") as file:
        file.write(LOG)
        file.seek(100 << 20)
        file.write(LOG)
    *chunks, hole = read_chunks([tmp_path / "gc.log"])
    assert b"".join(chunk.data for chunk in chunks) == LOG * 2
    assert hole.line == LOG.count(b"\n") + 1


def test_the_encoding_does_not_depend_on_how_a_hole_is_read():
    content = b"x" + bytes(5000) + LOG.decode().encode("utf-16-le")
    assert read(content, chunk_bytes=13) == read(content)
    assert text_of(content) == b"x\x1a\n" + LOG


def test_a_stray_nul_does_not_tear_a_line():
    assert text_of(b"GC(0) Pause\0 Young\n") == b"GC(0) Pause Young\n"


@pytest.mark.parametrize("size", [1, 1 << 20])
@pytest.mark.parametrize("copies", [1, 5])
def test_utf16_appended_to_a_plain_file_and_the_reverse(copies, size):
    plain, wide = LOG * copies, (LOG * copies).decode().replace("\n", "\r\n").encode("utf-16")
    assert text_of(plain + wide, chunk_bytes=size) == plain * 2
    assert text_of(wide + plain, chunk_bytes=size) == plain * 2


def test_a_line_over_a_progress_bar_keeps_the_files_number():
    assert numbered(b"a\n[Stage 1]\rGC(0)\nb\n") == [(1, b"a\n"), (2, b"[Stage 1]\n"), (2, b"GC(0)\n"), (3, b"b\n")]


def test_gbk_stays_as_it_is():
    content = "--------启动服务 燒--------\n".encode("gbk") + LOG
    assert text_of(content) == content


def test_pasted_and_coloured_text():
    assert text_of("\x1b[1;31mGC(0)\x1b(B\x1b[m\u00a0Pause\u200b\x1b[K\n\ufeffnext\n") == b"GC(0) Pause\nnext\n"
    assert text_of("GC(0)\u00a0\u00a0Pause\n".encode("cp1252")) == b"GC(0)  Pause\n"
    assert text_of("à 䠠 你\n") == "à 䠠 你\n".encode()


@pytest.mark.parametrize("size", [100, 1 << 20])
def test_line_limit(monkeypatch, size):
    monkeypatch.setattr(limits, "LINE_BYTES", 10_000)
    assert len(text_of(b"a\n" + b"x" * 10_000 + b"\n", chunk_bytes=size)) == 10_003
    with pytest.raises(LimitError, match="has a line longer than"):
        read(b"x" * 10_001 + b"\n", chunk_bytes=size)
