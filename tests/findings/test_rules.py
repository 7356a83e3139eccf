import random
import re
from pathlib import Path

import pytest
from findings.made_logs import (
    DAY,
    HOUR,
    QUICK,
    RECORDED,
    TROUBLES,
    K,
    alarms,
    full_pause,
    growing_pauses,
    read,
    recorded,
    service,
    young_pauses,
)
from hypothesis import given
from hypothesis import strategies as st

import gcwhy
from gcwhy.findings import Thresholds, diagnose, diagnosis, verdict
from gcwhy.findings.ranking import PRECEDENCE
from gcwhy.messages import LANGUAGES, catalogue, language
from gcwhy.units import M

IDS = set(PRECEDENCE)


def worded(run):
    for code in LANGUAGES:
        with language(code):
            for finding in run.findings:
                yield from (str(finding.title), str(finding.summary))
                yield from (str(item.text) for item in finding.evidence + finding.advice)


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name)
def test_a_recorded_fault_leads_and_a_healthy_log_is_quiet(path):
    (run,) = gcwhy.read(path)
    if path.name.startswith("healthy"):
        assert alarms(run) == []
        assert str(verdict(run)).startswith("Healthy")
    else:
        assert path.name.startswith(alarms(run)[0])
        assert run.findings[0].advice
        assert run.start <= run.findings[0].start_s + 0.01 <= run.findings[0].end_s + 0.02
    assert not re.search(r"\b(nan|inf|unknown)\b", " ".join(worded(run)))


@pytest.mark.parametrize("name", TROUBLES)
def test_each_trouble_leads(tmp_path, name):
    run = read(tmp_path, TROUBLES[name][1])
    assert alarms(run)[:1] == [name]
    assert not re.search(r"\b(nan|inf|unknown)\b", " ".join(worded(run)))


def test_the_order_of_the_rules_does_not_matter(monkeypatch):
    rng = random.Random(1)
    for path in RECORDED:
        (run,) = gcwhy.read(path)
        usual = diagnose(run, Thresholds())
        for name in ("RULES", "FALLBACKS"):
            rules = getattr(diagnosis, name)
            monkeypatch.setattr(diagnosis, name, rng.sample(rules, len(rules)))
        assert diagnose(run, Thresholds()) == usual, path.name


def test_full_collections_for_the_code_cache_are_not_blamed_on_the_heap(tmp_path):
    text = service(lambda _: 600, days=2, full_s=5).replace("Ergonomics", "CodeCache GC Threshold")
    assert alarms(read(tmp_path, text)) == ["code-cache"]


def test_the_verdict_and_the_figures_give_one_live_set():
    (run,) = gcwhy.read(Path(__file__).parents[2] / "examples" / "small-heap-jdk8-parallel.log")
    assert run.findings[0].summary.arguments["live"] == run.summary.live_bytes


@pytest.mark.parametrize("cause", ["System.gc()", "Heap Dump Initiated GC", "Heap Inspection Initiated GC"])
def test_one_requested_collection_is_only_a_note(tmp_path, cause):
    pair = (
        f"86400.000: [GC ({cause}) [PSYoungGen: 900000K->9000K(1048576K)] 1600000K->709000K(3145728K), 2.1 secs]\n"
        f"86402.101: [Full GC ({cause}) [PSYoungGen: 9000K->0K(1048576K)] [ParOldGen: 700000K->614400K(2097152K)] "
        "709000K->614400K(3145728K), [Metaspace: 60000K->60000K(1103872K)], 2.5 secs]\n"
    )
    run = read(tmp_path, service(lambda _: 600, days=1) + pair)
    assert [finding.severity for finding in run.findings] == ["info"]


@pytest.mark.parametrize(("period", "caller"), [(HOUR, "rmi"), (600, "application")])
@pytest.mark.parametrize("cause", ["System.gc()", None])
def test_scheduled_collections_are_known_by_their_beat(tmp_path, period, caller, cause):
    run = read(tmp_path, "".join(full_pause(n * (period + 2.5), cause, 2.5, 600) for n in range(1, 9)))
    assert alarms(run) == ["explicit-gc"]
    assert (run.findings[0].facts.caller, run.findings[0].facts.period_s) == (caller, pytest.approx(period, abs=3))


