"""Skipped rounds and escape analysis. What such loops compute is checked against a real JVM in data/java."""

from itertools import pairwise

import pytest

from gcwhy.simulator.java.loops import forward

SERIAL = "-XX:+UseSerialGC -Xms8m -Xmx8m"
USER = "static class User { int id; Object tags; } static Object kept;"


@pytest.mark.parametrize(
    "body",
    [
        'for (int i = 0; i < 60_000; i++) { kept = new byte[100]; String name = "u" + i; }',
        "var all = new LinkedList<Object>(); for (int i = 0; i < 30_000; i++) all.add(new long[20]); System.gc();",
        "for (int i = 0; i < 30_000; i++) { User u = new User(); u.tags = kept; kept = u; new long[20].clone(); }",
        "User tail = new User(); for (int i = 0; i < 200_000; i++) { User u = new User(); tail.tags = u; tail = u; }",
        "var all = new ArrayList<Object>(); int n = 0;"
        "try { while (true) { all.add(new long[20]); n++; } } finally { all = null; IO.print(n / 2000); }",
    ],
)
def test_skipping_rounds_changes_no_collection(main, monkeypatch, body):
    skipping = main(body, SERIAL, USER)
    monkeypatch.setattr(forward, "_WORTHWHILE", float("inf"))
    plain = main(body, SERIAL, USER)
    assert skipping.events
    assert [(event.kind, event.cause) for event in skipping.events] == [(e.kind, e.cause) for e in plain.events]
    assert [e.heap_after_bytes for e in skipping.events] == pytest.approx(
        [e.heap_after_bytes for e in plain.events], rel=0.01
    )
    assert skipping.output == plain.output


@pytest.mark.parametrize("flags", ["-Xmx20m", "-Xmx20m -XX:+UseG1GC", "-Xmx8m -XX:+UseSerialGC"])
@pytest.mark.parametrize("kind", ["ArrayList", "LinkedList"])
def test_small_objects_fill_the_heap_in_few_steps(main, flags, kind):
    simulation = main(
        f"var all = new {kind}<Integer>(); for (int i = 0; ; i++) all.add(i);", flags, max_steps=3 * 10**8
    )
    assert simulation.out_of_memory


@pytest.mark.parametrize(
    ("statements", "flags", "jdk", "removed"),
    [
        ("new User().id = i;", "", 8, True),
        ("new User().id = i;", "-XX:-DoEscapeAnalysis", 8, False),
        ("new User().id = i;", "-XX:-EliminateAllocations", 8, False),
        ("new User().id = i;", "-Xint", 8, False),
        ("kept = new User();", "", 8, False),
        ("new User().hashCode();", "", 8, False),
        ("User user = new User(); if (i % 1000 == 0) kept = user;", "", 8, False),
        ("new User().tags = new int[2];", "", 8, False),
        ("new User().tags = new int[2];", "", 21, True),
        ("new User().id = i;", "-XX:-DoEscapeAnalysis", 17, True),
    ],
)
def test_escape_analysis(main, statements, flags, jdk, removed):
    simulation = main(f"for (int i = 0; i < 1_500_000; i++) {{ {statements} }}", f"{SERIAL} {flags}", USER, jdk=jdk)
    assert (len(simulation.events) < 5) == removed
    if removed:
        assert "Escape analysis removed the allocations of User" in str(simulation.notes[-1])


def test_escape_analysis_in_a_loop_that_cannot_be_skipped(main):
    body = (
        "long sum = 0; for (int i = 0; i < 600_000; i++) { User u = new User(); u.id = i; sum += u.id; } IO.print(sum);"
    )
    simulation = main(body, SERIAL, USER)
    assert (simulation.output, len(simulation.events) < 4) == ("179999700000", True)


@pytest.mark.parametrize(("use", "jdk", "real"), [("", 11, 374), ("", 17, 13), ("bytes[i / 4_000_000] = 1;", 17, 374)])
def test_newer_releases_drop_an_array_that_is_never_used(main, use, jdk, real):
    body = f"for (int i = 0; i < 3_000_000; i++) {{ byte[] bytes = new byte[1024]; {use} }}"
    assert len(main(body, "-XX:+UseSerialGC -Xms30m -Xmx30m", jdk=jdk).events) == pytest.approx(real, rel=0.2)


@pytest.mark.parametrize(("reading", "printed"), [("all.get(39_997)", "39997"), ("all.get(20_000)", "20000")])
def test_a_skipped_chain_reads_as_if_it_had_been_made(main, reading, printed):
    body = f"var all = new LinkedList<Integer>(); for (int i = 0; i < 40_000; i++) all.add(i); IO.print({reading});"
    assert main(body).output == printed


def test_a_site_allocates_again_after_its_loop(main):
    members = f"{USER} static User make() {{ return new User(); }}"
    body = "for (int i = 0; i < 1_000_000; i++) make(); var all = new LinkedList<User>(); all.add(make()); System.gc();"
    old = main(body, SERIAL, members).steps[-1].heap.old
    assert sum(block.count for block in old.blocks if block.origin.type == "User") == 1


def test_a_string_is_two_of_the_objects_that_parallel_puts_in_old_between_full_collections(main):
    """A real JDK 8 lets old grow by 32 strings from one to the next."""
    body = """var ballast = new byte[3400 << 10]; var all = new Object[40_000];
        for (int i = 0; ; i++) all[i] = String.valueOf(10_000 + i).intern();"""
    sizes = [event.old_after_bytes for event in main(body, "-Xmx5m -Xms5m").events if event.kind == "full"]
    growth = sorted(after - before for before, after in pairwise(sizes))
    assert growth[len(growth) // 2] == pytest.approx(32 * 56, abs=56)


def test_jdk_8_fills_its_tlabs_to_the_end(main):
    """With a reserve at the end of each, this ran 37 full collections. A real JDK 8 runs these."""
    simulation = main("var all = new ArrayList<Object>(); while (true) all.add(new Object());", "-Xms5m -Xmx5m")
    assert [event.kind for event in simulation.events] == ["young"] * 4 + ["full"] * 3
