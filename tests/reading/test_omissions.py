"""What makes a log incomplete is on record, with its place and time."""

import gzip

import pytest
from reading.logs import TRUTH, run_of, text_of

from gcwhy import read

LINES = [f"[{n + 1}0.000s][info][gc] GC({n}) Pause Young (Allocation Failure) 9M->1M(30M) 0.0ms\n" for n in range(20)]


def omissions(run):
    return [(each.kind, each.place and each.place.line, each.start, each.end) for each in run.omissions]


def saved(tmp_path, content):
    (tmp_path / "gc.log").write_bytes(content if isinstance(content, bytes) else "".join(content).encode())
    (run,) = read(tmp_path, warn=lambda _: None)
    return run


def test_a_whole_log_has_none():
    assert not any(run_of(text_of(name)).omissions for name in TRUTH if name.endswith("-gc"))


@pytest.mark.parametrize("lost", [1, 10])
def test_missing_ids(lost):
    run = run_of("".join(LINES[:5] + LINES[5 + lost :]))
    assert omissions(run) == [("gap", 6, 50, 60 + 10 * lost)]
    assert len(run.gaps) == (lost > 1)


def test_a_window_keeps_those_that_touch_it():
    run = run_of("".join(LINES[:5] + LINES[6:]))
    assert [len(run.between(*span).omissions) for span in ((0, 50), (0, 55), (65, None), (70, None))] == [0, 1, 1, 0]


def test_a_hole(tmp_path):
    assert omissions(saved(tmp_path, [*LINES[:5], "\0" * 99, *LINES[5:]])) == [("hole", 6, 50, 60)]
    assert omissions(saved(tmp_path, [*LINES, "\0" * 99])) == [("hole", 21, 200, None)]
    assert omissions(saved(tmp_path, ["\0" * 99, *LINES[5:]])) == [("hole", 1, None, 60)]
    assert omissions(saved(tmp_path, ["\0" * 99, *LINES])) == []


def test_an_archive_that_is_cut_or_damaged(tmp_path):
    packed = gzip.compress("".join(LINES).encode())
    assert omissions(saved(tmp_path, packed[:-4])) == [("truncated", None, None, None)]
    (tmp_path / "gc.log.1.7z").write_bytes(b"7z\xbc\xaf\x27\x1c")
    assert omissions(saved(tmp_path, packed)) == [("damaged", None, None, None)]


@pytest.mark.parametrize(
    "text",
    [
        LINES[0] + "[11.000s][info][gc,start] GC(1) Pause Full (System.gc())\n",
        "10.000: [GC 9K->1K(30K), 0.0 secs]\n11.000: [Full GC (System.gc()) ",
    ],
)
def test_an_end_inside_a_pause(text):
    run = run_of(text)
    assert (omissions(run), run.omissions[0].pause_kind) == ([("unfinished", 2, 10, None)], "full")


def test_a_line_that_was_not_understood():
    assert omissions(run_of("".join([*LINES[:5], LINES[5][:-15] + "\n", *LINES[6:]]))) == [("unread", 6, 50, 70)]


def test_an_exit_before_anything_ran():
    run = run_of("[0.009s][info][gc] Using G1\n[0.135s][info][gc,heap,exit] Heap\n")
    assert [each.kind for each in run.omissions] == ["exited-at-once"]
