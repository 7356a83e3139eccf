import gzip
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from others.openj9_writer import Writer
from rich.cells import cell_len
from rich.console import Console

import gcwhy
from gcwhy.messages import language
from gcwhy.render.screen.watch import panel
from gcwhy.render.screen.watch_plain import PlainWatch
from gcwhy.watch import Watch

DATA = Path(__file__).parent / "data"
LOGS = {path.name.partition(".")[0]: gzip.decompress(path.read_bytes()) for path in sorted(DATA.glob("*.gz"))}
LOGS["openj9"] = Writer().header().scavenge().concurrent_mark().scavenge().explicit().take().encode()
SHOWN = ("kind", "cause", "duration_s", "failure", "heap_after_bytes")
HEADER = "[0.004s][info][gc] Using Serial\n"


def pauses(first, count, millis=2):
    return "".join(
        f"[{n + 1}.000s][info][gc] GC({n}) Pause Young (Allocation Failure) 30M->10M(100M) {millis}.000ms\n"
        for n in range(first, first + count)
    )


def add(path, data):
    with path.open("ab") as file:
        file.write(data.encode() if isinstance(data, str) else data)


def told(updates, columns=SHOWN):
    return [row for update in updates for row in update.pauses.select(columns).rows()]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "gc.log").touch()
    return tmp_path / "gc.log"


@pytest.mark.parametrize("name", LOGS)
@settings(max_examples=6)
@given(shares=st.lists(st.floats(0, 1), min_size=8, max_size=8))
def test_cut_anywhere_each_pause_is_told_once_with_its_details(tmp_path_factory, name, shares):
    path, data, updates = tmp_path_factory.mktemp("watch") / "gc.log", LOGS[name], []
    path.touch()
    with Watch(path) as log:
        for cut in [*sorted(int(share * len(data)) for share in shares), len(data)]:
            add(path, data[path.stat().st_size : cut])
            updates += log.poll()
    (run,) = gcwhy.read(path)
    assert told(updates) == run.pauses.select(SHOWN).rows()
    assert updates[-1].totals.throughput == pytest.approx(run.summary.throughput, abs=1e-4)


@pytest.mark.parametrize(("name", "mark"), [("jdk8-g1", b"[Eden: "), ("jdk11-serial", b"Pause Young")])
def test_a_pause_waits_for_the_lines_that_complete_it(path, name, mark):
    data, updates = LOGS[name], []
    cuts = [start for start in range(len(data)) if data.startswith(mark, start)]
    with Watch(path) as log:
        for cut in [*cuts, len(data)]:
            add(path, data[path.stat().st_size : cut])
            updates += log.poll()
    (run,) = gcwhy.read(path)
    assert name == "jdk8-g1" or run.pauses["turned_full"].any()
    assert told(updates) == run.pauses.select(SHOWN).rows()


def test_a_full_pause_of_jdk_8_waits_for_its_exact_sizes(path):
    add(
        path,
        LOGS["jdk8-g1"]
        + b"2099-01-01T00:00:00.000+0000: 99.000: [Full GC (Allocation Failure)  31M->9M(32M), 0.0500000 secs]\n",
    )
    with Watch(path) as log:
        assert told(log.poll())[-1][0] != "full"
        add(path, "   [Eden: 0.0B(1024.0K)->0.0B(1024.0K) Survivors: 0.0B->0.0B Heap: 31.0M(32.0M)->9.5M(32.0M)]\n")
        assert told(log.poll(), ["kind", "heap_after_bytes"]) == [("full", 9.5 * 2**20)]


def test_rotation_and_truncation(path):
    add(path, HEADER + pauses(0, 5))
    with Watch(path) as log:
        updates = log.poll()
        add(path, pauses(5, 2))
        path.rename(path.with_suffix(".log.0"))
        add(path, pauses(7, 6))
        updates += log.poll()
        path.write_text(pauses(13, 1))
        updates += log.poll()
        assert not log.poll()
    assert told(updates, ["gc_id"]) == [(n,) for n in range(14)]
    assert (updates[-1].restarts, updates[-1].totals.count, updates[-1].totals.duration_s) == (0, 14, 14)


