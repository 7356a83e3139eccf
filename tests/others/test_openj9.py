import gzip
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from others.openj9_writer import HALF, HEAP, M, Writer

import gcwhy
from gcwhy import Run
from gcwhy.reading import runs_in
from gcwhy.sources import Chunk

SECRETS = (
    "-Ddb.password=hunter2",
    "-Dsun.java.command=Main hunter2",
    "-Xdump:tool:exec=send --token hunter2",
    "-XX:OnOutOfMemoryError=send hunter2",
)


def gencon():
    log = Writer().header("-Xmx7g", *SECRETS).scavenge().scavenge(6).concurrent_mark().explicit().run_out_of_memory()
    return log.take()


def runs_of(text):
    return [Run.of(run) for run in runs_in([Chunk("gc.xml", text.encode())])]


def test_each_exclusive_block_is_one_pause():
    (run,) = runs_of(gencon() + "</verbosegc>\n")
    assert (run.setup.vm, run.dialect, run.collector, run.jdk, run.from_start) == (
        "openj9",
        "openj9",
        "gencon",
        None,
        True,
    )
    assert run.pauses.select("kind", "cause", "duration_s", "failure", "turned_full").rows() == [
        ("young", "Allocation Failure", 0.004, None, False),
        ("young", "Allocation Failure", 0.006, None, False),
        ("kickoff", None, 0.001, None, False),
        ("global", "Concurrent Mark", 0.02, None, False),
        ("full", "System.gc()", 0.05, None, False),
        ("full", "Allocation Failure", 0.9, "promotion", True),
    ]
    assert run.pauses["time"][0] == pytest.approx(1, abs=1e-3)
    assert run.wall_clock(0).replace(tzinfo=None) == datetime(2026, 3, 4, 5, 6, 7)
    assert run.heap["floor"].to_list() == [False, False, True, True, True]
    assert run.cycles["duration_s"].to_list() == [0.15]
    assert "trace" not in run.phases["name"].to_list()
    assert run.notices["kind"].to_list() == ["out-of-memory"]
    assert run.setup.heap_max_bytes == 7 << 30
    assert not run.unread


def test_the_empty_half_of_the_nursery_is_not_in_use():
    (run,) = runs_of(gencon())
    second = run.pauses.row(1, named=True)
    assert second["heap_before_bytes"] == HALF + M // 4
    assert second["heap_after_bytes"] == M + M // 2
    assert second["heap_capacity_bytes"] == HEAP - HALF
    assert second["promoted_bytes"] == M // 4
    assert (second["user_s"], second["workers"], second["tenuring_threshold"]) == (0.008, 4, 3)
    assert run.heap["allocated_bytes"][1] == HALF - M
    assert run.pauses["user_s"][-1] == 0.016


def test_balanced():
    (run,) = runs_of(Writer(policy="balanced").header().taxed("partial gc").taxed("global mark phase").take())
    assert run.collector == "balanced"
    assert run.pauses.select("kind", "cause", "eden_after_bytes", "promoted_bytes").rows() == [
        ("young", "Allocation Taxation", 0, None),
        ("global-mark", "Allocation Taxation", HALF, None),
    ]


def test_metronome_has_no_pause_figures():
    (run,) = runs_of(Writer(policy="metronome").header().explicit().take())
    assert run.summary.pauses is None


def test_a_header_alone_is_a_run_with_no_pauses():
    (run,) = runs_of(Writer().header().take())
    assert (run.setup.vm, run.summary.pauses.count) == ("openj9", 0)


@given(st.integers(0, len(gencon())))
def test_a_cut_at_any_byte_loses_only_the_cut_pause(cut):
    text = gencon()
    whole = runs_of(text)[0].pauses["duration_s"].to_list()
    ended = text[:cut].count("<exclusive-end")
    head = [each for run in runs_of(text[:cut]) for each in run.pauses["duration_s"]]
    tail = [each for run in runs_of(text[cut:]) for each in run.pauses["duration_s"]]
    assert head in (whole[:ended], whole[: max(ended - 1, 0)])
    assert tail in (whole[ended:], whole[ended + 1 :])


@pytest.mark.parametrize("repeats_header", [True, False])
def test_rotated_files_are_one_run_whatever_their_numbers(tmp_path, repeats_header):
    log = Writer().header()
    for name in ("002", "003", "lost", "001"):
        text = log.scavenge().scavenge().scavenge().take()
        if name != "lost":
            (tmp_path / f"verbosegc.{name}.log").write_text(text)
        if repeats_header:
            log.header()
    (run,) = gcwhy.read(tmp_path)
    assert [file[-7:-4] for file in run.files] == ["002", "003", "001"]
    assert run.pauses.height == 9
    assert [round(gap.end - gap.start) for gap in run.gaps] == [4]


def test_a_restart_is_a_new_run():
    later = Writer(datetime(2026, 3, 4, 5, 6, 30)).header().scavenge().take()
    assert [run.pauses.height for run in runs_of(gencon() + later)] == [6, 1]


def test_wrapped_and_packed(tmp_path):
    lines = (f"2026-03-04T05:06:07.123456789Z stderr F {line}\n" for line in gencon().splitlines())
    (tmp_path / "0.log.gz").write_bytes(gzip.compress("".join(lines).encode()))
    (run,) = gcwhy.read(tmp_path)
    assert run.pauses.drop("file").equals(runs_of(gencon())[0].pauses.drop("file"))


def test_arguments_reach_no_output(cli, tmp_path):
    (log := tmp_path / "verbosegc.log").write_text(gencon())
    (run,) = gcwhy.read(log)
    assert run.setup.flags == ("-Xmx7g", "-XX:OnOutOfMemoryError=<redacted>")
    assert "hunter2" not in repr(run.setup) + "".join(run.excerpt(str(log), 1, 1000))
    assert "<gc-start id=" in "".join(run.excerpt(str(log), 1, 1000))
    for verb in ("analyze", "fleet"):
        done = cli(verb, log, "--json")
        assert "gencon" in done.stdout
        assert "hunter2" not in done.stdout + done.stderr


def test_a_hotspot_pause_inside_markup_is_still_read():
    (run,) = runs_of('<pre class="log">[GC (Allocation Failure)  6656K->1536K(19456K), 0.0097500 secs]</pre>\n')
    assert (run.setup.vm, run.pauses.height) == ("hotspot", 1)


@pytest.mark.parametrize("marks", [True, False])
def test_stray_hotspot_lines_lose_no_pause(marks):
    log = Writer().scavenge()
    log.lines += [
        "[9.0s][info][gc] GC(70) Concurrent Mark Cycle 12.000ms",
        *(f"[9.0s][info][gc] GC(70) {space} regions: 7->0(4)" for space in ("Eden", "Survivor", "Old")),
    ]
    text = (log.concurrent_mark() if marks else log.explicit()).take()
    assert sum(run.pauses.height for run in runs_of(text)) == 2 + marks
