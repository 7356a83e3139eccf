"""Which finding leads, what it costs, and what is said of its course."""

from dataclasses import replace

import pytest
from findings.made_logs import (
    DAY,
    HOUR,
    QUICK,
    alarms,
    cms_remarks,
    full_pause,
    phases,
    read,
    recorded,
    service,
    young_pauses,
)

from gcwhy.findings import can_be_judged, verdict

CALM = (10, 0.02)


def test_symptoms_follow_their_root_cause():
    leak, *symptoms = recorded("leak-oom.jdk8-parallel").findings
    assert (leak.id, leak.severity, leak.symptoms) == ("leak", "critical", ("heap-too-small", "full-gc"))
    assert [symptom.caused_by for symptom in symptoms] == ["leak", "leak"]


def test_a_root_cause_costs_what_its_symptoms_cost_and_no_pause_twice():
    run = recorded("leak-oom.jdk8-parallel")
    leak, *symptoms = run.findings
    assert max(symptom.cost_s for symptom in symptoms) <= leak.cost_s <= run.summary.pauses.total_s


def test_one_very_long_call_leads_a_mild_leak(tmp_path):
    run = read(tmp_path, service(lambda time: 600 + 80 * time / DAY) + full_pause(7 * DAY, "System.gc()", 26, 1160))
    assert alarms(run) == ["explicit-gc", "leak"]


def test_swapping_leads_what_merely_adds_up(tmp_path):
    run = read(tmp_path, young_pauses([(0.06, 0.2, 0)] * 900 + [(3, 0.1, 0.6)], every=0.5))
    assert alarms(run) == ["swapping", "gc-overhead"]


def test_minutes_of_paging_are_not_put_down_to_a_cpu_limit(tmp_path):
    run = read(tmp_path, young_pauses([*QUICK, *[(120, 0.2, 1.6)] * 4, *[(20, 8, 0.3)] * 12], every=200))
    assert [(each.id, each.caused_by) for each in run.findings[:2]] == [
        ("swapping", None),
        ("cpu-starvation", "swapping"),
    ]


def test_one_stall_of_the_host_does_not_explain_all_long_pauses(tmp_path):
    run = read(tmp_path, young_pauses([*QUICK * 3, (3, 0.05, 0.01), *[(1.5, 6, 0)] * 20], every=100))
    long = next(finding for finding in run.findings if finding.id == "long-pauses")
    assert long.caused_by is None
    assert (long.summary.arguments["count"], long.summary.arguments["all"]) == (20, 21)


def test_trouble_that_a_load_step_began(tmp_path):
    (finding, *_) = read(tmp_path, phases((5 * HOUR, *CALM), (HOUR, 0.5, 0.1))).findings
    assert (finding.id, finding.ongoing) == ("gc-overhead", True)
    assert finding.start_s == pytest.approx(5 * HOUR, rel=0.02)
    assert "Allocation rose then, from 60.0 MB" in str(finding.course)
    assert str(finding.course).endswith("still going on when the log ends.")


def test_trouble_that_is_over(tmp_path):
    (finding, *_) = read(tmp_path, phases((2 * HOUR, *CALM), (100, 10, 3), (3 * HOUR, *CALM))).findings
    assert finding.ongoing is False
    assert "did not rise much then. It was last seen 2.03 h into the log." in str(finding.course)


def test_trouble_that_stopped_only_with_the_load(tmp_path):
    (finding, *_) = read(tmp_path, phases((HOUR, *CALM), (600, 2, 1.2), (9 * HOUR, 1500, 0.02))).findings
    assert "stopped only when the load did" in str(finding.course)


def test_a_damaged_log_is_not_healthy(tmp_path):
    lines = young_pauses(QUICK).splitlines(keepends=True)
    assert str(verdict(read(tmp_path, "".join(lines)))).startswith("Healthy")
    holed = read(tmp_path, "".join([*lines[:30], "\0" * 4096, *lines[50:]]))
    assert not can_be_judged(holed)
    assert "incomplete" in str(verdict(holed))


