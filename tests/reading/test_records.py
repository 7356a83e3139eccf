"""Single records, each named for its trouble."""

import re
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from reading.logs import pause_of, run_of, runs_of, text_of

from gcwhy.reading import runs_in
from gcwhy.sources import Chunk

K, M = 1024, 1024 * 1024
YOUNG = "GC(4) Pause Young (Normal) (G1 Evacuation Pause) 24M->6M(64M) 250.000ms\n"
DECORATORS = {
    "time": "[2027-03-04T07:06:07.500+0200]",
    "utctime": "[2027-03-04T05:06:07.500+0000]",
    "uptime": "[12.500s]",
    "timemillis": "[1804136767500ms]",
    "uptimemillis": "[12500ms]",
    "uptimenanos": "[12500000000ns]",
    "hostname": "[shop-7d9f]",
    "pid": "[812]",
    "tid": "[815]",
    "level": "[info ]",
    "tags": "[gc          ]",
}


@pytest.mark.parametrize("size", [0, 1, 2, len(DECORATORS)])
def test_any_decorators(size):
    for names in combinations(DECORATORS, size):
        pause = pause_of("".join(DECORATORS[name] for name in names) + " " * bool(names) + YOUNG)
        assert (pause["duration_s"], pause["heap_before_bytes"]) == (0.25, 24 * M)
        dated = {"time", "utctime", "timemillis"} & set(names)
        assert pause["timestamp"] == (datetime(2027, 3, 4, 5, 6, 7, 250_000, UTC) if dated else None), names
        assert pause["time"] == (12.25 if any("up" in name for name in names) else 0 if dated else None), names


@pytest.mark.parametrize(
    ("zone", "hours"), [("-0330", -3.5), ("+0530", 5.5), ("+08:00", 8), ("-00:30", -0.5), ("Z", 0)]
)
def test_zones(zone, hours):
    run = run_of(f"[2027-03-04T12:00:00.250{zone}] {YOUNG}")
    assert run.epoch.utcoffset() == timedelta(hours=hours)
    assert run.epoch.replace(tzinfo=None) == datetime(2027, 3, 4, 12)


def test_decimal_commas():
    unified = pause_of("[5,082s] GC(1) Pause Young (Allocation Failure) 8M->1M(30M) 10,846ms\n")
    legacy = pause_of(
        "5,082: [GC [PSYoungGen: 90K->9K(99K)] 90K->9K(300K), 0,0803980 secs]"
        " [Times: user=0,25 sys=0,01, real=0,08 secs]\n"
    )
    assert (unified["time"], unified["duration_s"]) == (5.071154, 0.010846)
    assert (legacy["time"], legacy["duration_s"], legacy["user_s"]) == (5.082, 0.080398, 0.25)


@pytest.mark.parametrize(
    ("title", "kind", "cause", "qualifiers", "failure"),
    [
        ("Young (Mixed) (G1 Evacuation Pause)", "mixed", "G1 Evacuation Pause", "Mixed", None),
        ("Mixed (G1 Evacuation Pause)", "mixed", "G1 Evacuation Pause", None, None),
        ("Initial Mark (G1 Evacuation Pause)", "young", "G1 Evacuation Pause", "initial-mark", None),
        ("Full (System.gc())", "full", "System.gc()", None, None),
        (
            "Young (Normal) (X) (Evacuation Failure: Pinned)",
            "young",
            "X",
            "Normal; Evacuation Failure: Pinned",
            "evacuation",
        ),
        ("Young (Normal) (A New Cause) (A New Word)", "young", "A New Cause", "Normal; A New Word", None),
        ("Degenerated GC (Young) (Outside of Cycle)", "degenerated", None, "Young; Outside of Cycle", None),
        ("Something New (Quickly)", "something-new", None, "Quickly", None),
    ],
)
def test_titles_are_an_open_set(title, kind, cause, qualifiers, failure):
    pause = pause_of(f"GC(1) Pause {title} 9M->2M(20M) 1.5ms\n")
    assert [pause[name] for name in ("kind", "cause", "qualifiers", "failure")] == [kind, cause, qualifiers, failure]


