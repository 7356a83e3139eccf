import gzip
import io
import os
import random
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest
from sources.forms import LOG, PACKS, by_stream, read, tarred, text_of, zipped

from gcwhy.errors import InputError, LimitError
from gcwhy.sources import group_logs, limits, read_chunks

NOISE = random.Random(0).randbytes(20_000)
HEAP_DUMP = b"JAVA PROFILE 1.0.2\0" + LOG
posix = pytest.mark.skipif(os.name == "nt", reason="needs FIFOs and symbolic links")


def files_in(paths, root, warnings=None):
    chunks = read_chunks(paths, warn=pytest.fail if warnings is None else warnings.append)
    return [os.path.relpath(file, root).replace(os.sep, "/") for file, _ in by_stream(chunks)]


@pytest.mark.parametrize("pack", PACKS)
def test_a_log_of_several_blocks(pack):
    log = LOG * 1500
    assert text_of(PACKS[pack](log), chunk_bytes=100_000) == log


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_members_are_named_and_those_that_are_not_text_passed_over(method, piped):
    inner = gzip.compress(tarred({"./a/gc.log": LOG, "core": NOISE, "gc.log.1.gz": gzip.compress(LOG)}))
    members = {"dir/": b"", "dump": HEAP_DUMP, "x.jar": zipped({"a.txt": LOG}), "in.tgz": inner, "日志.log": LOG}
    assert list(read(zipped(members, method, piped=piped))) == ["in.tgz/a/gc.log", "in.tgz/gc.log.1.gz", "日志.log"]


def test_files_joined_with_cat():
    assert text_of(gzip.compress(LOG) + PACKS["bz2"](LOG) + bytes(10) + LOG) == LOG * 3
    assert list(read(tarred({"a": LOG}) + tarred({"a": LOG}))) == ["a", "a (2)"]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("tar"), reason="needs GNU tar")
@pytest.mark.parametrize("options", ["--format=gnu -S", "--format=pax -S", "--format=v7"])
def test_a_hole_as_gnu_tar_stores_it(tmp_path, options):
    with (tmp_path / "gc.log").open("wb") as file:
        file.write(LOG)
        file.seek(1 << 20)
        file.write(LOG)
    content = subprocess.check_output(["tar", "c", *options.split(), "gc.log"], cwd=tmp_path)
    assert text_of(content) == LOG * 2


def test_a_64_bit_size_that_reads_as_pk():
    log = b"x" * (int.from_bytes(b"PK", "little") - 1) + b"\n"
    assert text_of(zipped({"a": log, "b": LOG}, piped=True, zip64=True)) == log + LOG


def test_a_cut_archive_keeps_its_first_members_and_is_reported_once():
    content, warnings = gzip.compress(tarred({"a": LOG, "b": NOISE.hex("\n", 20).encode()})), []
    streams = read(content[: len(content) // 2], warnings)
    assert list(streams) == ["a", "b"] and len(streams["b"]) > 400
    assert [str(warning).split(" ", 1)[1] for warning in warnings] == ["is cut short, so only its first part was read."]


@pytest.mark.parametrize(("pack", "at"), [("gz", -6), ("zip-stored", 100), ("tar.gz", -6)])
def test_a_wrong_checksum_is_reported(pack, at):
    content = bytearray(gzip.compress(tarred({"a": LOG})) if pack == "tar.gz" else PACKS[pack](LOG))
    content[at] ^= 1
    read(bytes(content), warnings := [])
    assert [warning.key for warning in warnings] == ["sources.damaged"]


def test_without_a_listener_a_cut_is_a_python_warning(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(LOG)[:-20])
    with pytest.warns(UserWarning, match="cut short"):
        list(read_chunks([tmp_path / "a.gz"]))


def locked():
    content = bytearray(zipped({"gc.log": LOG}))
    content[6] |= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "words"),
    [(locked(), "needs a password"), (b"7z\xbc\xaf\x27\x1c" + NOISE, "packed with 7z"), (HEAP_DUMP, "is a heap dump")],
    ids=["password", "7z", "heap dump"],
)
def test_what_cannot_be_read_is_refused_alone_and_reported_among_others(tmp_path, content, words):
    (tmp_path / "a").write_bytes(content)
    (tmp_path / "b").write_bytes(LOG)
    with pytest.raises(InputError, match=words):
        list(read_chunks([tmp_path / "a"]))
    assert files_in([tmp_path / "a", tmp_path / "b"], tmp_path, warnings := []) == ["b"]
    assert words in str(warnings[0])


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    (tmp_path / "a").write_bytes(LOG)
    for missing in (tmp_path / "b", tmp_path / "a" / "b", ""):
        with pytest.raises(InputError, match=r"does not exist\.$"):
            next(read_chunks([tmp_path / "a", missing]))


