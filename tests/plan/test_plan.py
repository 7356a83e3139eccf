import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from findings.made_logs import QUICK, RECORDED, TROUBLES, read, recorded, service, young_pauses

import gcwhy
from gcwhy.findings import facts
from gcwhy.findings.plan import advising, plan_for
from gcwhy.findings.plan.known import with_flags
from gcwhy.hotspot.flags import Flags
from gcwhy.units import G, M

DATA = Path(__file__).parent / "data"


def log(name):
    return gcwhy.read(DATA / f"{name}.log.gz")[0]


def on(run, **setup):
    return replace(run, setup=replace(run.setup, **setup))


def advice_of(run):
    return [advice for finding in run.findings for advice in finding.advice]


def flags_of(run):
    return [flag for advice in advice_of(run) for flag in advice.flags]


def test_every_kind_of_facts_has_an_adviser():
    kinds = {kind for kind in vars(facts).values() if getattr(kind, "__module__", None) == facts.__name__}
    assert kinds == advising._ADVISERS.keys()


@pytest.mark.parametrize("path", [*RECORDED, *sorted(DATA.iterdir())], ids=lambda path: path.name)
def test_no_two_pieces_of_advice_disagree(path):
    run = gcwhy.read(path)[0]
    values = [Flags.parse(advice.flags).values for advice in advice_of(run)]
    merged = {name: value for each in values for name, value in each.items()}
    assert all(each.items() <= merged.items() for each in values)
    assert not [flag for flag in flags_of(run) for advice in advice_of(run) if flag.startswith(advice.remove)]
    assert path.name.startswith("healthy") <= (plan_for(run.findings) is None)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("lucene-evacuation", "-XX:MaxNewSize=32m"),
        ("cheap-evacuation", "-XX:MaxNewSize=64m -Xms192m -Xmx192m"),
        ("serial-huge-young", "-Xmn80m"),
        ("code-cache", "-XX:ReservedCodeCacheSize=1g"),
        ("preventive", "-XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC"),
        ("permgen", "-XX:PermSize=384m"),
    ],
)
def test_the_plan_acts_on_the_cause(name, flags):
    assert " ".join(plan_for(log(name).findings).flags) == flags


def test_no_flag_is_offered_against_jcmd():
    assert flags_of(log("jcmd-gc")) == []


def test_a_slow_leak_has_no_plan(tmp_path):
    run = read(tmp_path, service(lambda time: 600 + time / 100, days=2))
    assert run.findings[0].id == "leak"
    assert plan_for(run.findings) is None
    assert not [flag for flag in flags_of(run) if flag.startswith("-Xm")]


def test_the_heap_stays_within_the_machine():
    run = log("small-machine")
    assert not [flag for flag in flags_of(run) if flag.startswith("-Xmx")]
    assert "Give it more memory" in str(run.findings[0].advice[0].text)
    assert plan_for(on(run, memory_bytes=256 * M).findings).flags == ("-Xms192m", "-Xmx192m")


@pytest.mark.parametrize(("memory", "heap"), [(128 * G, "-Xmx56g"), (48 * G, "-Xmx31g")])
def test_the_heap_skips_the_sizes_that_hold_less_than_31_gb(memory, heap):
    assert plan_for(on(log("heap-26g"), memory_bytes=memory).findings).flags[1] == heap


def test_the_heap_does_not_grow_on_a_swapping_host(tmp_path):
    error = "java.lang.OutOfMemoryError: Java heap space\n"
    assert "-Xmx2g" in flags_of(read(tmp_path, young_pauses(QUICK) + error))
    run = read(tmp_path, TROUBLES["swapping"][1] + error)
    assert not [flag for flag in flags_of(run) if flag.startswith("-Xm")]


def test_a_new_collector_takes_the_old_one_s_flags_along(tmp_path):
    run = read(tmp_path, service(lambda _: 600, days=2, full_s=5, flags="-XX:+UseParallelOldGC"))
    plan = plan_for(run.findings)
    assert (plan.flags, plan.remove) == (("-XX:+UseG1GC",), ("-XX:+UseParallelGC", "-XX:+UseParallelOldGC"))