def test_sys_time_in_busy_parallel_work_is_not_swapping(tmp_path):
    assert alarms(read(tmp_path, young_pauses([*QUICK, *[(1.4, 1.8, 2.2)] * 5], every=100))) == ["long-pauses"]


def test_many_short_stalls_of_the_host(tmp_path):
    run = read(tmp_path, young_pauses([*QUICK, (0.09, 0.03, 0)] * 15))
    assert (run.findings[0].id, run.findings[0].summary.arguments["count"]) == ("blocked-gc-threads", 15)


def test_pauses_that_grow_with_their_survivors_are_no_mystery(tmp_path):
    assert "pause-growth" not in [finding.id for finding in read(tmp_path, growing_pauses(survivors=True)).findings]


def test_a_heap_with_no_room_is_not_healthy_however_short_its_pauses(tmp_path):
    text = "".join(full_pause(HOUR * n * n, "Ergonomics", 0.3, 2850) for n in range(1, 6))
    assert alarms(read(tmp_path, text)) == ["heap-too-small"]


def test_counts_agree_with_the_table(tmp_path):
    run = read(tmp_path, TROUBLES["full-gc"][1] + full_pause(2 * DAY, "System.gc()", 0.5, 600))
    figures = run.findings[0].summary.arguments
    assert (figures["count"] + 1, figures["all"]) == (run.summary.pauses.full_count,) * 2


def shown_in(line):
    """Every figure of a line, as bytes and as seconds."""
    for digits, unit in re.findall(r"(\d+(?:\.\d+)?) ?(K|M|G|ms|us|ns|words|)", line):
        yield float(digits) * {"K": K, "M": M, "G": K * M, "ms": 1e-3, "us": 1e-6, "ns": 1e-9, "words": 8, "": 1}[unit]


def test_evidence_cites_a_line_that_shows_its_figures(tmp_path):
    runs = [gcwhy.read(path, keep_text=True)[0] for path in RECORDED]
    runs += [read(tmp_path, text) for _, text in TROUBLES.values()]
    cited = [(run, each) for run in runs for finding in run.findings for each in finding.evidence if each.line]
    assert len(cited) > 50
    for run, evidence in cited:
        line = "".join(run.excerpt(evidence.file, evidence.line, evidence.line))
        for name in evidence.numbers.keys() - {"share", "count"}:
            assert pytest.approx(evidence.numbers[name], rel=0.03) in list(shown_in(line)), (evidence, line)


def test_running_out_of_direct_memory_is_not_blamed_on_the_heap(tmp_path):
    run = read(tmp_path, young_pauses(QUICK) + "java.lang.OutOfMemoryError: Direct buffer memory\n")
    assert "outside the heap" in str(run.findings[0].summary)


def test_thresholds_can_be_moved():
    run = recorded("premature-promotion.jdk21-serial")
    assert "premature-promotion" not in [finding.id for finding in diagnose(run, Thresholds(promoted_share=0.9))]


@given(low=st.floats(0, 1), width=st.floats(0, 1), name=st.sampled_from([path.name[:-7] for path in RECORDED]))
def test_any_window_can_be_judged(low, width, name):
    run = recorded(name)
    length = run.end - run.start
    part = run.between(run.start + low * length * 0.999, run.start + (low + width) * length)
    assert not re.search(r"\b(nan|inf)\b", " ".join(worded(part)))


def test_the_manual_lists_every_finding():
    manual = (Path(__file__).parents[2] / "docs" / "findings.md").read_text(encoding="utf-8")
    assert len(IDS) > 20
    assert catalogue("findings").keys() >= IDS
    assert [name for name in IDS if f"| `{name}` |" not in manual] == []
