import json
from dataclasses import fields, replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.errors import UsageError
from gcwhy.prediction import Estimate, whatif
from gcwhy.prediction.regression import fit_positive
from gcwhy.prediction.replay import base
from gcwhy.units import M


def heap(megabytes):
    return f"-Xms{megabytes}m -Xmx{megabytes}m"


def notes(result):
    return {note.key.removeprefix("whatif."): note for note in result.notes}


# What the same work really did under the new flags: young pauses, full pauses and seconds.
RERUNS = [
    ("sessions-17-serial", f"{heap(128)} -Xmn32m", 315, 38, 2.267),
    ("sessions-17-serial", f"{heap(1024)} -Xmn256m", 39, 0, 0.625),
    ("sessions-17-serial", "-XX:SurvivorRatio=2", 252, 6, 2.073),
    ("sessions-8-parallel", f"{heap(128)} -Xmn32m", 310, 50, 2.095),
    ("sessions-8-parallel", "-Xmn128m", 78, 16, 1.047),
    ("heavy-8-parallel", heap(160), 145, 32, 1.42),
    ("heavy-8-parallel", "-Xmn128m", 66, 19, 0.84),
    ("sessions-17-g1", heap(128), 575, 0, 1.593),
    ("sessions-17-g1", heap(1024), 23, 0, 0.341),
    ("sessions-17-g1", "-Xmn64m", 144, 0, 0.960),
    ("heavy-21-g1", heap(512), 28, 0, 0.31),
    ("heavy-21-g1", "-Xmn64m", 79, 6, 0.56),
    ("cache-8-g1", heap(160), 100, 0, 2.02),
]


@pytest.mark.parametrize(("name", "flags", "young", "full", "seconds"), RERUNS)
def test_predictions_meet_real_reruns(log, name, flags, young, full, seconds):
    predicted = whatif(log(name), flags).predicted
    assert predicted.young_pauses.value == pytest.approx(young, rel=0.2)
    assert predicted.full_pauses.value == pytest.approx(full, rel=0.3, abs=1)
    assert predicted.total_pause_s.low <= seconds <= predicted.total_pause_s.high < 3.5 * predicted.total_pause_s.low


@pytest.mark.parametrize("name", ["sessions-17-g1", "sessions-17-serial", "heavy-8-parallel"])
def test_unchanged_flags_give_the_log_back(log, name):
    result = whatif(log(name), "-Xmx256m")
    assert result.predicted.total_pause_s.value == pytest.approx(result.now.total_pause_s)
    assert result.predicted.young_pauses.value == pytest.approx(result.now.young_pauses, abs=1)


def test_the_live_set_is_found(log):
    live = whatif(log("sessions-17-serial"), "-Xmn96m").predicted.live_bytes
    assert live.low < 46 * M < live.high < 60 * M  # the workload keeps 30 MB and a ring of 16


def test_a_lower_tenuring_threshold_promotes_more(log):
    run = log("requests-17-serial-survivor2")
    result = whatif(run, "-XX:MaxTenuringThreshold=0")
    assert result.predicted.promoted_bytes.value > 4 * result.now.promoted_bytes
    assert result.predicted.full_pauses.value > 0 == result.now.full_pauses


def test_a_tight_pause_goal_gives_more_and_shorter_pauses(log):
    result = whatif(log("sessions-17-g1"), "-XX:MaxGCPauseMillis=4")
    assert result.predicted.young_pauses.low > result.now.young_pauses
    assert result.predicted.typical_pause_s.value < result.now.typical_pause_s


def test_ihop_moves_the_marking(log):
    early, late = (whatif(log("cache-8-g1"), f"-XX:InitiatingHeapOccupancyPercent={n}").predicted for n in (20, 95))
    assert early.full_pauses.value == 0 < late.full_pauses.value


def test_a_far_larger_eden_has_a_wider_range(log):
    near, far = (whatif(log("premature-promotion-21-serial"), flag) for flag in ("-Xmn24m", "-Xmn144m"))
    widths = [each.predicted.total_pause_s.high / each.predicted.total_pause_s.low for each in (near, far)]
    assert widths[1] > 1.5 * widths[0]
    assert ("far" in notes(near), "far" in notes(far)) == (False, True)


