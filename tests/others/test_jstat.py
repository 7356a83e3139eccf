import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gcwhy
from gcwhy import Run
from gcwhy.reading import runs_in
from gcwhy.reading.grammar import KEYS, graalvm, jstat, openj9, read_line
from gcwhy.reading.grammar.legacy import State
from gcwhy.sources import Chunk

DATA = Path(__file__).parent / "data"
G1 = (DATA / "jstat-jdk17-g1-gc.txt").read_text()


def runs_of(text):
    return [Run.of(run) for run in runs_in([Chunk("jstat.txt", text.encode())])]


def by_header(path):
    """The file as a person reads it: each row under its heading."""
    header, *lines = (line.split() for line in path.read_text().replace(",", ".").splitlines())
    rows = [dict(zip(header, line, strict=False)) for line in lines if line != header]
    return [{name: float(cell) for name, cell in row.items() if cell[0].isdigit()} for row in rows]


@pytest.mark.parametrize("path", sorted(DATA.glob("jstat-*")), ids=lambda path: path.stem)
def test_real_output_is_read_as_its_header_says(path):
    (run,) = gcwhy.read(path)
    rows = by_header(path)
    names = {"Timestamp": "time", "YGC": "young_count", "FGCT": "full_s", "CGC": "concurrent_count", "GCT": "total_s"}
    for heading, column in names.items():
        assert run.samples[column].to_list() == [row.get(heading) for row in rows]
    shares = [row["O"] / 100 if "O" in row else row["OU"] / row["OC"] for row in rows]
    assert run.samples["old_share"].to_list() == pytest.approx(shares)
    assert run.heap.height == len(rows) * ("OU" in rows[0])
    assert (run.dialect, run.prints_pauses, run.pauses.height, run.jdk_range) == ("jstat", False, 0, (None, None))


def test_totals_are_of_the_time_between_the_samples():
    (run,) = runs_of(G1)
    assert (run.start, run.end, run.counted_pauses) == (1.7, 5.1, (13, 2, 0.038))
    assert run.heap["after_bytes"][0] == round((2666.4 + 11264 + 8903.5) * 1024)
    assert run.between(2.1, 2.7).counted_pauses == (3, 0, 0.006)
    assert run.between(2.1, 2.2).counted_pauses is None


def test_analyze_gives_totals_and_no_percentiles(cli):
    (run,) = json.loads(cli("analyze", "-", "--json", stdin=G1).stdout)["runs"]
    assert [run["pauses"][name] for name in ("count", "total_s", "max_s", "p99_s")] == [13, 0.038, None, None]
    assert run["throughput"] == pytest.approx(1 - 0.038 / 3.4)
    assert run["allocated_bytes"] is None


def test_a_lone_sample_covers_the_whole_life():
    (run,) = runs_of("".join(G1.splitlines(keepends=True)[:2]))
    assert (run.duration_s, run.counted_pauses) == (1.7, (6, 1, 0.05))


def test_shenandoah_counters_are_not_pauses():
    assert gcwhy.read(DATA / "jstat-jdk25-shen-gc.txt")[0].counted_pauses is None


def test_causes():
    (run,) = gcwhy.read(DATA / "jstat-jdk17-g1-gccause.txt")
    assert run.samples["cause"][:2].to_list() == ["System.gc()", "G1 Evacuation Pause"]
    row = "  0.00 100.00  4.04  30.57  56.70  55.41  7  0.079  {}  0.000  0.079 {:20} {:20}\n"
    text = row.format(0, "GCLocker Initiated GC", "Allocation Failure") + row.format(2, "CMS Final Remark", "No GC")
    (run,) = runs_of(text)
    assert run.samples["cause"].to_list() == ["GCLocker Initiated GC", "CMS Final Remark"]
    assert run.counted_pauses.full_count is None


@pytest.mark.parametrize(
    "pasted",
    [
        lambda text: re.sub(" +", " ", text),
        lambda text: re.sub(" +", "\t", text),
        lambda text: re.sub("(?m)^Timestamp.*\n", "", text),
        lambda text: re.sub("(?m)^(?=.)", "2026-03-04 05:06:07 ", text),
        # So many other shapes that only lines with one of the grammar's keys are looked at.
        lambda text: text + "".join(f"worker {'x' * (n % 50)} {'y' * (n // 50)}\n" for n in range(2000)),
    ],
)
def test_as_pasted(pasted):
    assert runs_of(pasted(G1))[0].counted_pauses == (13, 2, 0.038)


def test_jdk_7_with_timestamps():
    header = "Timestamp  S0  S1  E  O  P  YGC  YGCT  FGC  FGCT  GCT\n"
    (run,) = runs_of(
        header
        + "10.0 0.00 9.00 5.00 40.00 99.00 4 0.100 1 0.200 0.300\n"
        + "20.0 0.00 9.00 5.00 50.00 99.00 9 0.200 1 0.200 0.400\n"
    )
    assert (run.duration_s, run.counted_pauses, run.samples["old_share"].to_list()) == (10, (5, 0, 0.1), [0.4, 0.5])


def test_counters_that_fall_start_a_new_run():
    text = (DATA / "jstat-jdk8-cms-gccause.txt").read_text()
    assert [run.counted_pauses.count for run in runs_of(text + text)] == [15, 15]


@given(st.integers(G1.index("\n", 600), len(G1)))
def test_a_torn_last_row_changes_no_total(cut):
    (whole,), runs = runs_of(G1), runs_of(G1[:cut])
    totals = [row for run in runs for row in run.samples.select("time", "young_count", "total_s").rows()]
    assert len(runs) == 1
    assert len(totals) >= len(re.findall(r"\d\n", G1[:cut]))
    assert totals == whole.samples.select("time", "young_count", "total_s").rows()[: len(totals)]


def test_beside_a_hotspot_log(tmp_path):
    shutil.copy(DATA / "jstat-jdk17-g1-gc.txt", tmp_path)
    (tmp_path / "gc.log").write_text("[5.2s][info][gc] GC(60) Pause Young (Allocation Failure) 9M->2M(19M) 3.100ms\n")
    assert sorted(run.dialect for run in gcwhy.read(tmp_path)) == ["jstat", "unified"]


def test_other_tables_of_numbers_are_not_jstat():
    assert not runs_of("0.10 0.20 0.30 0.40 0.50 0.60 0.70 0.80 0.90 1.00 1.10\n 1 0 0 812 44 9 0 0 1 2 3\n")


@pytest.mark.parametrize("rule", [*openj9.RULES, *graalvm.RULES, *jstat.RULES], ids=lambda rule: rule.sample[:30])
def test_the_grammar_gives_each_sample_to_its_own_rule(rule):
    facts, _ = read_line(rule.sample, State())
    assert facts
    assert facts == rule.read(rule.sample, 0)
    assert any(re.sub(r"\d", "0", key) in re.sub(r"\d", "0", rule.sample) for key in KEYS)