def test_a_fifth_of_the_time_in_pauses_is_never_healthy(tmp_path):
    run = read(tmp_path, young_pauses(QUICK[:8], every=0.1))
    assert (alarms(run), can_be_judged(run)) == ([], False)
    assert str(verdict(run)).startswith("Pauses take 20% of the time")


def test_the_dumps_taken_to_find_a_leak_do_not_lead_it(tmp_path):
    causes = ["Heap Inspection Initiated GC" if number in (30, 33, 36) else "Ergonomics" for number in range(40)]
    pauses = (
        full_pause(30 * n + 30, cause, 3 if "Heap" in cause else 0.1, 300 + 30 * n, before_mb=3000)
        for n, cause in enumerate(causes)
    )
    assert alarms(read(tmp_path, "".join(pauses)))[:2] == ["leak", "heap-dump"]


def test_a_slow_remark_does_not_explain_a_slow_initial_mark(tmp_path):
    marks = (
        f"{100 * number + 50}.000: [GC (CMS Initial Mark) [1 CMS-initial-mark: 6096K(196608K)] 40986K(255616K), "
        "2.2000000 secs] [Times: user=2.20 sys=0.00, real=2.20 secs]\n"
        for number in range(8)
    )
    remarks = cms_remarks(2.5).replace("user=2.54", "user=9.00").splitlines(keepends=True)
    run = read(tmp_path, "".join(line for pair in zip(marks, remarks, strict=True) for line in pair))
    run = replace(run, setup=replace(run.setup, cpus=4))
    assert [(each.id, each.caused_by) for each in run.findings[:2]] == [
        ("dominant-phase", None),
        ("single-threaded-gc", None),
    ]


def test_a_busy_collector_is_not_simply_called_healthy(tmp_path):
    assert str(verdict(read(tmp_path, young_pauses(QUICK, every=0.3)))).startswith(
        "No fault shows, though pauses take 6"
    )


def test_a_burst_in_a_quiet_log_is_not_taken_for_all_of_its_working_time(tmp_path):
    run = read(tmp_path, phases((2 * HOUR, 150, 0.05), (1, 0.01, 0.001), (2 * HOUR, 150, 0.05)))
    assert "idle" in [episode.kind for episode in run.summary.episodes]
    assert alarms(run) == []


def test_a_full_permanent_generation_is_not_put_down_to_the_heap(tmp_path):
    lines = (
        f"{5 * n}.000: [Full GC {5 * n}.000: [CMS (concurrent mode failure): 79000K->70000K(123008K), 1.0000000 secs] "
        "83000K->70000K(131264K), [CMS Perm : 65535K->60968K(65536K)], 1.0000000 secs]\n"
        for n in range(200, 220)
    )
    assert alarms(read(tmp_path, "".join(lines))) == ["metaspace"]


def test_a_log_that_ends_with_a_full_old_generation_is_not_healthy(tmp_path):
    run = read(tmp_path, service(lambda _: 600, days=0.05) + full_pause(4400, "Ergonomics", 0.4, 2800))
    assert alarms(run) == ["heap-too-small"]


def test_evidence_cites_the_line_with_the_duration_in_an_interrupted_record(tmp_path):
    text = (
        "100.000: [GC pause (G1 Evacuation Pause) (young)\n"
        "Desired survivor size 4194304 bytes, new threshold 15 (max 15)\n"
        ", 3.0000000 secs]\n"
        "   [Eden: 51.0M(51.0M)->0.0B(44.0M) Survivors: 0.0B->7168.0K Heap: 51.0M(1024.0M)->17.7M(1024.0M)]\n"
        " [Times: user=9.00 sys=0.01, real=3.00 secs]\n"
    )
    assert read(tmp_path, text).findings[0].evidence[0].line == 3
