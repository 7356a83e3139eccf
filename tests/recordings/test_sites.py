import numpy as np
import pytest
from recordings.helpers import DEEP_STACK, allocation, chunk, collection, event, survivor, ticks

import gcwhy
from gcwhy.analysis.sites import allocation_sites, callers
from gcwhy.analysis.survivors import growing_array, leak_sites, leak_suspects
from gcwhy.units import M


def test_sites_are_ranked_by_bytes_and_named_by_the_first_frame_outside_the_jdk(read):
    sizes = [(1, 100)] * 25_000 + [(2, 2_500_000)] * 3
    run = read(chunk(allocation(1, stack, size) for stack, size in sizes))
    assert [(site.method, site.line, site.class_, site.share, site.samples) for site in allocation_sites(run)] == [
        ("shop.Cache.put", 42, "byte[]", 0.75, 3),
        ("shop.Cart.toJson", 41, "byte[]", 0.25, 25_000),
    ]
    assert [site.samples for site in callers(run, "large")] == [3]


def test_a_threads_first_sample_does_not_count_what_came_before_the_recording(read):
    weights = [(3, 10**10)] + [(1, 1000)] * 9
    events = (
        event("ObjectAllocationSample", ticks(time), 1, stack, 99, size) for time, (stack, size) in enumerate(weights)
    )
    assert [(site.method, site.share) for site in allocation_sites(read(chunk(events)))] == [
        ("shop.Cart.toJson", 0.9),
        ("shop.Main.load", 0.1),
    ]


def test_start_up_and_a_cache_are_no_leak_however_many_samples_they_have(read):
    born = {1: range(5, 100, 12), 2: np.linspace(70, 100, 100), 3: np.linspace(0, 30, 100)}
    events = (survivor(time, stack) for stack in born for time in born[stack])
    assert [(site.method, site.share) for site in leak_sites(read(chunk(events)))] == [("shop.Cart.toJson", 1)]


@pytest.mark.parametrize(
    ("misfit", "thread", "filler"),
    [(16_000, 1, "shop.Cart.toJson"), (16_000, 2, "shop.Cache.put"), (600_000, 1, "shop.Cache.put")],
    ids=["it met the end", "another thread's", "too large for any buffer"],
)
def test_a_buffer_is_charged_to_the_object_that_met_its_end(read, misfit, thread, filler):
    pair = [allocation(1, 1, misfit, thread=thread), allocation(1, 2, 1_000_000, where="InNewTLAB")]
    found = allocation_sites(read(chunk(pair * 50)))
    assert (found[0].method, found[0].samples) == (filler, 50)
    assert sum(site.bytes for site in found) == 50 * (1_000_000 + misfit)


def test_a_site_deep_in_a_library_leads_to_the_application(read):
    (site,) = allocation_sites(read(chunk([allocation(1, DEEP_STACK, 100)])))
    assert site.stack == (*["org.lib.Parser.read:1"] * 3, "...", "shop.Main.load:2")


def test_with_few_survivors_the_lead_is_neither_start_up_nor_a_cache(read):
    events = [allocation(time, stack, 1000) for time in range(100) for stack in (1, 2)] + [allocation(1, 3, 1000)]
    events += [survivor(5, 1), *[survivor(95, 2), survivor(1, 3)] * 20]
    run = read(chunk(events))
    assert not leak_sites(run) and [site.method for site in leak_suspects(run)] == ["shop.Cart.toJson"]


@pytest.mark.parametrize(
    ("times", "named"),
    [([70], True), ([2], False), (range(10, 100, 10), False)],
    ids=["it grew", "start-up made it", "the latest of many buffers"],
)
def test_one_array_that_grows_is_a_leak(read, times, named):
    events = [allocation(time, 2, 50 * M) for time in range(100)] + [allocation(time, 1, 32 * M) for time in times]
    for number, live in enumerate((10 * M, 30 * M, 50 * M)):
        events.append(collection(number, 1 + 45 * number))
        for when, size in (("Before GC", live + 20 * M), ("After GC", live)):
            events.append(event("GCHeapSummary", ticks(1 + 45 * number), number, when, size))
    found = growing_array(read(chunk([*events, survivor(times[-1], 1, 32 * M)])))
    assert [(site.method, site.bytes) for site in found] == ([("shop.Cart.toJson", 32 * M)] if named else [])


