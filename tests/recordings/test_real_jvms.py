"""Recordings that real JVMs make during the test, against their GC logs and the JDK's own reader."""

import json
import subprocess
from collections import Counter

import polars as pl
import pytest
from recordings.helpers import SECRET

import gcwhy
from gcwhy.analysis import sites, survivors

JVMS = [(8, "Parallel"), (11, "ConcMarkSweep"), (17, "Serial"), (21, "Z"), (25, "G1")]
each_jvm = pytest.mark.parametrize(("release", "collector"), JVMS)


@each_jvm
def test_a_recording_has_the_pauses_of_the_log(recorded, release, collector):
    (own,), (logged,) = map(gcwhy.read, recorded(release, collector))
    assert (own.jdk, own.collector, own.setup.heap_max_bytes) == (release, logged.collector, 48 << 20)
    (joined,) = gcwhy.read(recorded(release, collector))
    assert joined.pauses.equals(logged.pauses) and joined.recording.allocations.height
    # The JVM may collect before the recording has started and while it is being written.
    own_pauses = own.pauses.filter(pl.col("time") > own.recording.start + 0.05).head(-6)
    first = (logged.pauses["time"] - own_pauses["time"][0]).abs().arg_min()
    logged_pauses = logged.pauses.slice(first, own_pauses.height)
    names = ("kind", "cause", "failure")
    assert own_pauses.height > 10 and own_pauses.select(names).equals(logged_pauses.select(names))
    assert (own_pauses["duration_s"] - logged_pauses["duration_s"]).abs().median() < 0.001
    assert ((own_pauses["heap_after_bytes"] - logged_pauses["heap_after_bytes"]).abs().max() or 0) <= 1 << 20


@each_jvm
def test_allocation_is_as_the_jdk_prints_it(recorded, jdk, release, collector):
    recording, _ = recorded(release, collector)
    events = "jdk.ObjectAllocationSample,jdk.ObjectAllocationInNewTLAB,jdk.ObjectAllocationOutsideTLAB"
    command = [jdk(release) / "jfr", "-J-XX:TieredStopAtLevel=1", "print", "--json", "--stack-depth", "1"]
    printed = json.loads(subprocess.run([*command, "--events", events, recording], capture_output=True).stdout)
    theirs = Counter()
    for event in printed["recording"]["events"]:
        for frame in (event["values"]["stackTrace"] or {"frames": []})["frames"]:
            if frame["method"]["type"]["name"] == "Shop":
                theirs[f"Shop.{frame['method']['name']}", frame["lineNumber"]] += 1
    own = gcwhy.read(recording)[0].recording
    ours = own.allocations.join(own.frames.filter(depth=0, jdk=False), "stack").group_by("method", "line")
    ours = ours.agg(pl.sum("samples"))
    assert (
        theirs and {(method, line): count for method, line, count in ours["method", "line", "samples"].rows()} == theirs
    )


@each_jvm
def test_the_planted_methods_come_first(recorded, release, collector):
    (run,) = gcwhy.read(recorded(release, collector))
    assert sites.allocation_sites(run)[0].method == "Shop.churn"
    leak, *others = survivors.leak_sites(run)
    assert (leak.method, leak.class_, leak.held_by[0]) == ("Shop.leak", "long[]", "Shop.ORDERS (static)")
    assert not {"Shop.cache", "Shop.load"} & {site.method for site in others}
    explicit = next(finding for finding in run.findings if finding.id == "explicit-gc")
    if release >= 17:
        assert [(site.method, site.line) for site in explicit.sites] == [("Shop.tidy", 16)]
    else:
        assert "The thread “main” makes the calls" in str(explicit.evidence[-2].text)
        assert [site.method for site in explicit.sites] == ["Shop.main"]


def test_humongous_objects_are_traced_from_samples_that_have_no_size(recorded):
    (run,) = gcwhy.read(recorded(25, "G1")[0])
    assert [(site.method, site.class_) for site in sites.humongous_sites(run)] == [("Shop.export", "int[]")]


def test_a_recording_is_not_joined_to_another_jvms_log(recorded, tmp_path):
    recording, log = recorded(25, "G1")
    (other := tmp_path / "other.log").write_text(log.read_text().replace("M) ", "M) 9"))
    assert [run.recording is not None for run in gcwhy.read(other, recording)] == [False, True]


@pytest.mark.parametrize("verb", [["analyze", "--all"], ["analyze", "--json"], ["explain"], ["report", "-o", "out"]])
def test_no_secret_reaches_any_output(recorded, cli, tmp_path, verb):
    recording, _ = recorded(25, "G1")
    assert recording.read_bytes().count(SECRET.encode()) >= 3
    done = cli(*verb, recording, cwd=tmp_path)
    output = done.stdout + done.stderr + "".join(path.read_text() for path in tmp_path.iterdir())
    assert done.returncode == 0 and "G1" in output and SECRET not in output