def test_explicit_collections_stay(log):
    result = whatif(log("explicit-gc-8-parallel"), f"{heap(2048)} -Xmn1g")
    assert result.predicted.full_pauses.value == result.now.full_pauses == 20
    assert "forced" in notes(result)


@pytest.mark.parametrize(
    ("name", "was"),
    [
        ("sessions-17-g1", heap(256)),
        ("sessions-17-g1-young64m", f"{heap(256)} -Xmn64m"),
        ("requests-17-serial-survivor2", f"{heap(256)} -Xmn64m -XX:SurvivorRatio=2"),
        (
            "sessions-8-parallel",
            f"{heap(256)} -Xmn64m -XX:MetaspaceSize=128m -XX:SurvivorRatio=8 -XX:-UseAdaptiveSizePolicy",
        ),
    ],
)
def test_current_flags_come_from_the_log(log, name, was):
    assert " ".join(whatif(log(name), "-Xmx512m").was) == was


def test_the_log_overrules_was(log):
    result = whatif(log("sessions-17-g1"), "-Xmn64m", was="-Xmx1g")
    assert "-Xmx256m" in result.was
    assert "log_wins" in notes(result)


def test_a_new_flag_overrides_only_itself(log):
    result = whatif(log("sessions-17-serial"), heap(1024))
    assert result.predicted.young_pauses.value == result.now.young_pauses
    assert "young_stays" in notes(result)


def test_a_share_of_memory_becomes_a_size(log):
    run = log("sessions-17-g1")
    assert whatif(run, "-XX:MaxRAMPercentage=10").predicted.heap_bytes == pytest.approx(
        run.setup.memory_bytes / 10, rel=0.01
    )


@pytest.mark.parametrize(
    ("flags", "was", "size"),
    [
        ("-XX:MaxRAMPercentage=75", "-Xmx256m", 256 * M),
        ("-XX:MaxRAMPercentage=75 -Xmx512m", "", 512 * M),
        ("-XX:MaxRAMPercentage=75", "-XX:MaxRAM=1g", 768 * M),
        ("-XX:MaxRAM=2g", "-XX:MaxRAM=512m -XX:MaxRAMPercentage=50", 1024 * M),
    ],
)
def test_a_size_beats_a_share_of_memory_and_maxram_beats_the_machine(log, flags, was, size):
    assert whatif(log("sessions-17-g1"), flags, was=was).predicted.heap_bytes == size


def test_a_flag_can_be_removed(printed, log, path):
    text = printed("whatif", path("sessions-17-g1-young64m"), "--remove", "-Xmn", "--json")
    young = json.loads(text)["predicted"]["young_pauses"]["value"]
    assert young == pytest.approx(log("sessions-17-g1").pauses["kind"].is_in(["young", "mixed"]).sum(), rel=0.2)


def test_one_full_collection_does_not_vouch_for_the_live_set(log):
    # It left 54 MB, between two bouts of compiling. A real run with these flags had another, and paused for 0.96 s.
    predicted = whatif(log("ecj-17-parallel"), f"{heap(512)} -Xmn320m").predicted
    assert predicted.full_pauses.high >= 1
    assert predicted.total_pause_s.high > 0.9


def test_a_burst_of_promotion_does_not_tip_parallel_into_full_collections(log):
    result = whatif(log("lucene-17-parallel"), heap(72))
    assert result.window is None
    assert abs(result.self_check.full_pauses - result.now.full_pauses) <= 1


def test_parallel_on_jdk_11_shrinks_old_below_xms(log):
    result = whatif(log("h2-11-parallel-young10m"), "-Xmn12m", was=f"{heap(240)} -Xmn10m -XX:ParallelGCThreads=1")
    assert result.self_check.full_pauses == pytest.approx(result.now.full_pauses, abs=1)
    assert result.now.full_pauses == 6


def test_a_log_that_starts_in_mid_run(log):
    run = log("sessions-17-serial").between(1.0, None)
    result = whatif(run, f"{heap(128)} -Xmn32m")
    assert result.predicted.young_pauses.value == pytest.approx(2 * result.now.young_pauses, rel=0.05)
    assert result.predicted.full_pauses.value == pytest.approx(38 / 157 * result.now.young_pauses, rel=0.3)


