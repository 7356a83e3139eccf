import re
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.policy.g1_survival import SurvRateGroup
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.units import M


def predictor(rate, release, goal_s=0.2, copy_s=0.0003):
    return g1.YoungLengthPredictor(0.001, copy_s, 0, goal_s, g1.copy_safety_factor(release), lambda eden: rate * eden)


@pytest.mark.parametrize("release", [8, 11, 17, 25])
@pytest.mark.parametrize("line", ["-Xms256m -Xmx256m", "-Xms64m -Xmx6g", "-Xms64m -Xmx9g"])
def test_region_size_is_the_jvms(jdk, release, line):
    command = [jdk(release) / "java", "-XX:+UseG1GC", *line.split(), "-XX:+PrintFlagsFinal", "-version"]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    heap = heap_extent(flags := Flags.parse(line))
    real = int(re.search(r"G1HeapRegionSize +:?= (\d+)", table)[1])
    assert g1.region_size(flags, heap.initial, heap.maximum, release) == real


@pytest.mark.parametrize(
    ("line", "bounds"),
    [("", (12, 153)), ("-Xmn64m", (64, 64)), ("-XX:NewRatio=3", (64, 64)), ("-XX:MaxNewSize=8m", (8, 8))],
)
def test_young_bounds(line, bounds):
    assert g1.young_bounds(Flags.parse(line), 256, M) == bounds


@pytest.mark.parametrize(("survivors", "free", "eden"), [(8, 81, 56), (8, 42, 29), (5, 11, 11)])
def test_a_fixed_young_generation_gives_way_on_21(survivors, free, eden):
    """The edens of a real run with -Xmx256m -Xmn64m, as its heap filled."""
    assert g1.eden_length(None, (64, 64), survivors, free, 26, 21)[1] == eden


def test_a_fixed_young_generation_takes_the_reserve_on_17():
    assert g1.eden_length(None, (64, 64), 8, 42, 26, 17)[1] == 56


@pytest.mark.parametrize(
    ("release", "rate", "survivors", "free", "eden"),
    [(8, 0.17, 16, 134, 92), (17, 0.23, 12, 162, 90), (21, 0.35, 8, 76, 43)],
)
def test_eden_leaves_room_to_copy_into(release, rate, survivors, free, eden):
    assert g1.eden_length(predictor(rate, release), (12, 153), survivors, free, 26, release)[1] == pytest.approx(
        eden, abs=1
    )


@given(st.floats(0, 1), st.floats(0.002, 0.2), st.integers(0, 256), st.integers(0, 20))
def test_the_longest_eden_is_the_last_that_fits(rate, goal_s, free, least):
    fit = predictor(rate, 21, goal_s)
    fitting = [eden for eden in range(least + 1, 154) if fit.will_fit(eden, free)]
    assert fit.longest(least + 1, 153, free) == max(fitting, default=least + 1)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
def test_each_region_is_predicted_as_a_single_figure_is(rates):
    group, single = SurvRateGroup(4), g1.Predictor(g1.INITIAL_SURVIVAL)
    for rate in rates:
        group.record(np.array([rate]))
        single.add(rate)
    assert group.accumulated()(3) == pytest.approx(3 * min(single.predict(), 1))


@pytest.mark.parametrize(
    ("release", "line", "adapts"), [(8, "", False), (17, "", True), (17, "-XX:-G1UseAdaptiveIHOP", False)]
)
def test_ihop_adapts_after_three_markings(release, line, adapts):
    control = g1.IHOPControl(Flags.parse(line), release)
    for _ in range(6):
        before = control.threshold(1000, 1000, 100)
        assert before == 450 or control.marking_s.count >= 3
        control.marking_s.add(2)
        control.old_bytes_per_s.add(25)
    assert control.threshold(1000, 1000, 100) == pytest.approx(850 - 50 - 100 if adapts else 450)


def test_the_heap_grows_at_the_fourth_costly_pause():
    costly, cheap = g1.HeapSizingPolicy(Flags(), 17), g1.HeapSizingPolicy(Flags(), 17)
    assert [costly.young_collection_expansion(1, 1, 32, 512) for _ in range(4)] == [0, 0, 0, 64]
    assert not any(cheap.young_collection_expansion(1, 500, 32, 512) for _ in range(30))
