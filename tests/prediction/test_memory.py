"""The whole process's memory, and tuning within a container's limit."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.errors import UsageError
from gcwhy.hotspot.collectors import G1
from gcwhy.hotspot.flags import Flags
from gcwhy.prediction import tune, whatif
from gcwhy.prediction.footprint import Overhead
from gcwhy.units import G, M

# The peak resident size of real runs, in MB.
PEAKS = [
    ("h2-21-g1", "-Xms512m -Xmx512m", 547),
    ("h2-21-g1", "-Xms192m -Xmx192m", 273),
    ("h2-21-serial", "-Xms512m -Xmx512m", 399),  # it never writes to all of this heap
    ("h2-21-serial", "-XX:+UseParallelGC", 332),
    ("lucene-21-g1", "-Xms256m -Xmx256m", 374),
]


@pytest.mark.parametrize(("name", "flags", "peak"), PEAKS)
def test_the_footprint_meets_real_runs(log, name, flags, peak):
    predicted = whatif(log(name), flags).predicted
    assert predicted.footprint_bytes.value == pytest.approx(peak * M, rel=0.15)
    assert predicted.memory_limit_bytes >= predicted.footprint_bytes.high > peak * M


def test_a_pretouched_heap_is_resident_in_full(log):
    assert whatif(log("h2-21-serial"), "-Xms4g -Xmx4g -XX:+AlwaysPreTouch").predicted.footprint_bytes.low > 4 * G


def test_measured_native_memory_replaces_the_guess(measured):
    predicted = whatif(measured, "-Xmx256m").predicted
    assert predicted.footprint_bytes.value == pytest.approx((256 + 700) * M, rel=0.05)


@given(st.integers(0, 2 * G), st.integers(64 * M, 64 * G))
def test_the_largest_heap_within_a_limit_fits_it(native, limit):
    overhead = Overhead(native + 1, 1.5 * native + 1)
    if heap := overhead.heap_within(G1, limit):
        assert overhead.limit_for(G1, heap) <= limit < overhead.limit_for(G1, heap + 128 * M)


@pytest.mark.parametrize(("limit", "heap"), [("400Mi", 200 * M), ("1Gi", 784 * M)])
def test_tune_keeps_to_a_limit_and_pins_what_a_container_would_change(log, limit, heap):
    result = tune(log("h2-21-g1"), memory_limit=limit)
    flags, advised = Flags.parse(result.flags), result.choices[0].predicted.memory_limit_bytes
    assert result.max_heap_bytes >= flags.number("MaxHeapSize") == pytest.approx(heap, rel=0.03)
    assert flags.collector == "g1"  # in so small a container the JVM would choose Serial
    assert advised <= result.memory_limit_bytes
    assert result.resources.splitlines()[-2:] == ["  limits:", f"    memory: {limit}"]


@pytest.mark.parametrize("options", [{"memory_limit": "128Mi"}, {"memory_limit": "1g", "max_heap": "512m"}])
def test_impossible_limits(log, options):
    with pytest.raises(UsageError):
        tune(log("h2-21-g1"), **options)


def test_no_heap_is_suggested_that_the_machine_lacks(log):
    run = log("h2-21-g1")
    small = replace(run, setup=replace(run.setup, memory_bytes=512 * M))
    roomy, cramped = (max((each.predicted.heap_bytes for each in tune(one).choices), default=0) for one in (run, small))
    assert roomy >= 512 * M
    assert cramped <= 256 * M


@pytest.mark.parametrize(("limit", "fits"), [("1Gi", True), ("300Mi", False)])
def test_a_log_too_thin_for_a_model_still_sizes_the_container(log, limit, fits):
    result = tune(log("sessions-17-serial").between(0, 0.17), memory_limit=limit)
    assert bool(result.resources) == fits
    assert ("tune.over_limit" in [note.key for note in result.notes]) != fits