def test_concurrent_mode_failure_with_another_thread_cutting_in():
    run = run_of(
        "10.000: [GC 10.000: [ParNew (promotion failed)\n"
        "Desired survivor size 1024 bytes, new threshold 1 (max 4)\n"
        "- age   1:       2048 bytes,       2048 total\n"
        ": 900K->900K(1000K), 0.2000000 secs]10.200: [CMS11.000: [CMS-concurrent-mark: 1.500/2.000 secs]"
        " [Times: user=7.00 sys=0.00, real=2.00 secs] \n"
        "[worker-3] INFO order 17 accepted (retry)\n"
        " (concurrent mode failure): 4900K->3000K(5000K), 9.2000000 secs] 5500K->3000K(6000K),"
        " [CMS Perm : 70K->60K(100K)], 9.4000000 secs] [Times: user=9.30 sys=0.10, real=9.40 secs] \n"
    )
    (pause,) = run.pauses.to_dicts()
    assert (pause["kind"], pause["turned_full"], pause["failure"]) == ("full", True, "concurrent-mode")
    assert (pause["time"], pause["duration_s"], pause["user_s"], pause["line"], pause["end_line"]) == (
        10,
        9.4,
        9.3,
        1,
        6,
    )
    sizes = [pause[f"{space}_{at}_bytes"] // K for space in ("young", "old", "metaspace") for at in ("before", "after")]
    assert sizes == [900, 0, 4600, 3000, 70, 60]
    assert run.ages.rows() == [(1, 1, 2048)]
    assert run.concurrent_phases.select("time", "duration_s").rows() == [(9, 2)]
    assert (run.collector, run.jdk_range) == ("cms", (None, 7))


def test_a_message_inside_a_full_pause():
    run = run_of(
        "7.000: [Full GC [PSYoungGen: 80K->79K(90K)] [PSOldGen: 200K->200K(200K)] 280K->279K(290K)"
        " [PSPermGen: 5K->5K(9K)]      GC time would exceed GCTimeLimit of 98%\n, 3.2000000 secs]\n"
    )
    assert run.pauses.select("kind", "duration_s").rows() == [("full", 3.2)]
    assert run.notices["kind"].to_list() == ["gc-time-limit"]


@pytest.mark.parametrize("title", ["GC--", "GC (Allocation Failure) --"])
def test_parallel_promotion_failure(title):
    assert pause_of(f"[{title}[PSYoungGen: 9K->9K(9K)] 18K->19K(20K), 0.5 secs]\n")["failure"] == "promotion"


def test_g1_without_details_marks_an_evacuation_failure_like_parallel():
    assert pause_of("[GC pause (G1 Evacuation Pause) (young)-- 90M->88M(96M), 0.02 secs]\n")["failure"] == "evacuation"


def test_fractional_sizes_remember_their_grain():
    pause = pause_of(
        "1.0: [GC pause (young) (to-space exhausted), 0.1 secs]\n"
        "      [Object Copy (ms):  9.1  8.9  9.0\n"
        "   [Eden: 118.0M(118.0M)->0.0B(2.5G) Survivors: 0.0B->1024.0K Heap: 1.5G(4.0G)->1.4G(4.0G)]\n"
    )
    assert (pause["eden_before_bytes"], pause["eden_capacity_bytes"]) == (118 * M, 2560 * M)
    assert (pause["grain_bytes"], pause["failure"]) == (round(102.4 * M), "evacuation")


def test_shenandoah_in_the_legacy_dialect():
    run = run_of(
        "Trigger: Learning 1 of 5. Free (44M) is below initial threshold (45M)\n"
        "1.000: [Concurrent reset, start]\n"
        "1.000: [Concurrent reset 20M->20M(64M), 1.000 ms]\n"
        "1.001: [Pause Init Mark (process weakrefs), start]\n"
        "1.001: [Pause Init Mark (process weakrefs), 0.500 ms]\n"
        "1.002: [Concurrent cleanup 25M->10M(64M), 8.000 ms]\n"
        "2.000: [Pause Full 60M->12M(64M), 30.000 ms]\n"
    )
    assert (run.collector, run.dialect, run.unread) == ("shenandoah", "legacy", ())
    assert run.pauses.select("kind", "time", "duration_s").rows() == [("init-mark", 1.001, 0.0005), ("full", 2, 0.03)]
    assert run.cycles.select("time", "duration_s", "cause", "freed_bytes").rows() == [(1, 0.01, "Learning", 15 * M)]


def test_two_writers_in_one_number_invent_nothing():
    good = "{0}.000: [GC (Allocation Failure)  900K->100K(2000K), 0.0{0} secs]\n".format
    run = run_of(good(11) + "12.00012.000: : [GC (Allocation Failure)  900K->100K(2000K), 0.012 secs]\n" + good(13))
    assert run.pauses["duration_s"].to_list() == [0.011, 0.012, 0.013]
    assert run.pauses["time"].to_list() == [11, 11.011, 13]


@pytest.mark.parametrize("torn", ["GC(5) Pause Full (System.gc()) 24M->6", "GC(5) Pause Full (System.gc())"])
def test_a_pause_that_cannot_be_read_is_cited(torn):
    run = run_of(YOUNG + "hello\n" + torn + "\n" + YOUNG.replace("(4)", "(6)"))
    assert (run.pauses.height, [place.line for place in run.unread], run.lines) == (2, [3], 4)


def test_output_on_the_same_line():
    run = run_of(f"progress 40%[1.000s][info][gc] {YOUNG.strip()}[2.000s][info][gc] {YOUNG.replace('(4)', '(5)')}")
    assert run.pauses["time"].to_list() == [0.75, 1.75]


def test_a_paste_that_lost_its_line_breaks():
    record = "{0}.000: [GC (Allocation Failure) [PSYoungGen: 9K->1K(9K)] 1{0}K->5K(30K), 0.01 secs] ".format
    assert run_of("".join(map(record, range(1, 9)))).pauses["time"].to_list() == list(range(1, 9))


def test_a_unified_paste_that_lost_its_line_breaks():
    text = text_of("jdk21-g1-gcstar")
    text = text[text.index("GC(0)") - 28 : text.rindex("Real=")]
    joined, whole = run_of(text.replace("\n", " ")), run_of(text)
    columns = ["time", "kind", "duration_s", "eden_before_bytes", "user_s"]
    assert joined.pauses.select(columns).equals(whole.pauses.select(columns))


def test_out_of_memory():
    run = run_of(
        f'[1.000s] {YOUNG}Exception in thread "main" java.lang.OutOfMemoryError: Metaspace\n\tat A.b(A.java:1)\n'
    )
    assert run.notices.select("kind", "detail", "time", "line").rows() == [("out-of-memory", "Metaspace", 1, 2)]


def test_a_log_of_safepoints_alone_does_not_claim_that_there_were_no_pauses():
    line = (
        '[{}.0s][info][safepoint] Safepoint "{}", Reaching safepoint: 2000 ns, At safepoint: 1 ns, Total: 5000000 ns\n'
    )
    run = run_of(line.format(1, "G1CollectFull") + line.format(2, "ThreadDump"))
    assert not run.prints_pauses
    assert run.safepoints.select("gc", "duration_s", "reach_s").rows() == [(True, 0.005, 2e-6), (False, 0.005, 2e-6)]


def test_application_output_is_no_run():
    assert runs_of("Heap\njava -Xmx1g Main\nDumping heap to x\nMemory: 512M\n") == []


def test_pieces_of_a_record_are_a_run_only_on_request():
    chunks = [
        Chunk("-", b" PSYoungGen      total 2560K, used 20K\n  eden space 2048K, 1% used [0x1000,0x6000,0x201000)\n")
    ]
    assert runs_in(chunks) == []
    (run,) = runs_in(chunks, fragments=True)
    assert run.printouts.select("moment", "space", "used_bytes").rows() == [
        (None, "young", 20 * K),
        (None, "eden", 20 * K),
    ]


def test_numbers_that_ran_together_are_unknown():
    huge = "9" * 30
    run = run_of(
        f"[{huge}-01-02T03:04:05.000+0000] GC({huge}) Pause Full (X) {huge}M->1M(9M) 1.0ms\n"
        f"GC(2) Pause Full (X) {huge}.0ms\n"
    )
    assert run.pauses.select("gc_id", "heap_before_bytes", "timestamp", "duration_s").rows() == [
        (None, None, None, 0.001)
    ]
    assert [place.line for place in run.unread] == [2]


def test_a_corrupt_date_or_age_is_unknown():
    run = run_of(f"GC(4) - age 999: 8 bytes, 8 total\n[0000-01-02T03:04:05.000+0000][1.000s] {YOUNG}")
    assert (run.pauses["timestamp"].to_list(), run.epoch, run.ages.height) == ([None], None, 0)


def test_a_corrupt_region_count_leaves_the_smallest_region():
    assert run_of(f"GC(4) Eden regions: 999999999999->0(1)\n{YOUNG}").setup.region_bytes == M


def test_mixed_pauses_do_not_dilute_the_promotion_rate():
    record = "GC({0}) Old regions: 4->6\n[{0}.000s] GC({0}) Pause Young ({1}) (G1 Evacuation Pause) 9M->6M(64M) 1.0ms\n"
    text = "".join(record.format(n, "Mixed" if n % 2 else "Normal") for n in range(1, 21))
    assert run_of("Heap Region Size: 1M\n" + text).summary.promotion_rate == 2 * M


def test_an_address_too_high_to_hold_exactly_is_unknown():
    run = run_of("Heap\n  eden space 2048K, 1% used [0xffffffff00000000,0xffffffff00005008,0xffffffff00200000)\n")
    assert run.printouts.select("used_bytes", "top", "used_percent").rows() == [(None, None, 1)]


def test_phases_that_differ_only_in_a_number_keep_their_names():
    run = run_of(
        "[0.1s][info][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)\n"
        "[0.1s][debug][gc,phases] GC(0)     Post Evacuate Cleanup 1: 0.1ms\n"
        "[0.1s][debug][gc,phases] GC(0)     Post Evacuate Cleanup 2: 0.2ms\n"
        "[0.1s][info][gc,phases] GC(0)   Other: 0.3ms\n"
        "[0.1s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 7M->5M(32M) 5.907ms\n"
    )
    assert run.phases.select("name", "duration_s").rows() == [
        ("Post Evacuate Cleanup 1", 0.0001),
        ("Post Evacuate Cleanup 2", 0.0002),
        ("Other", 0.0003),
    ]


@pytest.mark.parametrize("young", ["[PSYoungGen: {}]", "[ParNew: {}, 0.0010000 secs]"])
def test_the_rest_of_a_torn_record_changes_no_other_pause(young):
    run = run_of(
        f"1.000: [GC (Allocation Failure) {young.format('900K->100K(1000K)')} 900K->300K(9000K), 0.0020000 secs]\n"
        f"ilure) {young.format('950K->200K(1000K)')} 1150K->500K(9000K), 0.0030000 secs]\n"
    )
    assert run.pauses.select("young_before_bytes", "young_after_bytes").rows() == [(900 * 1024, 100 * 1024)]
    assert [place.line for place in run.unread] == [2]


def test_shenandoahs_pacer_tells_what_the_cycle_before_marked():
    text = text_of("jdk17-shenandoah-gcstar")
    printed = [int(size) << 10 for size in re.findall(r"Expected Live: (\d+)K", text)]
    assert run_of(text).cycles["live_bytes"].drop_nulls().to_list() == printed[1:]


def test_the_old_generation_names_the_collector():
    young = "[GC (Allocation Failure) [DefNew: 9K->1K(10K), 0.01 secs] 9K->2K(30K), 0.01 secs]\n"
    assert run_of(young + "[CMS-concurrent-mark: 0.010/0.010 secs]\n").collector == "cms"
    full = "[Full GC (System.gc()) [Tenured: 1K->1K(20K), 0.01 secs] 9K->1K(30K), 0.01 secs]\n"
    assert run_of(young.replace("DefNew", "ParNew") + full).collector == "serial"
