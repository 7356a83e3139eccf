import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from findings.made_logs import DAY, HOUR, QUICK, RECORDED, TROUBLES, alarms, read, recorded, service, young_pauses
from hypothesis import given, settings
from hypothesis import strategies as st

import gcwhy
from gcwhy.analysis import floor_trend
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


def test_symptoms_follow_their_root_cause():
    leak, *symptoms = recorded("leak-oom.jdk8-parallel").findings
    assert (leak.id, leak.severity, leak.symptoms) == ("leak", "critical", ("heap-too-small", "full-gc"))
    assert [symptom.caused_by for symptom in symptoms] == ["leak", "leak"]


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
    assert not {"full-gc", "heap-too-small"} & set(alarms(read(tmp_path, text)))


def test_a_leak_has_its_true_rate():
    # The workload kept 2% of 500 MB a second.
    assert floor_trend(recorded("leak-early.jdk17-g1")).bytes_per_s == pytest.approx(10 * M, rel=0.15)


def test_a_slow_leak_in_a_week_has_its_rate_and_its_end(tmp_path):
    run = read(tmp_path, service(lambda time: 600 + 80 * time / DAY))
    assert alarms(run) == ["leak"]
    assert floor_trend(run).bytes_per_s * DAY == pytest.approx(80 * M, rel=0.15)
    assert run.findings[0].summary.arguments["left"] == pytest.approx((2048 - 1160) / 80 * DAY, rel=0.25)


def test_a_leak_that_begins_midway(tmp_path):
    assert alarms(read(tmp_path, service(lambda time: 600 + 250 * max(time / DAY - 4, 0))))[:1] == ["leak"]


@pytest.mark.parametrize(
    "live",
    [
        lambda time: 600,
        lambda time: 1200 - 1000 * 0.5 ** (time / (8 * HOUR)),
        lambda time: min(200 + 500 * time / DAY, 1200),
        lambda time: 500 if time < 3.5 * DAY else 1100,
        lambda time: 500 + 600 * (time % DAY) / DAY,
    ],
    ids=["flat", "warm-up", "cache that fills", "step", "daily sawtooth"],
)
def test_a_week_that_only_looks_like_a_leak(tmp_path, live):
    assert alarms(read(tmp_path, service(live))) == []


@settings(max_examples=8)
@given(seed=st.integers(0, 999), live=st.integers(100, 1400), days=st.floats(0.5, 4))
def test_a_steady_service_never_raises_an_alarm(tmp_path_factory, seed, live, days):
    assert alarms(read(tmp_path_factory.mktemp("log"), service(lambda _: live, days=days, seed=seed))) == []


def test_a_leak_shows_beneath_a_nightly_job(tmp_path):
    run = read(tmp_path, service(lambda time: 300 + 60 * time / DAY + 500 * (time % DAY < 5 * HOUR)))
    assert alarms(run) == ["leak"]


def test_three_troughs_between_busy_days_are_too_few_to_call_a_leak(tmp_path):
    def live(time):
        quiet = time % DAY >= 18 * HOUR
        return 400 + 120 * time / DAY + (0 if quiet else 80) + 600 * (time % DAY < 4 * HOUR)

    assert alarms(read(tmp_path, service(live, days=3))) == []


def test_a_heap_that_filled_and_was_relieved_says_so(tmp_path):
    filling = (min(60 + 20 * number, 900) for number in range(50))
    lines = [
        f"{10 + n}.000: [Full GC {live + 90}000K->{live}000K(1000000K), 0.5 secs]" for n, live in enumerate(filling)
    ]
    lines += [f"{HOUR * n}.000: [GC 90000K->20000K(1000000K), 0.01 secs]" for n in range(1, 12)]
    run = read(tmp_path, "\n".join(lines) + "\n")
    assert run.summary.live_bytes == 20_000 * 1024
    assert "Later it fell to 19.5 MB" in str(run.findings[0].summary)


def test_the_verdict_and_the_figures_give_one_live_set():
    (run,) = gcwhy.read(Path(__file__).parents[2] / "examples" / "small-heap-jdk8-parallel.log")
    assert run.findings[0].summary.arguments["live"] == run.summary.live_bytes


def test_minutes_of_paging_are_not_put_down_to_a_cpu_limit(tmp_path):
    run = read(tmp_path, young_pauses([*QUICK, *[(120, 0.2, 1.6)] * 4, *[(20, 8, 0.3)] * 12], every=200))
    assert [(finding.id, finding.caused_by) for finding in run.findings[:2]] == [
        ("swapping", None),
        ("cpu-starvation", "swapping"),
    ]


@pytest.mark.parametrize("cause", ["System.gc()", "Heap Dump Initiated GC", "Heap Inspection Initiated GC"])
def test_one_requested_collection_is_only_a_note(tmp_path, cause):
    pair = (
        f"86400.000: [GC ({cause}) [PSYoungGen: 900000K->9000K(1048576K)] 1600000K->709000K(3145728K), 2.1 secs]\n"
        f"86402.101: [Full GC ({cause}) [PSYoungGen: 9000K->0K(1048576K)] [ParOldGen: 700000K->614400K(2097152K)] "
        "709000K->614400K(3145728K), [Metaspace: 60000K->60000K(1103872K)], 2.5 secs]\n"
    )
    run = read(tmp_path, service(lambda _: 600, days=1) + pair)
    assert [finding.severity for finding in run.findings] == ["info"]


def test_a_log_with_no_old_collection_is_too_short_to_tell(tmp_path):
    run = read(tmp_path, service(lambda _: 100, days=0.15))
    assert [finding.id for finding in run.findings] == ["leak-undecided"]


def test_hourly_collections_are_put_down_to_rmi(tmp_path):
    advice = read(tmp_path, TROUBLES["explicit-gc"][1]).findings[0].advice[0]
    assert advice.flags[0].startswith("-Dsun.rmi.dgc.client.gcInterval=")


def test_larger_regions_are_only_advised_where_many_remain():
    small = recorded("humongous-allocation.jdk25-g1")
    large = replace(small, setup=replace(small.setup, heap_max_bytes=2048 * M))
    assert small.findings[0].advice[0].flags[1] == "-Xmx384m"
    assert large.findings[0].advice[0].flags == ("-XX:G1HeapRegionSize=8m",)


def test_running_out_of_direct_memory_is_not_blamed_on_the_heap(tmp_path):
    run = read(tmp_path, young_pauses(QUICK) + "java.lang.OutOfMemoryError: Direct buffer memory\n")
    assert "outside the heap" in str(run.findings[0].summary)
    assert not any(advice.flags for advice in run.findings[0].advice)


def test_another_vm_gets_no_hotspot_flags():
    run = recorded("explicit-gc.jdk8-parallel")
    other = replace(run, dialect="openj9")
    assert alarms(other) == ["explicit-gc"]
    assert not [flag for finding in other.findings for advice in finding.advice for flag in advice.flags]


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
