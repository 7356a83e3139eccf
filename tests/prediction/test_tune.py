import json
from itertools import combinations
from operator import lt

import pytest

from gcwhy.errors import UsageError
from gcwhy.findings.plan import Plan
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.validation import validated
from gcwhy.prediction import tune, tuning, whatif
from gcwhy.units import G, M


def test_a_cramped_young_generation_takes_one_flag(log):
    result = tune(log("premature-promotion-21-serial"))
    (flag,) = result.flags
    assert Flags.parse(flag).number("NewSize") >= 64 * M
    assert result.choices[0].predicted.total_pause_s.value < result.now.total_pause_s / 2


def test_a_healthy_run_is_left_alone(log):
    result = tune(log("healthy-biglive-25-g1"))
    assert (result.leave_it, result.flags, result.verdict.key) == (True, (), "tune.leave.throughput")


def test_a_starved_heap_is_told_to_grow(log):
    assert tune(log("heap-too-small-8-parallel")).verdict.key == "tune.needs_memory"


@pytest.mark.parametrize("name", ["sessions-17-g1-young64m", "sessions-8-parallel", "sessions-17-serial"])
def test_choices_keep_to_the_budget_and_are_what_whatif_predicts(log, name):
    run = log(name)
    result = tune(run, max_heap="1g")
    assert result.flags == result.choices[0].flags != ()
    for choice in result.choices:
        validated(Flags.parse(choice.flags), run.jdk)
        assert choice.predicted.heap_bytes <= G
        assert choice.predicted == whatif(run, choice.flags, remove=choice.remove).predicted


@pytest.mark.parametrize("name", ["heap-too-small-8-parallel", "lucene-21-g1"])
def test_a_later_choice_is_better_in_something(log, name):
    def figures(choice):
        shown = ("total_pause_s", "typical_pause_s", "full_pauses", "failed_pauses")
        return choice.predicted.heap_bytes, *(getattr(choice.predicted, each).value for each in shown)

    choices = tune(log(name), max_heap="512m").choices
    assert len(choices) > 1
    for earlier, later in combinations(choices, 2):
        assert any(map(lt, figures(later), figures(earlier), strict=False))


def test_g1_gets_a_larger_young_generation_only_with_room(log):
    def young(**options):
        flags = Flags.parse(tune(log("broker-17-g1"), **options).flags)
        return flags.number("NewSize"), flags.number("MaxNewSize")

    assert young(was="-XX:+AlwaysPreTouch", max_heap="512m") == (288 * M, 384 * M)
    assert young(was="-XX:+AlwaysPreTouch", max_heap="256m") == (0, 0)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("words", [("tune", "--max-heap", "1g"), ("whatif", "--", "-Xmx1g")])
def test_lines_end_without_spaces(printed, path, words, language):
    lines = printed(words[0], path("sessions-17-serial"), *words[1:], lang=language).splitlines()
    assert len(lines) > 10
    assert lines == [line.rstrip() for line in lines]


def test_the_memory_goal_keeps_room_for_the_live_set(log):
    result = tune(log("ecj-21-parallel"), goal="memory")
    predicted = result.choices[0].predicted
    assert predicted.live_bytes.high < predicted.heap_bytes < 320 * M
    assert predicted.out_of_memory == "unlikely"


def test_a_smaller_heap_is_set_against_the_plans_larger_one(log):
    assert "tune.plan_grows" in [note.key for note in tune(log("ecj-17-parallel"), goal="memory").notes]


def test_the_pause_goal_shortens_pauses(log):
    result = tune(log("cache-8-g1"), goal="pause")
    assert result.flags
    assert result.choices[0].predicted.typical_pause_s.value < 0.8 * result.now.typical_pause_s


def test_a_leak_is_not_given_a_smaller_heap(log):
    result = tune(log("leak-slow-25-serial"), goal="memory")
    assert result.leave_it
    assert (result.outcome, result.verdict.key) == ("cause", "whatif.leak")


@pytest.mark.parametrize(
    ("name", "budget", "reason"),
    [("sessions-17-g1", "48m", "tune.nothing_fits"), ("sessions-17-serial", "16m", "tune.nothing_fits")],
)
def test_refusals(log, name, budget, reason):
    result = tune(log(name), max_heap=budget)
    assert (result.refused.key, result.flags, result.leave_it) == (reason, (), False)


