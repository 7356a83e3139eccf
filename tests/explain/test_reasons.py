"""Reasons, on real logs of programs whose behaviour is known."""

import polars as pl
from explain.helpers import everything, first, inferred, pasted, recorded, said

from gcwhy.explain import explain_pause
from gcwhy.units import K


def test_serial_refuses_a_young_collection_without_the_guarantee():
    found = explain_pause(recorded("guarantee-refused-8-serial"), 2)
    assert said(found)["guarantee.no"] == {"estimate": 6144 * K, "young": 6560 * K, "free": 4096 * K}
    assert inferred(found) == {"guarantee.no"}
    assert "young_refused" in said(found)


def test_a_refusal_is_only_inferred_where_the_log_rounds(tmp_path):
    exact = recorded("guarantee-refused-17-serial")
    assert "young_refused" in said(explain_pause(exact, 2)).keys() - inferred(explain_pause(exact, 2))
    lines = exact.excerpt(exact.files[0], 1, exact.lines)
    (run,) = pasted(tmp_path, "\n".join(line for line in lines if "[debug]" not in line))
    assert "young_refused" in inferred(explain_pause(run, 2))
    assert "after_refusal" in inferred(explain_pause(run, 3))


def test_parallel_skips_a_young_collection():
    assert said(explain_pause(recorded("guarantee-refused-17-parallel"), 2))["scavenge.no"]["free"] == 4096 * K


def test_promotion_failure():
    young, full = (explain_pause(recorded("promotion-failure-8-parallel"), number) for number in (1, 2))
    assert young.tone == "trouble"
    assert {"promotion_failed_sizes", "grew_copies"} <= said(young).keys()
    assert said(full)["stays_in_young"] == {"left": 2303 * K}
    assert "after_promotion_failure" in said(full)
    assert {"promotion_failed_sizes", "turned_full"} <= said(
        first(recorded("promotion-failure-8-serial"), number=1)
    ).keys()


def test_serial_collects_old_after_growing_it():
    assert said(first(recorded("grow-list-8-serial"), kind="full"))["old_collects.yes"] == {"growth": 1028 * K}


def test_a_pretenured_object_has_no_young_collection():
    found = said(explain_pause(recorded("pretenure-fills-old-8-serial"), 2))
    assert "turned_full" not in found
    assert {"no_young_first_serial", "straight_to_old_if_whole"} <= found.keys()


def test_the_running_total_lowers_the_threshold_and_the_next_pause_promotes():
    run = recorded("dynamic-age-cumulative-8-serial")
    age = said(explain_pause(run, 4))["threshold.lowered"]["age"]
    assert said(explain_pause(run, 5))["aged_out"] == {"threshold": age}


def test_no_object_of_an_ordinary_workload_is_called_larger_than_eden():
    run = recorded("jdk11-serial-gcstar")
    fulls = [said(explain_pause(run, number)) for number in run.pauses.filter(pl.col("turned_full"))["number"]]
    assert fulls
    assert not any({"bigger_than_eden", "last_resort"} & found.keys() for found in fulls)


def test_a_pause_with_no_cause_is_not_blamed_on_a_large_object(tmp_path):
    found = everything(
        pasted(
            tmp_path,
            """CommandLine flags: -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
0.100: [GC [PSYoungGen: 1000K->300K(9216K)] 1000K->300K(19456K), 0.0010000 secs]
0.101: [Full GC (System) [PSYoungGen: 300K->0K(9216K)] [PSOldGen: 0K->280K(10240K)] 300K->280K(19456K), 0.0050 secs]""",
        )
    )
    assert "scavenge_first" in said(found[0])
    assert not {"eden_short", "too_big_for_old"} & said(found[0]).keys()


