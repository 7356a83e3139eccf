"""The simulator against recordings of real JVMs, and against real JVMs where they are installed."""

import gzip
import json
import runpy
from pathlib import Path

import pytest

from gcwhy.simulator import Source, simulate
from gcwhy.units import K

DATA = Path(__file__).parent / "data"
RECORDED = json.loads(gzip.decompress((DATA / "recorded.json.gz").read_bytes()))


@pytest.mark.parametrize("name", RECORDED)
def test_recorded_collections(name):
    case = RECORDED[name]
    for runtime, real in case["runs"].items():
        jdk, collector = runtime.split("-")
        flags = f"-XX:+Use{collector.title()}GC {case['flags']}"
        simulation = simulate(Source("Main.java", case["source"]), flags, jdk=int(jdk))
        assert [[e.kind, e.cause] for e in simulation.events] == [event[:2] for event in real["events"]], runtime
        assert [e.heap_after_bytes / K for e in simulation.events] == pytest.approx(
            [event[2] for event in real["events"]], abs=400
        ), runtime
        assert simulation.out_of_memory == real["oom"], runtime


@pytest.mark.parametrize("path", sorted((DATA / "java").glob("*.java")), ids=lambda path: path.stem)
def test_programs_print_what_a_real_jvm_printed(path):
    simulation = simulate(path, "-XX:+UseSerialGC -Xms20m -Xmx20m", jdk=17 if path.stem == "Modern" else 8)
    assert simulation.output == path.with_suffix(".txt").read_text("utf-8")


def test_random_programs_agree_with_real_jvms(jdk, tmp_path):
    jdks = jdk(8).parents[1]
    releases = [release for release in (8, 11, 17, 21, 25) if jdk(release).exists()]
    compare = runpy.run_path(str(Path(__file__).parents[2] / "scripts/differential.py"))["compare"]
    verdicts = compare(jdks, tmp_path, seed=7, count=40, releases=releases, collectors=("serial", "parallel"))
    assert len([case.name for case, verdict in verdicts if verdict == "different"]) <= 2
    assert sum(verdict == "same" for _, verdict in verdicts) >= 34
