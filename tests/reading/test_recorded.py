"""Real logs of JDK 8 to 25, against what the JVM itself reported and against a line-by-line reading."""

import re
from datetime import datetime

import pytest
from reading.logs import DATA, TRUTH, run_of, text_of

import gcwhy
from gcwhy.model import SCHEMAS
from gcwhy.model.frames import schema_of

K, M = 1024, 1024 * 1024


@pytest.mark.parametrize("name", TRUTH)
def test_pauses_are_exact(name):
    truth = TRUTH[name]
    (run,) = gcwhy.read(sorted(DATA.glob(f"{name}.log*"), reverse=True))
    assert run.prints_pauses == (truth["pauses"] is not None)
    assert run.pauses.height == (truth["pauses"] or 0)
    assert run.pauses["duration_s"].sum() == pytest.approx(truth["total_pause_s"] or 0, abs=2e-6)
    assert (run.pauses["kind"] == "full").sum() == (truth["full_pauses"] or 0)
    assert not run.unread and not run.gaps
    assert run.collector == (None if name == "jdk8-serial-verbose" else truth["collector"].split("-")[0])
    assert (run.jdk_range[0] or 0) <= truth["jdk"] <= (run.jdk_range[1] or 99)
    assert all(getattr(run, table).schema == schema_of(table) for table in SCHEMAS)
    if run.clock:
        assert run.pauses["time"].diff().fill_null(0).min() in (None, pytest.approx(0, abs=0.002))
        assert run.end <= truth["uptime_s"] + 0.5


@pytest.mark.parametrize("name", [name for name in TRUTH if not re.search("zgc|shenandoah|rotated", name)])
def test_allocation_is_what_the_jvm_counted(name):
    run = run_of(text_of(name))
    allocated = run.heap["allocated_bytes"].sum() + (run.tail_allocated_bytes or 0)
    assert allocated == pytest.approx(TRUTH[name]["allocated_bytes"], rel=0.1)


def test_legacy_figures():
    text = text_of("jdk8-parallel-details-date")
    line = (
        r"(\S+): \[GC \((.*?)\) \[PSYoungGen: (\d+)K->(\d+)K\((\d+)K\)\] (\d+)K->(\d+)K\((\d+)K\), "
        r"([\d.]+) secs\] \[Times: user=([\d.]+) sys=([\d.]+), real=([\d.]+)"
    )
    expected = [
        (datetime.fromisoformat(date), cause, *(int(size) * K for size in rest[:6]), *map(float, rest[6:]))
        for date, cause, *rest in re.findall(line, text)
    ]
    sizes = [f"{space}_{figure}_bytes" for space in ("young", "heap") for figure in ("before", "after", "capacity")]
    young = run_of(text).pauses.filter(kind="young")
    assert len(expected) > 50
    assert young.select("timestamp", "cause", *sizes, "duration_s", "user_s", "sys_s", "real_s").rows() == expected


def test_a_gc_id_is_no_uptime():
    text = text_of("jdk8-cms-everything")
    starts = re.findall(r"([\d.]+): #\d+: \[(?:Full )?GC \(", text)
    assert run_of(text).pauses["time"].to_list() == list(map(float, starts))


def test_unified_g1_figures():
    text = text_of("jdk21-g1-gcstar")
    young = run_of(text).pauses.filter(cause="G1 Evacuation Pause")
    for pause in young.iter_rows(named=True):
        record = "\n".join(text.splitlines()[pause["line"] - 1 : pause["end_line"]])
        assert record.splitlines()[0].endswith("(G1 Evacuation Pause)") and "Real=" in record.splitlines()[-1]
        for space in ("Eden", "Survivor", "Old", "Humongous"):
            regions = re.search(rf"{space} regions: (\d+)->(\d+)", record).groups()
            assert [pause[f"{space.lower()}_{at}_bytes"] for at in ("before", "after")] == [int(n) * M for n in regions]
        end, millis = re.search(r"\[([\d.]+)s\].*Pause.* ([\d.]+)ms", record).groups()
        assert pause["time"] == pytest.approx(float(end) - float(millis) / 1000)
    assert young.height > 50


