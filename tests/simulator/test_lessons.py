"""The questions that people ask about textbook experiments, answered in the trace's own words."""

import io

import pytest
from rich.console import Console

from gcwhy.messages import language
from gcwhy.render.screen.trace import print_trace
from gcwhy.units import K

IDE = {"startup_used": 2250 * K, "startup_live": 678 * K}


def trace(simulation):
    console = Console(file=io.StringIO(), width=2000)
    print_trace(simulation, console)
    return " ".join(console.file.getvalue().split())


def says(simulation, *phrases):
    text = trace(simulation)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def kinds(simulation):
    return [(event.kind, event.line) for event in simulation.events]


def test_eden_is_in_use_before_main_and_the_heap_is_rounded_up(example):
    says(
        example("Empty"),
        "from 9216K to 10240K",
        "Young is 3072K, but new objects can use only eden's 2048K",
        "364K of start-up objects, 256K of them alive",
        "attaches one more thread, whose TLAB adds 41K",
        "native memory, apart from the heap and from direct buffers",
        "only address space",
    )


def test_start_up_use_is_why_eden_cannot_hold_three_arrays(example):
    simulation = example("Textbook", startup_used=3100 * K, startup_live=1100 * K)
    assert kinds(simulation)[0] == ("young", 9)
    says(
        simulation,
        "Logs count eden and one survivor: 9216K",
        "3100K of start-up objects",
        "and third needs 2048K",
        "2048K is under half of eden (4096K)",
        "unfilled buffers",
        "start-up objects 2000K freed",
        "first byte[] 2048K -> old: no room in the survivor",
    )


def test_a_full_collection_as_a_precaution(example):
    simulation = example("Ergonomics", **IDE)
    assert kinds(simulation) == [("young", 8), ("young", 10), ("full", 10)]
    says(
        simulation,
        "Old has 1023K free, less than the 6912K that the next young collection is expected to promote",
        "Nothing failed: Ergonomics names this decision",
        "not only the young part. That, and no fixed ratio",
    )


def test_larger_arrays_cause_no_full_collection(example):
    simulation = example("StraightToOld")
    assert kinds(simulation) == [("young", 10)]
    in_old = [block.origin.name for block in simulation.steps[-1].heap.old.blocks if block.origin.line]
    assert in_old == ["first", "fourth"]
    says(simulation, "fourth byte[] 4096K -> old", "4096K is at least half of eden (4096K), so old is tried before")


@pytest.mark.parametrize(
    ("flags", "startup", "lines", "in_old"),
    [
        ("-XX:+UseSerialGC", {}, [10], ["first", "second", "third"]),
        ("-XX:+UseSerialGC", IDE, [9], ["first", "second"]),
        ("-XX:+UseParallelGC", IDE, [9], ["first", "second"]),
        ("-XX:+UseParallelGC", {}, [], ["fourth"]),
    ],
)
def test_start_up_use_and_not_the_collector_explains_the_difference_from_the_book(
    example, flags, startup, lines, in_old
):
    simulation = example("Textbook", flags, **startup)
    assert [event.line for event in simulation.events] == lines
    assert [block.origin.name for block in simulation.steps[-1].heap.old.blocks if block.origin.line] == in_old


def test_an_array_that_could_never_fit(example):
    simulation = example("NeverFits")
    assert simulation.out_of_memory
    assert [kind for kind, _ in kinds(simulation)] == ["young", "young", "full", "young", "full"]
    says(
        simulation,
        "8000K is more than eden (2048K) and more than old (7168K), so it would not fit even in an empty heap",
        "Eden still cannot take 8000K, so a full collection follows",
        "ScavengeBeforeFullGC",
        "at NeverFits.main(NeverFits.java:7)",
    )


def test_live_data_leaves_no_room_unless_it_is_soft(example):
    says(example("NoRoom"), "1145K of old's 7168K is alive, which leaves 6022K. Neither can take 6300K")
    soft = example("SoftRoom")
    assert not soft.out_of_memory
    first, second = (event for event in soft.events if event.kind == "full")
    assert "only the last resort clears soft references" in str(first.text)
    assert "clears all soft references" in str(second.text)
    says(soft, "cache byte[] 900K freed: soft reference cleared", "large byte[] 6300K -> old")


def test_an_object_is_promoted_one_collection_after_it_reaches_the_threshold(example):
    says(
        example("Aging"), "256K -> survivor, age 1", "256K -> survivor, age 2", "256K -> old: age 2 meets the threshold"
    )


def test_a_stale_slot_keeps_an_array(example):
    assert [event.heap_after_bytes > 8192 * K for event in example("StaleSlot").events] == [True, False]


def test_a_leak_ends_in_the_last_resort(example):
    says(example("Leak"), "so a young collection is not safe", "The last resort", "OutOfMemoryError: Java heap space")


def test_the_trace_speaks_chinese(example):
    with language("zh"):
        says(example("SoftRoom"), "软引用被清除", "Minor GC（Allocation Failure）")


def test_a_long_loop_is_folded(main):
    simulation = main("for (int i = 0; i < 3000; i++) { byte[] junk = new byte[1 << 20]; }")
    assert len(simulation.events) > 400 > len(simulation.steps)
    says(simulation, f"{len(simulation.events) - 12} young and 0 full collections are left out", "junk byte[] ×7")


@pytest.mark.parametrize("name", ["SoftRoom", "Leak", "Aging", "Ergonomics"])
def test_blocks_add_up_in_every_step(example, name):
    for step in example(name).steps:
        for space in step.heap.spaces:
            assert sum(block.bytes for block in space.blocks) == space.used <= space.capacity
            assert all(block.bytes > 0 for block in space.blocks)


def test_a_cycle_dies_and_a_living_object_has_its_path_from_a_root(example):
    says(example("Cycle"), "left, right: these objects refer to each other", "Cycle.registry", "through .partner")


def test_the_dynamic_age_rule_is_named(example):
    says(example("DynamicAge"), "The dynamic age rule")


def test_a_result_that_rests_on_a_few_bytes_says_so(main):
    body = "byte[] a = new byte[256 << 10], b = new byte[4 << 20], c = new byte[4 << 20];"
    says(main(body), "a real run may go the other way")
    assert "a real run may go the other way" not in trace(main(body.replace("256", "64")))


def test_serial_is_suggested_where_the_book_would_differ(example):
    says(example("Textbook"), "If your book shows a collection there, add -XX:+UseSerialGC")


def test_a_young_collections_rows_add_up_to_what_it_freed(main):
    simulation = main("for (int i = 0; i < 3; i++) { byte[] junk = new byte[3 << 20]; }")
    step = next(step for step in simulation.steps if step.kind == "collect")
    assert sum(move.bytes for move in step.moves if move.target is None) == simulation.events[0].freed_bytes