@pytest.mark.parametrize("options", [{"max_heap": "lots"}, {"max_heap": "512"}, {"goal": "speed"}])
def test_bad_options(log, options):
    with pytest.raises(UsageError):
        tune(log("sessions-17-g1"), **options)


def test_the_command_prints_a_line_to_paste(printed, path):
    arguments = "tune", path("sessions-8-parallel"), "--max-heap", "1g"
    flags = json.loads(printed(*arguments, "--json"))["flags"]
    assert flags[:2] == ["-Xms1g", "-Xmx1g"]
    assert "  " + " ".join(flags) in printed(*arguments, columns=40).splitlines()


def test_a_page_replaces_no_file_unasked(cli, path, tmp_path):
    page = tmp_path / "tune.html"
    page.write_text("mine")
    arguments = "tune", path("ecj-21-parallel"), "--html", page
    assert (cli(*arguments).returncode, page.read_text()) == (2, "mine")
    assert cli(*arguments, "--force").returncode == 0
    assert "-Xmn" in page.read_text(encoding="utf-8")


def test_a_gain_that_the_log_cannot_vouch_for_is_not_promised(log):
    # All that survives here lives equally long, and a real run with -Xmn128m paused four fifths more.
    result = tune(log("windows-8-serial-young12m"))
    assert result.verdict.key in ("tune.trial", "tune.change.plan")
    assert result.choices[0].predicted.total_pause_s.high > 1.5 * result.now.total_pause_s


def test_a_gain_whose_range_reaches_well_above_the_present_is_only_a_trial(log, monkeypatch):
    monkeypatch.setattr(tuning, "plan_of", lambda run, was: None)
    result = tune(log("ecj-17-parallel"))
    paused = result.choices[0].predicted.total_pause_s
    assert paused.value < 0.8 * result.now.total_pause_s < 1.1 * result.now.total_pause_s < paused.high
    assert (result.outcome, result.flags) == ("trial", ())


def test_the_plans_larger_heap_comes_before_a_trial(log):
    result = tune(log("ecj-17-parallel"))
    assert result.outcome == "needs-memory"
    assert [each.label.key for each in result.choices[:2]] == ["tune.choice.plan", "tune.choice.trial"]


@pytest.mark.parametrize(("name", "budget"), [("ecj-21-parallel", None), ("jetty-21-parallel-256m", "640m")])
def test_without_a_gain_to_claim_the_plan_is_given_as_it_is(log, name, budget):
    # A real run of the compiler with the plan's -Xmn192m had a second full collection, and paused a third more.
    result = tune(log(name), max_heap=budget)
    assert (result.verdict.key, result.flags) == ("tune.change.plan", tuning.plan_of(log(name), Flags()).flags)


def test_a_verdict_names_the_budget_that_was_searched(log):
    assert "up to 288 MB" in str(tune(log("healthy-biglive-25-g1"), max_heap="288m").verdict)


def test_no_end_to_failures_is_promised_in_a_tight_heap(log):
    # With the young generation capped at 24 MB, a real run still had both.
    run = log("ecj-25-g1")
    assert whatif(run, "-XX:MaxNewSize=24m").predicted.failed_pauses.high >= 2
    assert tune(run).verdict.key != "tune.change.failures"


def test_the_choice_that_the_verdict_names_comes_first(log):
    result = tune(log("h2-21-g1"))
    assert result.choices[0].predicted.heap_bytes == result.verdict.arguments["heap"] > result.now.heap_bytes


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [(("-Xmn96m", "-Dsun.rmi.dgc.server.gcInterval=9"), "change"), (("-XX:+UseShenandoahGC",), "plan")],
)
def test_no_part_of_the_plan_is_lost(log, monkeypatch, flags, outcome):
    monkeypatch.setattr(tuning, "plan_of", lambda run, was: Plan(flags, (), ()))
    result = tune(log("sessions-17-serial"))
    assert result.outcome == outcome
    assert flags[-1] in result.flags