@pytest.mark.parametrize(("name", "flags"), [("sessions-17-serial", "-Xmn4m"), ("sessions-17-g1", "-Xmn6m")])
def test_skipping_ahead_agrees_with_replaying_everything(log, monkeypatch, name, flags):
    quick = whatif(replace(log(name)), flags).predicted
    assert quick.young_pauses.value > 1.5 * base._STEPS
    monkeypatch.setattr(base, "_STEPS", 20_000)
    whole = whatif(replace(log(name)), flags).predicted  # a copy, since a run keeps its replays
    for figure in ("young_pauses", "full_pauses", "total_pause_s", "promoted_bytes"):
        assert getattr(quick, figure).value == pytest.approx(getattr(whole, figure).value, rel=0.12)


@pytest.mark.parametrize(
    ("name", "flags", "reason"),
    [
        ("brief-17-zgc", "-Xmx1g", "collector"),
        ("sessions-17-g1", "-XX:+UseZGC", "other_collector"),
        ("sessions-17-g1", "-XX:+UseStringDeduplication", "only_unmodelled"),
        ("sessions-17-serial", "-XX:MaxGCPauseMillis=5", "only_unmodelled"),
        ("sessions-17-g1", heap(32), "too_small.likely"),
        ("sessions-17-serial", f"{heap(40)} -Xmn8m", "too_small.likely"),
        ("evacuation-failure-25-g1", "-Xmn32m", "all_failed"),
    ],
)
def test_refusals(log, name, flags, reason):
    result = whatif(log(name), flags)
    assert (result.predicted, result.refused.key) == (None, f"whatif.{reason}")


def test_a_tight_pause_goal_allows_for_an_eden_held_at_its_smallest(log):
    result = whatif(log("light-25-g1"), "-XX:MaxGCPauseMillis=8")
    young = result.predicted.young_pauses
    assert young.low <= 85 <= young.high  # as a real run had
    assert "tight_goal" in notes(result)
    assert "tight_goal" not in notes(whatif(log("light-25-g1"), "-XX:MaxGCPauseMillis=100"))


def test_a_cramped_eden_is_no_proof_that_objects_die_young(log):
    predicted = whatif(log("pages-25-serial-young12m"), "-Xmn128m", was="-XX:+AlwaysPreTouch").predicted
    assert predicted.live_bytes.low < 21 * M < predicted.live_bytes.high  # as a full collection showed in another run
    assert predicted.total_pause_s.low < 0.115 < predicted.total_pause_s.value < 0.18  # and it paused 0.115 s


def test_what_was_promoted_and_never_collected_is_not_all_taken_as_live(log):
    # A real run in this heap kept 35 MB, had two full collections and paused 0.79 s.
    predicted = whatif(log("jetty-21-parallel-256m"), heap(96)).predicted
    assert predicted.live_bytes.value == pytest.approx(35 * M, rel=0.3)
    assert predicted.full_pauses.value == pytest.approx(2, abs=1)
    assert predicted.total_pause_s.value == pytest.approx(0.79, rel=0.35)
    assert predicted.out_of_memory == "possible"  # the log cannot rule it out


@pytest.mark.parametrize("name", ["sessions-17-serial", "sessions-8-parallel", "sessions-17-g1"])
@pytest.mark.parametrize("lost", [("young_capacity_bytes", "heap_capacity_bytes"), ("heap_after_bytes",)])
def test_first_collections_with_sizes_missing_change_little(log, name, lost):
    run = log(name)
    later = pl.when(pl.int_range(pl.len()) > 2).then(pl.col(*lost))
    damaged = run.with_tables(pauses=run.pauses.with_columns(later))
    whole, cut = (whatif(each, heap(1024)).predicted.total_pause_s.value for each in (run, damaged))
    assert cut == pytest.approx(whole, rel=0.1)


def test_flags_that_are_left_out_are_named(log):
    result = whatif(log("sessions-17-g1"), "-Xmx1g -XX:+UseStringDeduplication -XX:+HeapDumpOnOutOfMemoryError")
    assert notes(result)["unmodelled"].arguments["flags"] == ["-XX:+UseStringDeduplication"]


