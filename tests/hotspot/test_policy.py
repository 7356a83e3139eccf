from hypothesis import given
from hypothesis import strategies as st

from gcwhy.hotspot.policy import parallel, serial, shared
from gcwhy.hotspot.policy.adaptive import YoungSpaces
from gcwhy.hotspot.sizing import Extent
from gcwhy.units import K, M


def test_the_promotion_estimate_is_the_average_plus_three_deviations():
    average = shared.promotion_average()
    average.sample(3 * M)
    assert average.padded == 3 * M
    average.sample(6 * M)
    assert average.padded == 6912 * K
    deviation = average.deviation
    average.sample(0)
    assert average.deviation == deviation


def test_the_guarantee_needs_room_for_the_estimate_or_for_young():
    assert serial.promotion_attempt_is_safe(estimate=6 * M, young_used=2 * M, old_available=2 * M)
    refusal = serial.promotion_attempt_is_safe(estimate=6 * M, young_used=7 * M, old_available=4 * M)
    assert not refusal
    assert "only 4096K" in str(refusal.reason)


def test_only_later_releases_count_on_growth_before_a_scavenge():
    decisions = [parallel.should_attempt_scavenge(4 * M, 8 * M, M, 20 * M, jdk).value for jdk in (8, 17, 21)]
    assert decisions == [False, False, True]


def test_half_of_eden_is_too_large_for_eden():
    assert parallel.should_alloc_in_eden(4 * M - 8, 8 * M)
    assert not parallel.should_alloc_in_eden(4 * M, 8 * M)


def test_the_threshold_follows_the_running_total_and_not_one_age():
    assert shared.tenuring_threshold({1: 200 * K, 2: 200 * K, 3: 200 * K}, M).value == 3
    assert shared.tenuring_threshold({1: 200 * K, 2: 200 * K}, M, max_threshold=6).value == 6


def test_serial_gives_memory_back_in_steps():
    sizer, capacities = serial.OldSizer(initial=6848 * K, maximum=68288 * K), [68288 * K]
    for _ in range(4):
        capacities.append(sizer.compute_new_size(255 * K, capacities[-1]).value)
    assert [size // K for size in capacities[1:3]] == [68288, 62148]
    assert capacities[-1] - 6848 * K <= shared.PAGE


@given(st.lists(st.tuples(st.integers(1, 60), st.integers(1, 13), st.floats(0, 1)), max_size=12))
def test_resized_young_spaces_never_overlap(wishes):
    grain, spaces = 512 * K, YoungSpaces.initial(6 * M, M)
    for eden, survivor, share in wishes:
        spaces = spaces.swapped()
        used = int(spaces.from_size * share)
        spaces = spaces.resized(eden * grain, survivor * grain, used, Extent(4 * M, 8 * M, 20 * M))
        low, high = sorted([(spaces.from_start, spaces.from_size), (spaces.to_start, spaces.to_size)])
        assert 0 < spaces.eden <= low[0] < sum(low) <= high[0] < sum(high) <= spaces.committed <= 20 * M
        assert used <= spaces.from_size


def test_serial_begins_an_unsafe_young_collection_only_until_jdk_22():
    steps = [serial.first_step(jdk, safe=False) for jdk in (8, 22, 23)]
    assert steps == [shared.Step.REFUSED_YOUNG, shared.Step.REFUSED_YOUNG, shared.Step.FULL]


def test_what_brings_a_full_collection_after_a_young_one():
    grown = [serial.full_after_young(jdk, failed=False, old_free=M, old_growth=M).value for jdk in (8, 25)]
    crowded = [parallel.full_after_young(jdk, failed=False, estimate=2 * M, old_free=M).value for jdk in (8, 21)]
    assert grown == crowded == [True, False]
    assert serial.full_after_young(25, failed=True, old_free=M, old_growth=0)