def test_g1():
    run = recorded("jdk21-g1-uptimemillis")
    assert said(first(run, cause="G1 Humongous Allocation"))["g1_humongous"]["half"] == 512 * K
    assert "g1_threshold_adaptive" in said(first(run, qualifiers="Concurrent Start"))
    assert "g1_threshold" in said(first(recorded("jdk8-g1-details-date"), qualifiers="young; initial-mark"))
    assert "g1_evacuation_failed" in said(first(run, failure="evacuation"))
    full = first(run, cause="G1 Compaction Pause")
    assert (full.tone, "g1_full_after_failures" in said(full)) == ("trouble", True)
    assert first(run, cause="System.gc()").tone == "notable"
    assert first(run, kind="remark").tone == "normal"


def test_cms():
    run = recorded("jdk8-cms-details-date")
    assert "cms_occupancy" in said(first(run, kind="initial-mark"))
    assert "freed" not in said(first(run, kind="remark"))
    assert "cms_mode_failure" in said(first(run, failure="concurrent-mode"))


def test_shenandoah():
    run = recorded("jdk17-shenandoah-gc")
    assert "degenerated_outside" in said(first(run, qualifiers="Outside of Cycle"))
    assert {"degenerated", "failed_request"} <= said(first(run, kind="degenerated")).keys()
    assert {"part_of_cycle", "learning"} <= said(first(run, kind="init-mark")).keys()


def test_zgc_is_explained_by_its_stalls():
    found = everything([recorded("allocation-stall-jdk25-zgc-gen")])
    (cycle,) = (each for each in found if each.chosen.key == "explain.chosen.stall")
    assert cycle.tone == "trouble"
    assert said(cycle)["stalls"]["longest"] == recorded("allocation-stall-jdk25-zgc-gen").stalls["duration_s"].max()


def test_a_pause_that_mostly_waited(tmp_path):
    line = "[GC (Allocation Failure) [PSYoungGen: 8192K->300K(9216K)] 8192K->300K(19456K), 2.5 secs] [Times: user={}]"
    (slow,) = everything(pasted(tmp_path, line.format("0.05 sys=0.01, real=2.50 secs")))
    (busy,) = everything(pasted(tmp_path, line.format("9.05 sys=0.01, real=2.50 secs")))
    assert ("waited" in inferred(slow), slow.tone) == (True, "trouble")
    assert "waited" not in said(busy)


def test_an_error_belongs_to_the_full_collection_not_to_a_marking_pause_after_it(tmp_path):
    text = """\
[1.001s][info][gc] GC(9) Pause Full (G1 Compaction Pause) 16M->15M(16M) 1.000ms
[1.002s][info][gc] GC(10) Pause Full (G1 Compaction Pause) 15M->15M(16M) 1.000ms
[1.003s][info][gc] GC(8) Pause Remark 15M->15M(16M) 0.010ms
Exception in thread "main" java.lang.OutOfMemoryError: Java heap space"""
    first_full, second_full, remark = map(said, everything(pasted(tmp_path, text)))
    assert {"last_resort", "out_of_memory"} <= second_full.keys()
    assert not {"last_resort", "out_of_memory", "error_follows"} & (first_full | remark).keys()


def test_lines_picked_from_a_log_are_not_taken_for_neighbours(tmp_path):
    line = "[Full GC (Ergonomics) [PSYoungGen: 352K->0K(9216K)] [ParOldGen: {0}K->{1}K(10240K)] "
    line += "{2}K->{1}K(19456K), 0.1 secs]"
    grepped = "\n".join(line.format(old, 3000 + old // 100, old + 352) for old in (9100, 9200))
    assert not {"straight_to_old", "young_skipped"} & said(everything(pasted(tmp_path, grepped))[1]).keys()
    young = "[GC (Allocation Failure) [PSYoungGen: 8500K->300K(9216K)] 9500K->1400K(19456K), 0.004 secs]"
    found = said(everything(pasted(tmp_path, f"{young}\n{line.format(9100, 3000, 9452)}"))[1])
    assert "straight_to_old_if_whole" in found