def test_a_thin_log_is_refused(log):
    assert whatif(log("sessions-17-serial").between(0, 0.17), "-Xmx1g").refused.key == "whatif.thin"


@pytest.mark.parametrize(
    ("flags", "was"),
    [
        ("-Xmx1gb", ""),
        ("-Xss1m", ""),
        ("-XX:SurviverRatio=4", ""),
        ("-Xmx1g", "-XX:+UseSerialGC"),
        ("-Xms2g -Xmx1g", ""),
        ("-XX:MaxGCPauseMillis=0", ""),
        ("-XX:InitiatingHeapOccupancyPercent=120", ""),
    ],
)
def test_bad_flags_are_errors(log, flags, was):
    with pytest.raises(UsageError):
        whatif(log("sessions-17-g1"), flags, was=was)


def test_a_larger_heap_only_delays_a_leak(log):
    near, far = (whatif(log("leak-slow-25-serial"), heap(80 + more)) for more in (80, 320))
    assert near.out_of_memory == near.predicted.out_of_memory == "likely"
    delays = [result.cause.arguments["by"] for result in (near, far)]
    assert delays[1] == pytest.approx(4 * delays[0])


def test_of_several_runs_the_last_is_used(log):
    stub = log("sessions-17-g1").with_tables(pauses=log("sessions-17-g1").pauses.head(2))
    result = whatif([log("sessions-17-g1"), log("sessions-17-serial"), stub], "-Xmx1g")
    assert result.collector == "serial"
    assert notes(result)["which_run"].arguments == {"number": 2, "count": 3}


@given(
    st.sampled_from(["heavy-21-g1", "cache-8-g1", "heavy-8-parallel", "sessions-17-serial"]),
    st.integers(4, 16).map(lambda power: 2**power),
    st.floats(0.02, 1),
    st.sampled_from(["", "-Xmn1m", "-Xmn100m", "-XX:NewRatio=1", "-XX:SurvivorRatio=1", "-XX:MaxTenuringThreshold=0"]),
)
def test_any_sizes_give_ordered_ranges_or_a_reason(log, name, most, share, extra):
    result = whatif(log(name), f"-Xms{max(8, int(most * share))}m -Xmx{most}m {extra}")
    assert (result.predicted is None) != (result.refused is None)
    for field in fields(result.predicted) if result.predicted else ():
        if isinstance(estimate := getattr(result.predicted, field.name), Estimate):
            assert 0 <= estimate.low <= estimate.value <= estimate.high < np.inf, field.name


@given(st.lists(st.floats(0.1, 10), min_size=3, max_size=3))
def test_the_fit_recovers_positive_weights(weights):
    design = 100 * np.random.default_rng(1).random((40, 3))
    assert fit_positive(design, design @ weights, np.ones(3), 4 * np.eye(3)) == pytest.approx(weights, rel=0.02)


def test_the_command(cli, path):
    done = cli("whatif", path("sessions-17-serial"), "--was", "-Xmn64m", "--json", "--", "-Xmn128m")
    document = json.loads(done.stdout)
    assert (done.returncode, document["schema"], document["refused"]) == (0, 1, None)
    assert document["predicted"]["young_pauses"]["value"] == 78


@pytest.mark.parametrize(("language", "row"), [("en", "Young pauses"), ("zh", "Young GC 次数")])
def test_the_table(printed, path, language, row):
    text = printed("whatif", path("sessions-17-serial"), "-Xmn128m", lang=language, columns=80)
    assert next(line for line in text.splitlines() if row in line).split()[-5:-3] == ["157", "78"]


def test_the_command_needs_flags(cli, path):
    done = cli("whatif", path("sessions-17-serial"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "after --" in done.stderr


def test_a_tight_g1_heap_is_predicted_from_a_log_with_no_marking(log):
    predicted = whatif(log("ledger-21-g1"), heap(128)).predicted
    assert predicted.young_pauses.low <= 57 <= predicted.young_pauses.high  # as a real run had
    assert predicted.full_pauses.value == 0
