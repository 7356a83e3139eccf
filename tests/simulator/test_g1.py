import pytest

from gcwhy.errors import UsageError
from gcwhy.simulator.jvm_log import jvm_log
from gcwhy.units import K, M

FLAGS = "-XX:+UseG1GC -Xms32m -Xmx32m"
CHURN = "for (int i = 0; i < 6; i++) { Object junk = new %s; }"


def pauses(simulation):
    return [(event.kind, event.phase) for event in simulation.events]


def told(simulation):
    return " ".join(str(event.text) for event in simulation.events)


def test_g1_is_the_default_from_jdk_9_on(main):
    assert [main("", "-Xmx32m", jdk=jdk).collector for jdk in (8, 11, 21)] == ["parallel", "g1", "g1"]


@pytest.mark.parametrize(("jdk", "regions"), [(8, 7), (11, 7), (17, 6), (21, 6), (25, 14)])
def test_the_first_eden_is_a_real_jvms(main, jdk, regions):
    assert main("", "-XX:+UseG1GC -Xms64m -Xmx64m", jdk=jdk).final.eden.capacity == regions * M


@pytest.mark.parametrize(("length", "regions"), [(512 * K - 16, 0), (512 * K - 15, 1), (M, 2)])
def test_over_half_a_region_is_humongous(main, length, regions):
    assert main(f"byte[] a = new byte[{length}];", FLAGS, jdk=21).final.regional.humongous.regions == regions


def test_a_young_pause_frees_humongous_primitives_but_not_references(main):
    primitives = main(CHURN % "byte[2500 * 1024]", FLAGS, jdk=21)
    assert [(event.cycle, event.after.regional.humongous.regions) for event in primitives.events] == [("undo", 0)]
    assert "eager reclaim" in told(primitives)
    references = main(CHURN % "Object[625 * 1024]" + "System.gc();", FLAGS, jdk=21)
    assert references.events[0].after.regional.humongous.regions == 12


def test_an_old_object_keeps_a_humongous_array_through_young_pauses(main):
    body = "Object[] box = new Object[1]; System.gc(); box[0] = new byte[1 << 20];" + CHURN % "byte[2500 * 1024]" * 2
    young = [event for event in main(body, FLAGS, jdk=21).events if event.kind == "young"]
    assert [event.after.regional.humongous.regions for event in young] == [2] * 3


def test_marking_leads_to_mixed_pauses(example):
    simulation = example("G1Mixed")
    assert pauses(simulation)[5:] == [
        *[("young", "concurrent-start"), ("remark", None), ("cleanup", None), ("young", "prepare-mixed")],
        *[("mixed", "mixed")] * 3,
    ]
    assert [event.heap_after_bytes // M for event in simulation.events[-4:]] == [20, 18, 16, 14]


def test_a_failed_evacuation_leads_to_a_full_collection(example):
    simulation = example("G1Exhausted", "-Xlog:gc")
    assert [(event.kind, event.outcome) for event in simulation.events[:3]] == [("young", "failed")] * 2 + [
        ("full", "done")
    ]
    assert "(G1 Evacuation Pause) (Evacuation Failure) 8M->9M(16M)" in jvm_log(simulation)
    assert "To-space exhausted" in jvm_log(example("G1Exhausted", "-Xlog:gc", jdk=11))


@pytest.mark.parametrize(
    ("jdk", "cause"), [(8, "Allocation Failure"), (11, "G1 Humongous Allocation"), (21, "G1 Compaction Pause")]
)
def test_two_full_collections_come_before_the_error(main, jdk, cause):
    simulation = main("byte[] a = new byte[40 << 20];", FLAGS, jdk=jdk)
    assert simulation.out_of_memory
    assert [(e.cause, e.phase) for e in simulation.events if e.kind == "full"] == [
        (cause, None),
        (cause, "last-resort"),
    ]


def test_an_explicit_concurrent_cycle_clears_a_weak_reference_to_a_humongous_array(main):
    body = "java.lang.ref.WeakReference<byte[]> weak = new java.lang.ref.WeakReference<>(new byte[1 << 20]);"
    body += "System.gc(); System.out.print(weak.get() == null);"
    simulation = main(body, f"{FLAGS} -XX:+ExplicitGCInvokesConcurrent", jdk=21)
    assert [(e.kind, e.after.regional.humongous.regions) for e in simulation.events] == [
        ("young", 2),
        ("remark", 0),
        ("cleanup", 0),
    ]
    assert simulation.output == "true"


@pytest.mark.parametrize("jdk", [8, 17, 21])
@pytest.mark.parametrize("name", ["G1Humongous", "G1Mixed", "G1Exhausted"])
def test_regions_and_blocks_add_up_in_every_step(example, name, jdk):
    for step in example(name, "-XX:+UseG1GC", jdk=jdk).steps:
        heap = step.heap
        assert sum(region.used for region in heap.regions) == heap.used
        assert len(heap.regions) * heap.region_bytes == heap.capacity
        assert sum(region.kind != "free" for region in heap.regions) == sum(space.regions for space in heap.spaces)
        assert all(block.bytes > 0 for space in heap.spaces for block in space.blocks)


def test_too_many_regions_are_refused(main):
    with pytest.raises(UsageError, match="G1HeapRegionSize"):
        main("", "-Xmx100g -XX:G1HeapRegionSize=1m", jdk=21)


def test_a_printed_literal_takes_a_survivor_region(main):
    """On a real JDK 21 that region splits the free ones, so the array costs a second pause."""
    body = 'System.gc(); System.out.println("After"); byte[] b = new byte[6571 << 10];'
    simulation = main(body, "-Xms10m -Xmx10m", jdk=21)
    assert [event.kind for event in simulation.events][:3] == ["full", "young", "young"]


@pytest.mark.parametrize(("jdk", "regions"), [(17, [6, 3, 6]), (21, [6, 2, 5])])
def test_the_first_edens_are_as_long_as_a_real_jvms(main, jdk, regions):
    body = "var all = new ArrayList<Object>(); for (int i = 0; i < 300; i++) all.add(new byte[100 * 1024]);"
    events = main(body, "-Xms60m -Xmx60m", jdk=jdk).events
    assert [event.before.eden.regions for event in events[:3]] == regions


def test_a_string_that_doubles_runs_out_as_on_a_real_jvm(main):
    """Joining two strings needs little of the JDK's own code, so eden stays within one region."""
    body = 'var all = new ArrayList<String>(); for (String text = "12345678"; ; text = text + text) all.add(text);'
    simulation = main(body, "-Xms9m -Xmx9m", jdk=21)
    assert [event.kind for event in simulation.events if event.cause][:4] == ["young", "young", "full", "full"]