def test_growing_direct_buffers_are_traced_to_who_allocates_them(read):
    events = [event("DirectBufferStatistics", ticks(time), time * M) for time in range(91)]
    run = read(chunk([*events, allocation(1, DEEP_STACK, 9000), allocation(2, 1, 64)]))
    assert "grew by 90.0 MB (60.0 MB a minute)" in str(run.findings[0].summary)
    assert [site.method for site in run.findings[0].sites] == ["shop.Cart.toJson"]


def test_a_few_of_very_many_samples_stand_for_the_rest(read):
    events = [event("ObjectAllocationSample", ticks(1), 1, stack, 99, 1000) for stack in (1, 1, 1, 2)] * 10_000
    run = read(chunk(events))
    assert run.recording.allocations.height == 10_000 and run.recording.allocations["samples"].sum() == 40_000
    assert [site.bytes for site in allocation_sites(run)] == pytest.approx([30e6, 10e6], rel=0.05)


def test_a_method_and_its_lambdas_are_one_site(read):
    found = allocation_sites(read(chunk([allocation(1, 1, 200), allocation(1, 5, 350), allocation(1, 2, 450)])))
    assert [(site.method, site.line, site.share) for site in found] == [
        ("shop.Cart.lambda$toJson$0", 45, 0.55),
        ("shop.Cache.put", 42, 0.45),
    ]


def test_garbage_that_was_promoted_after_the_last_full_collection_is_no_leak(read):
    full = event("GarbageCollection", ticks(40), 10**6, 1, "SerialOld", "Allocation Failure", 10**6)
    events = [*(survivor(time, 1) for time in range(0, 101, 5)), *(survivor(time, 2) for time in range(35, 100))]
    assert leak_sites(read(chunk(events)))[0].method == "shop.Cache.put"
    assert [site.method for site in leak_sites(read(chunk([*events, full])))] == ["shop.Cart.toJson"]


def test_a_leak_that_follows_a_timer_shows_where_the_work_came_in_one_burst(read):
    events = [allocation(95 + index / 100, 2, 100_000) for index in range(200)]
    events += [allocation(99, 1, 100), *(survivor(time, 1) for time in range(0, 101, 5))]
    events += [allocation(1, 3, 100), *(survivor(time, 3) for time in range(70))]  # a long start-up
    assert [site.method for site in leak_sites(read(chunk(events)))] == ["shop.Cart.toJson"]


def test_one_collection_of_the_old_generation_is_enough_to_mention_survivors(read):
    full = event("GarbageCollection", ticks(90), 10**6, 1, "SerialOld", "Allocation Failure", 10**6)
    events = [survivor(time, 1) for time in range(0, 101, 5)]
    for more, named in (([], []), ([full], ["shop.Cart.toJson"])):
        hints = [each for each in read(chunk(events + more)).findings if each.id == "leak-undecided"]
        assert [site.method for each in hints for site in each.sites] == named


@pytest.mark.parametrize(("allocated", "named"), [(10 * M, ["shop.Cart.toJson"]), (500 * M, [])])
def test_with_no_survivors_a_growing_class_names_its_maker_if_it_is_mostly_kept(tmp_path, allocated, named):
    (tmp_path / "app.jfr").write_bytes(chunk([allocation(1, 1, allocated)]))
    rows = (f" num #instances #bytes class name\n 1: 1 {size} [B\nTotal 1 {size}\n" for size in (10 * M, 20 * M))
    (tmp_path / "histograms.txt").write_text("".join(rows))
    (run,) = gcwhy.read(tmp_path)
    assert (run.findings[0].id, [site.method for site in run.findings[0].sites]) == ("leak", named)
