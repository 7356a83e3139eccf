from itertools import pairwise

import pytest
from findings.made_logs import HOUR, RECORDED, phases, read

import gcwhy

CALM, BUSY, ASLEEP, THRASHING = (10, 0.02), (2, 0.02), (1500, 0.02), (2, 1.6)


def kinds(run):
    return [episode.kind for episode in run.summary.episodes]


def test_a_day_in_its_episodes(tmp_path):
    run = read(
        tmp_path, phases((3 * HOUR, *CALM), (HOUR, *BUSY), (300, *THRASHING), (2 * HOUR, *CALM), (4 * HOUR, *ASLEEP))
    )
    assert kinds(run) == ["start-up", "steady", "load-step", "incident", "steady", "idle"]
    _, _, step, incident, _, idle = run.summary.episodes
    assert (step.start_s, idle.start_s) == pytest.approx((3 * HOUR, 6 * HOUR + 300), abs=0.03 * run.duration_s)
    assert (incident.start_s, incident.end_s) == pytest.approx((4 * HOUR, 4 * HOUR + 300), abs=5)
    assert (incident.throughput, incident.max_pause_s) == pytest.approx((0.2, 1.6), abs=0.02)


def test_an_even_load_is_one_steady_stretch(tmp_path):
    run = read(tmp_path, phases((5 * HOUR, *CALM)))
    assert kinds(run) == ["start-up", "steady"]
    assert run.summary.working_throughput is None


def test_heavy_but_usual_pauses_are_no_incident(tmp_path):
    assert kinds(read(tmp_path, phases((HOUR, 2, 0.4)))) == ["start-up", "steady"]


def test_idle_hours_do_not_hide_a_collapse(tmp_path):
    run = read(tmp_path, phases((120, *CALM), (600, *THRASHING), (20 * HOUR, *ASLEEP)))
    assert run.summary.throughput > 0.99
    assert run.summary.working_throughput < 0.5


def test_a_log_that_begins_in_mid_run_has_no_start_up(tmp_path):
    run = read(tmp_path, phases((5 * HOUR, *CALM)))
    assert kinds(run.between(HOUR, None)) == ["steady"]


def test_start_up_lasts_as_long_as_classes_are_loaded(tmp_path):
    text = phases((HOUR, *CALM)).replace(
        "GC(19) Pause Young (Normal) (G1 Evacuation Pause)",
        "GC(19) Pause Young (Concurrent Start) (Metadata GC Threshold)",
    )
    assert 200 < read(tmp_path, text).summary.episodes[0].end_s <= 300


@pytest.mark.parametrize("path", RECORDED[::3], ids=lambda path: path.name)
def test_episodes_cover_the_run(path):
    (run,) = gcwhy.read(path)
    episodes = run.summary.episodes
    assert (episodes[0].start_s, episodes[-1].end_s) == (run.start, run.end)
    assert all(a.start_s < a.end_s == b.start_s and a.kind != b.kind for a, b in pairwise(episodes))


def test_one_long_pause_is_an_incident_and_many_alike_are_routine(tmp_path):
    def hours(count):
        return read(tmp_path, phases(*[(HOUR, *CALM), (20, 20, 9)] * count, (HOUR, *CALM)))

    assert kinds(hours(2)).count("incident") == 2
    assert "incident" not in kinds(hours(12))