def test_a_restart_begins_new_totals(path):
    with Watch(path) as log:
        add(path, HEADER + pauses(0, 5))
        log.poll()
        add(path, pauses(5, 1) + HEADER + pauses(0, 2, millis=3))
        old, new = log.poll()
        assert (old.ended, old.totals.count, new.restarts, new.totals.count) == (True, 6, 1, 2)
        add(path, pauses(2, 1, millis=3))
        (new,) = log.poll()
        assert (new.restarts, new.totals.count, new.totals.max_s) == (1, 3, 0.003)


def test_the_window_is_bounded_and_the_totals_are_not(path):
    add(path, HEADER)
    with Watch(path, most_facts=100) as log:
        for first in range(0, 1000, 50):
            add(path, pauses(first, 50))
            (update,) = log.poll()
            assert update.run.pauses.height <= 150
            assert update.pauses["gc_id"].to_list() == list(range(first, first + 50))
    assert (update.totals.count, update.totals.duration_s, update.run.collector) == (1000, 1000, "serial")
    assert update.totals.throughput == pytest.approx(0.998)


def test_each_container_has_its_own_account(path):
    with Watch(path) as log:
        for pod, text in ("a", pauses(0, 2)), ("b", pauses(0, 3)), ("a", pauses(2, 2)):
            add(path, "".join(f"{pod}  | {line}\n" for line in text.splitlines()))
            log.poll()
        assert [(each.run.stream, each.totals.count) for each in log.latest] == [("b", 3), ("a", 4)]


def test_the_diary_lists_new_pauses_and_says_a_finding_once(path):
    add(path, HEADER + pauses(0, 50))
    plain = PlainWatch()
    with Watch(path) as log:
        first = plain.lines(log, log.poll(), 0)
        assert [line.split()[0] for line in first[:10]] == [f"{n}.998s" for n in range(40, 50)]
        assert first[10].startswith("So far: 50 pauses, 0 full")
        assert plain.lines(log, log.poll(), 100) == []
        add(path, pauses(50, 1) + "java.lang.OutOfMemoryError: Java heap space\n")
        assert [line.split()[0] for line in plain.lines(log, log.poll(), 101)] == ["50.998s", "CRITICAL:", "So"]
        add(path, pauses(51, 1))
        assert len(plain.lines(log, log.poll(), 110)) == 1


def test_plain_output_names_kinds_in_chinese(path):
    add(path, HEADER + pauses(0, 2))
    with Watch(path) as log, language("zh"):
        assert "Young GC" in PlainWatch().lines(log, log.poll(), 0)[0]


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("name", LOGS)
def test_the_panel_fits_80_by_24(path, name, code):
    add(path, LOGS[name])
    with Watch(path) as log, language(code):
        log.poll()
        lines = Console(width=80).render_lines(panel("gc.log", log.latest, "end", 80, 24), pad=False)
    text = ["".join(segment.text for segment in line) for line in lines]
    assert len(text) <= 24
    assert max(map(cell_len, text)) <= 80
    assert any(f" {log.latest[0].totals.count} " in line for line in text)
    assert text[-1] == "end"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_piped_it_appends_plain_lines_and_ends_quietly(path):
    add(path, HEADER + pauses(0, 1))
    command = [sys.executable, "-m", "gcwhy", "watch", str(path), "--interval", "0.05", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "2.00 ms" in process.stdout.readline()
            assert process.stdout.readline().startswith("So far: 1 pause,")
            add(path, pauses(1, 1, millis=7))
            assert process.stdout.readline().split()[:4] == ["1.993s", "young", "7.00", "ms"]
        finally:
            process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=30), process.returncode) == ("", "", 0)


def test_a_missing_log_is_an_error(cli, tmp_path):
    done = cli("watch", tmp_path / "none.log")
    assert (done.returncode, "none.log" in done.stderr) == (2, True)
