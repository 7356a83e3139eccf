from hypothesis import given
from hypothesis import strategies as st

from gcwhy.hotspot.policy import decisions as policy
from gcwhy.hotspot.policy.adaptive import YoungSpaces
from gcwhy.hotspot.sizing import Extent
from gcwhy.units import K, M


def test_the_promotion_estimate_is_the_average_plus_three_deviations():
    average = policy.promotion_average()
    average.sample(3 * M)
    assert average.padded == 3 * M
    average.sample(6 * M)
    assert average.padded == 6912 * K
    deviation = average.deviation
    average.sample(0)
    assert average.deviation == deviation


def test_the_guarantee_needs_room_for_the_estimate_or_for_young():
    assert policy.promotion_attempt_is_safe(estimate=6 * M, young_used=2 * M, old_available=2 * M)
    refusal = policy.promotion_attempt_is_safe(estimate=6 * M, young_used=7 * M, old_available=4 * M)
    assert not refusal
    assert "only 4096K" in str(refusal.reason)


def test_only_later_releases_count_on_growth_before_a_scavenge():
    decisions = [policy.should_attempt_scavenge(4 * M, 8 * M, M, 20 * M, jdk).value for jdk in (8, 17, 21)]
    assert decisions == [False, False, True]


def test_half_of_eden_is_too_large_for_eden():
    assert policy.should_alloc_in_eden(4 * M - 8, 8 * M)
    assert not policy.should_alloc_in_eden(4 * M, 8 * M)


def test_the_threshold_follows_the_running_total_and_not_one_age():
    assert policy.tenuring_threshold({1: 200 * K, 2: 200 * K, 3: 200 * K}, M).value == 3
    assert policy.tenuring_threshold({1: 200 * K, 2: 200 * K}, M, max_threshold=6).value == 6


def test_serial_gives_memory_back_in_steps():
    sizer, capacities = policy.SerialOldSizer(initial=6848 * K, maximum=68288 * K), [68288 * K]
    for _ in range(4):
        capacities.append(sizer.compute_new_size(255 * K, capacities[-1]).value)
    assert [size // K for size in capacities[1:3]] == [68288, 62148]
    assert capacities[-1] - 6848 * K <= policy.PAGE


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
