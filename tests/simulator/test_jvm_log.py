import re
import runpy
import subprocess
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gcwhy import read
from gcwhy.simulator import Source, simulate
from gcwhy.simulator.jvm_log import event_text, jvm_log
from gcwhy.units import K, M

random_case = runpy.run_path(str(Path(__file__).parents[2] / "scripts/differential.py"))["random_case"]
LEGACY = "-XX:+PrintHeapAtGC -XX:+PrintGCDateStamps -XX:+PrintGCTimeStamps -XX:+PrintTenuringDistribution"
UNIFIED = "-Xlog:gc*,gc+heap=debug,gc+age=trace::time,uptime,level,tags"


@given(index=st.integers(0, 10**6), verbose=st.booleans())
@example(index=312, verbose=True)  # on 21, a full collection whose figures span the young one before it
def test_reading_the_log_gives_the_events_back(tmp_path_factory, index, verbose):
    case = random_case(0, index, [8, 8, 11, 17, 21, 25])
    more = (LEGACY if case.jdk == 8 else UNIFIED).split() * verbose
    simulation = simulate(Source("Main.java", case.source), [*case.flags, *more], jdk=case.jdk)
    path = tmp_path_factory.mktemp("log") / "gc.log"
    path.write_text(jvm_log(simulation))

    expected = []
    for event in simulation.events:
        before = expected.pop()[2] if event.nesting == "inside" else event.heap_before_bytes
        expected.append((event.kind, event.cause, before, event.heap_after_bytes))
    (run,) = read(path, fragments=True)
    pauses = run.pauses.select("kind", "cause", "heap_before_bytes", "heap_after_bytes").rows()
    assert [pause[:2] for pause in pauses] == [pause[:2] for pause in expected]
    grain = K if case.jdk == 8 else M
    assert [size for p in pauses for size in p[2:]] == pytest.approx([s for p in expected for s in p[2:]], abs=grain)
    assert (run.collector, run.unread) == (case.collector, ())


def shapes(log):
    """Without numbers and padding, and without the lines that describe the machine."""
    lines = re.sub(r" +\]", "]", re.sub(r" *(0x\w+|[+-]?\d+)", "0", log)).splitlines()
    return [line for line in lines if not re.search(r"gc,init|coops|Minimum heap|gc,metaspace\] (?!GC)", line)]


@pytest.mark.parametrize("collector", ["Serial", "Parallel"])
@pytest.mark.parametrize("release", [8, 11, 17, 21, 25])
def test_the_text_has_the_shape_of_a_real_log(jdk, programs, tmp_path, release, collector):
    if not jdk(release).exists():
        pytest.skip(f"JDK {release} is not installed")
    program = programs / "NeverFits.java"
    logging = f"-XX:+PrintGCDetails {LEGACY}" if release == 8 else UNIFIED
    flags = f"-XX:+Use{collector}GC -Xms10m -Xmx10m {logging}".split()
    subprocess.run([jdk(release) / "javac", "-J-XX:TieredStopAtLevel=1", "-d", tmp_path, program], check=True)
    command = [jdk(release) / "java", "-cp", tmp_path, *flags, "NeverFits"]
    real = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    assert shapes(jvm_log(simulate(program, flags, jdk=release))) == shapes(real)


def test_the_log_has_addresses_and_the_programs_output_in_order(main):
    log = jvm_log(main('System.out.println("a"); System.gc(); int b = 1 / args.length;', "-Xmx20m -XX:+PrintGCDetails"))
    assert re.match(
        r"a\n\[GC \(System.gc\(\)\) .*\n\[Full GC .*\nException .*by zero\n\tat Main.main\(Main.java:2\)\nHeap\n", log
    )
    assert "total 13824K, used 256K [0x00000000fec00000, 0x00000000ff980000, 0x00000000ff980000)" in log


def test_both_parts_of_one_pause_share_their_text(example):
    simulation = example("NeverFits", "-XX:+UseSerialGC")
    assert event_text(simulation, 0) == event_text(simulation, 1)
    assert re.search(r"\[DefNew.*\[Tenured", event_text(simulation, 0))