def test_region_size_is_inferred_where_the_header_is_gone():
    text = text_of("jdk21-g1-gcstar")
    doubled = re.sub(
        r"(\d+)M->(\d+)M",
        lambda m: f"{int(m[1]) * 8}M->{int(m[2]) * 8}M",
        text[text.index("GC(3)") : text.index("] Heap\n")],
    )
    assert run_of(doubled).setup.region_bytes == 8 * M


@pytest.mark.parametrize("name", ["jdk17-zgc-gc", "jdk21-zgc-gen-gc"])
def test_the_heap_limit_is_inferred_from_zgcs_percentages(name):
    assert run_of(text_of(name)).setup.heap_max_bytes == 96 * M


def test_printouts_ages_and_safepoints():
    text = text_of("jdk8-serial-everything")
    run = run_of(text)
    eden = run.printouts.filter(space="eden")
    addresses = re.findall(r"eden space .*\[(\w+), (\w+), (\w+)\)", text)
    assert eden.select("bottom", "top", "end").rows() == [tuple(int(a, 16) for a in row) for row in addresses]
    assert eden.filter(moment="before")["pause"].to_list() == run.pauses["number"].to_list()
    assert eden.filter(moment="after")["pause"].to_list() == run.pauses["number"].to_list()
    assert run.ages["bytes"].to_list() == list(map(int, re.findall(r"- age +\d+: +(\d+)", text)))
    assert run.safepoints["duration_s"].to_list() == list(map(float, re.findall(r"stopped: ([\d.]+)", text)))
    assert run.safepoints["gc"].sum() == run.pauses.height
    assert run.setup.heap_max_bytes == 48 * M and run.setup.version == "1.8.0_472-b08"


def test_a_major_collection_survives_the_minor_ones_inside_it():
    text = text_of("jdk25-zgc-gen-gcstar")
    run = run_of(text)
    ends = re.findall(r"GC\((\d+)\) (M..or) Collection \((.*)\) (\d+)M.*->(\d+)M", text)
    expected = sorted((int(n), kind.lower(), cause, int(a) * M, int(b) * M) for n, kind, cause, a, b in ends)
    done = run.cycles.filter(aborted=False).sort("gc_id")
    assert done.select("gc_id", "kind", "cause", "heap_before_bytes", "heap_after_bytes").rows() == expected
    assert run.stalls["thread"].to_list() == re.findall(r" Stall \((.*)\) ", text.replace("(Allocation Stall)", ""))


def test_outermost_phases_fit_in_their_pause():
    for name in ("jdk17-g1-debug", "jdk25-parallel-debug", "jdk8-g1-details-date", "jdk8-cms-everything"):
        run = run_of(text_of(name))
        share = run.phases.filter(depth=0)["duration_s"].sum() / run.pauses["duration_s"].sum()
        assert 0.6 < share < 1.02, name


def test_serial_17_sizes_go_to_the_pause_that_they_describe():
    pauses = run_of(text_of("jdk17-serial-gcstar")).pauses
    young, full = pauses.filter(pauses["gc_id"].is_in([14, 15])).to_dicts()
    assert (young["young_before_bytes"], young["old_before_bytes"], young["freed_bytes"]) == (
        9063 * K,
        22094 * K,
        7 * M,
    )
    assert (full["young_before_bytes"], full["old_after_bytes"], full["freed_bytes"]) == (None, 15518 * K, 8 * M)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("cms-statistics", {"young": 13, "initial-mark": 2, "remark": 2, "full": 1}),
        ("cms-scavenge-verbose", {"young": 14, "initial-mark": 1, "remark": 1, "full": 1}),
        ("cms-scavenge-unified", {"young": 14, "initial-mark": 2, "remark": 1, "full": 1}),
        ("g1-verify", {"young": 18, "mixed": 1, "remark": 2, "cleanup": 2, "full": 1}),
        ("parallel-adaptive", {"young": 27, "full": 3}),
        ("zgc-trace", {"mark-start": 3, "mark-end": 3, "relocate-start": 3}),
        ("zgc-tid", {}),
    ],
)
def test_diagnostic_flags_add_and_lose_no_pause(name, kinds):
    run = run_of(text_of(f"odd-{name}"))
    assert dict(run.pauses.group_by("kind").len().rows()) == kinds
    assert not run.unread
