"""Restarts, rotation, overlaps, gaps, mixed JVMs and quotations."""

import re
from itertools import permutations

import pytest
from reading.logs import events, run_of, runs_of, text_of

from gcwhy import LimitError

CLOCKED = [
    "jdk8-cms-details-date",
    "jdk8-g1-details-date",
    "jdk21-g1-gcstar",
    "jdk21-g1-utctime",
    "jdk21-zgc-gen-gcstar",
]


def pieces(name, count):
    """Cut where a JVM may rotate: a legacy log only between records."""
    lines = text_of(name).splitlines(keepends=True)
    starts = run_of(text_of(name)).pauses["line"]
    cuts = [starts[len(starts) * n // count] - 1 + 3 * ("jdk8" not in name) for n in range(1, count)]
    return ["".join(lines[a:b]) for a, b in zip([0, *cuts], [*cuts, len(lines)], strict=True)]


@pytest.mark.parametrize("name", [*CLOCKED, "jdk11-g1-nodecorators"])
def test_rotated_pieces_in_any_order_are_the_whole(name):
    whole = run_of(text_of(name))
    for order in permutations(pieces(name, 3)):
        for run in (run_of(*order), run_of("".join(order))) if whole.clock else [run_of(*order)]:
            assert events(run) == events(whole)
            assert (run.start, run.end, run.gaps) == (whole.start, whole.end, ())


@pytest.mark.parametrize("name", CLOCKED)
def test_overlaps_count_once(name):
    a, b, c = pieces(name, 3)
    whole = run_of(text_of(name))
    for texts in ((a + b, b + c), (a + b + b + c,), (a + b + c, b), (a + b + c, a + b + c), (a, a + b + c)):
        run = run_of(*texts)
        assert events(run) == events(whole)
        assert run.heap["allocated_bytes"].sum() == whole.heap["allocated_bytes"].sum()


@pytest.mark.parametrize("name", CLOCKED)
def test_a_missing_piece_is_a_gap_that_no_rate_crosses(name):
    a, b, c, d, e = pieces(name, 5)
    whole, run = run_of(text_of(name)), run_of(a, e)
    (gap,) = run.gaps
    lost = whole.pauses.filter(whole.pauses["time"].is_between(gap.start, gap.end, closed="none"))
    assert lost.height == pytest.approx(run_of(b + c + d).pauses.height, abs=1)
    assert run.duration_s == pytest.approx(whole.duration_s - (gap.end - gap.start))
    assert run.heap["allocated_bytes"].null_count() == 1


def test_restarts_in_one_file_even_with_another_collector():
    names = ["jdk8-serial-details-date", "jdk17-g1-gc", "jdk21-g1-gc", "jdk8-parallel-verbose", "jdk25-zgc-gen-gcstar"]
    runs = runs_of("".join(map(text_of, names)))
    assert [events(run) for run in runs] == [events(run_of(text_of(name))) for name in names]
    assert [run.collector for run in runs] == ["serial", "g1", "g1", "parallel", "zgc"]


def test_a_restart_that_only_the_uptime_shows():
    line = "{0}.000: [GC (Allocation Failure)  900K->100K(2000K), 0.0{0}{1} secs]\n".format
    runs = runs_of("".join(line(time, run) for run in (1, 2) for time in (10, 20, 30)))
    assert [run.pauses["time"].to_list() for run in runs] == [[10, 20, 30]] * 2


def test_a_thread_dump_does_not_end_the_run():
    a, b = pieces("jdk8-parallel-details-date", 2)
    assert events(run_of(a + b[b.index("Heap\n") :] + b)) == events(run_of(a + b))


@pytest.mark.parametrize("who", [("[101]", "[202]"), ("[3fa9c1d07b2e][1]", "[77be0d4a91cf][1]")])
def test_two_jvms_that_write_to_one_file(who):
    texts = [
        re.sub(r"(?m)(?<=s\])", w, text_of(name)) for w, name in zip(who, ("jdk17-g1-gc", "jdk21-g1-gc"), strict=True)
    ]
    mixed = sorted("".join(texts).splitlines(keepends=True), key=lambda line: line[:8])
    assert sorted(map(events, runs_of("".join(mixed)))) == sorted(events(run_of(text)) for text in texts)


RECORD = "[GC (Allocation Failure) [PSYoungGen: 600K->80K(900K)] 600K->400K(1900K), 0.0021234 secs]"
EXIT = "Heap\n PSYoungGen      total 900K, used 700K [0x0000ff600000, 0x000100000000, 0x000100000000)\n"


@pytest.mark.parametrize(
    "quote",
    [
        f"** {RECORD} **",
        f"Let us look at that line again:\n\n{RECORD}",
        f"再看这一行。\n{RECORD}",
        EXIT + RECORD,
        RECORD[1:],
    ],
)
def test_a_quoted_record_counts_once(quote):
    assert len(events(*runs_of(f"{RECORD}\n{quote}\n"))) == 1


@pytest.mark.parametrize("between", ["", "round 2 done\n"])
def test_a_record_that_the_jvm_printed_twice_counts_twice(between):
    assert run_of(f"{RECORD}\n{between}{RECORD}\n").pauses.height == 2


def test_experiments_are_separate_runs():
    runs = runs_of(
        f"java -Xmx2m -Dkey=v Main\n{RECORD}\n{EXIT}Now with less.\n{EXIT}{RECORD.replace('1234', '9')}\n{EXIT}"
    )
    assert [(run.pauses.height, run.setup.flags) for run in runs] == [(1, ("-Xmx2m",)), (0, ()), (1, ())]


def test_too_many_runs_are_refused():
    with pytest.raises(LimitError, match="JVM runs"):
        runs_of("[0.005s] Using G1\n[0.006s] Using G1\n" * 5001)


def test_another_vms_record_is_no_pause_of_this_run():
    lines = text_of("jdk17-g1-gc").splitlines(keepends=True)
    lines.insert(30, '<exclusive-end id="9" timestamp="2027-01-02T04:48:21.331" durationms="53.712" />\n')
    runs = {run.setup.vm: run for run in runs_of("".join(lines))}
    assert events(runs["hotspot"]) == events(run_of(text_of("jdk17-g1-gc")))


def test_a_last_sample_with_no_size_leaves_the_tail_unknown():
    run = run_of(f"Using Epsilon\nHeap: 9M reserved, 9M (1%) committed, {'9' * 30}K (1%) used\n{EXIT}")
    assert run.tail_allocated_bytes is None


def test_the_console_beside_one_log_adds_its_out_of_memory_error():
    console = 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space\n'
    run = run_of(console, text_of("jdk17-g1-gc"), names=["out.txt", "gc.log"])
    assert run.notices.select("file", "line", "time").rows() == [("out.txt", 1, pytest.approx(run.end, abs=0.1))]
    assert not run.gaps