def test_nesting_limit():
    content = LOG
    for _ in range(limits.NESTING):
        content = gzip.compress(content)
    assert text_of(content) == LOG
    with pytest.raises(LimitError, match="layers deep"):
        read(zipped({"a": content}))


@pytest.mark.parametrize("pack", ["gz", "bz2", "xz", "zstd", "zip", "zip-piped"])
def test_expansion_limit(monkeypatch, pack):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 1 << 20)
    assert text_of(PACKS[pack](bytes(1_000_000) + LOG)) == LOG
    with pytest.raises(LimitError, match="unpacks to more than"):
        read(PACKS[pack](bytes(8 << 20)))


@pytest.mark.parametrize("content", [b"\n" * 200_000, gzip.compress(b"") * 2000], ids=["lines", "frames"])
def test_what_is_empty_counts_towards_the_expansion_limit(monkeypatch, content):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 1 << 20)
    with pytest.raises(LimitError, match="unpacks to more than"):
        read(gzip.compress(content))


def test_member_limit(monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 3)
    with pytest.raises(LimitError, match="more than 3 files"):
        read(tarred({"a": LOG, "b": zipped({"c": LOG, "d": LOG})}))


@posix
def test_a_folder(tmp_path):
    (tmp_path / "b").mkdir()
    for name, content in {"c.log": LOG, "b/gc.gz": gzip.compress(LOG), "a.log": LOG, "core": NOISE}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "app.jar").write_bytes(zipped({"a.txt": LOG}))
    (tmp_path / "java.hprof.gz").write_bytes(gzip.compress(HEAP_DUMP))
    (tmp_path / "b/loop").symlink_to(tmp_path)
    (tmp_path / "b/self").symlink_to("self")
    (tmp_path / "b/broken").symlink_to("nowhere")
    (tmp_path / "link.log").symlink_to("a.log")
    os.mkfifo(tmp_path / "fifo")
    assert files_in([tmp_path, tmp_path / "a.log"], tmp_path) == ["a.log", "b/gc.gz", "c.log"]


@posix
def test_a_fifo_named_directly(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    threading.Thread(target=fifo.write_bytes, args=[gzip.compress(LOG)], daemon=True).start()
    assert [chunk.data for chunk in read_chunks([fifo])] == [LOG]


@pytest.mark.parametrize(("pack", "name"), [("gz", "-"), ("zip", "-/gc.log"), ("tar", "-/gc.log")])
def test_standard_input(monkeypatch, pack, name):
    content, calls = PACKS[pack](LOG), []
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    chunks = read_chunks(["-"], progress=lambda *call: calls.append(call))
    assert [chunk[:2] for chunk in chunks] == [(name, LOG)]
    assert calls[-1] == (len(content), None)


def test_progress_rises_to_the_size_on_disk(tmp_path):
    (tmp_path / "a").write_bytes(LOG * 20)
    (tmp_path / "b").write_bytes(NOISE)
    calls = []
    list(read_chunks([tmp_path], chunk_bytes=5000, progress=lambda *call: calls.append(call)))
    total = len(LOG) * 20 + len(NOISE)
    assert calls == sorted(calls) and len(set(calls)) > 4 and calls[-1] == (total, total)


def test_rotated_pieces_are_grouped(tmp_path):
    logs = {
        "a/gc.log": ["a/gc.log", "a/gc.log-20260304", "a/gc.log.0", "a/gc.log.01.1.gz", "a/gc.log.2026-03-05"],
        "b/0.log": ["b/0.log", "b/0.log.20260304-050607.gz"],
        "b/gc.log": ["b/gc.log.3", "b/gc.log.4"],
        "gc-10.0.0.1.log": ["gc-10.0.0.1.log"],
        "gc-10.0.0.2.log": ["gc-10.0.0.2.log"],
        "gc.log.12345": ["gc.log.12345"],
        "node.1": ["node.1"],
        "node.2": ["node.2"],
        "shop": ["shop.0", "shop.1.current"],
        "verbosegc.log": ["verbosegc.001.log", "verbosegc.002.log"],
    }
    for name in (name for names in logs.values() for name in names):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(LOG)
    (tmp_path / "java.hprof").write_bytes(HEAP_DUMP)
    assert group_logs(tmp_path / "node.1") == {"node.1": [tmp_path / "node.1"]}
    assert group_logs(tmp_path) == {log: [tmp_path / name for name in names] for log, names in logs.items()}