def test_known_flags_narrow_the_plan():
    run = log("g1-tight-goal")
    assert {"-Xmn", "-XX:MaxGCPauseMillis"} <= set(plan_for(run.findings).remove)
    (told,) = with_flags([run], "java -Xmx192m -XX:MaxGCPauseMillis=1 -Dkey=hunter2 -XX:OnError=hunter2 Main")
    plan = plan_for(told.findings)
    assert (plan.flags, plan.remove) == (("-XX:MaxGCPauseMillis=50",), ())
    assert "hunter2" not in str(told.setup)


def test_flags_of_another_collector_are_refused():
    with pytest.raises(gcwhy.UsageError, match="this log is of G1"):
        with_flags([log("g1-tight-goal")], "-XX:+UseParallelGC")


def test_an_empty_survivor_space_gives_the_tenuring_threshold_away():
    assert "-XX:MaxTenuringThreshold" in plan_for(log("serial-no-ageing").findings).remove


def test_larger_regions_are_only_advised_where_many_remain():
    small = recorded("humongous-allocation.jdk25-g1")
    assert plan_for(small.findings).flags[1] == "-Xmx384m"
    assert plan_for(on(small, heap_max_bytes=2 * G).findings).flags == ("-XX:G1HeapRegionSize=8m",)


def test_another_vm_gets_no_hotspot_flags():
    assert flags_of(replace(recorded("explicit-gc.jdk8-parallel"), dialect="openj9")) == []


def test_a_command_names_the_real_file(tmp_path):
    path = tmp_path / "my $gc.log.gz"
    path.write_bytes((DATA / "serial-huge-young.log.gz").read_bytes())
    commands = [shlex.split(advice.command) for advice in advice_of(gcwhy.read(path)[0]) if advice.command]
    assert ["gcwhy", "tune", str(path)] in commands


def test_an_old_generation_fragmented_by_garbage_is_swept_sooner_and_not_enlarged(tmp_path):
    young = "[ParNew: 850000K->11000K(943744K), 0.0100000 secs] 5850000K->5011000K(9332352K), 0.0100000 secs]"
    lines = [f"{600 * n}.000: [GC (Allocation Failure) {600 * n}.000: {young}\n" for n in range(1, 20)]
    lines.append(
        "12000.000: [GC (Allocation Failure) 12000.000: [ParNew (promotion failed): 850000K->850000K(943744K), "
        "0.5000000 secs]12000.500: [CMS: 5100000K->900000K(8388608K), 11.0000000 secs] "
        "5850000K->900000K(9332352K), [Metaspace: 60000K->60000K(1103872K)], 11.5000000 secs]\n"
    )
    plan = read(tmp_path, "".join(lines)).plan
    assert plan.flags == ("-XX:CMSInitiatingOccupancyFraction=40", "-XX:+UseCMSInitiatingOccupancyOnly")


@pytest.mark.parametrize(("survivors_k", "flag"), [(4000, "-XX:ParallelGCThreads=8"), (900_000, "-XX:+UseG1GC")])
def test_a_long_young_pause_is_put_down_to_copying_only_if_it_copied(tmp_path, survivors_k, flag):
    text = service(lambda _: 600, days=0.1) + (
        f"9000.000: [GC (Allocation Failure) [PSYoungGen: 900000K->{survivors_k}K(1048576K)] "
        f"1900000K->{1000000 + survivors_k}K(3145728K), 4.0000000 secs] [Times: user=120.00 sys=0.10, real=4.00 secs]\n"
    )
    assert flags_of(read(tmp_path, text))[0] == flag


def test_g1_at_its_smallest_eden_gets_a_looser_goal_and_no_larger_heap(tmp_path):
    text = young_pauses([(0.18, 0.7, 0)] * 60, every=1).replace("700M->100M(1024M)", "150M->100M(1024M)")
    assert read(tmp_path, text).plan.flags == ("-XX:MaxGCPauseMillis=400",)


def test_one_pasted_record_gets_a_larger_heap_as_advice_and_not_as_the_plan(tmp_path):
    run = read(
        tmp_path, "[900.000s][info][gc] GC(7) Pause Full (G1 Compaction Pause) 30000M->9000M(30720M) 21000.000ms\n"
    )
    assert run.plan is None
    assert [flag for flag in flags_of(run) if flag.startswith("-Xmx")] == ["-Xmx48g"]
