"""Plans are held to real JVMs: they must start, and run better."""

import subprocess
from pathlib import Path

import pytest
from findings.made_logs import RECORDED, TROUBLES, alarms, read

import gcwhy
from gcwhy.comparison import compare
from gcwhy.findings.plan import plan_for
from gcwhy.hotspot.collectors import traits

WORKLOAD = Path(__file__).parents[2] / "benchmarks" / "GcWorkload.java"


def applied(flags, change):
    return [flag for flag in flags if not flag.startswith(change.remove)] + list(change.flags)


def test_real_jvms_accept_every_plan_and_every_advised_flag(jdk, tmp_path):
    runs = [(path.name.split(".")[1][3:], gcwhy.read(path)[0]) for path in RECORDED]
    runs += [(runtime, read(tmp_path, text)) for runtime, text in TROUBLES.values()]
    commands = set()
    for runtime, run in runs:
        release, collector = runtime.removesuffix(".log").split("-")[:2]
        own = [f"-XX:+{traits(collector).flag}", f"-Xmx{(run.summary.heap_limit_bytes or 1 << 28) >> 20}m"]
        changes = [plan_for(run.findings), *(advice for finding in run.findings for advice in finding.advice)]
        # Touching the whole heap would only slow the test.
        commands |= {(release, *applied(own, each), "-XX:-AlwaysPreTouch") for each in changes if each and each.flags}
    assert len(commands) > 30
    for release, *flags in sorted(commands):
        java = subprocess.run([jdk(release) / "java", *flags, "-version"], capture_output=True, text=True, cwd=tmp_path)
        complaints = [line for line in (java.stdout + java.stderr).splitlines() if "warning" in line.lower()]
        assert java.returncode == 0, (release, flags, java.stderr)
        assert not [line for line in complaints if "UseConcMarkSweepGC" not in line], (release, flags)


@pytest.fixture(scope="module")
def classes(jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    subprocess.run([jdk(8) / "javac", "-d", folder, WORKLOAD], check=True)
    return folder


# The fault: the JDK, its flags, the work, and the measure that must improve.
FAULTS = {
    "heap-too-small": (17, "-XX:+UseParallelGC -Xms96m -Xmx96m", "alloc=400 live=70 long=0.02", "full_pauses"),
    "premature-promotion": (21, "-XX:+UseSerialGC -Xms96m -Xmx96m -Xmn6m", "alloc=900 medium=0.4 ring=4", "promoted"),
    "explicit-gc": (11, "-XX:+UseParallelGC -Xms256m -Xmx256m", "alloc=800 live=20 gcs=20", "full_pauses"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_plan_cures_the_fault(jdk, classes, tmp_path, fault):
    release, flags, work, measure = FAULTS[fault]

    def record(name, flags):
        arguments = ["-cp", classes, "GcWorkload", "sizes=256:50,1024:40,8192:10", *work.split()]
        subprocess.run([jdk(release) / "java", *flags, f"-Xlog:gc*:file={name}", *arguments], check=True, cwd=tmp_path)
        return gcwhy.read(tmp_path / name)[0]

    before = record("before.log", flags.split())
    # A busy machine adds findings of its own, so the plan is made of this one alone.
    plan = plan_for(finding for finding in before.findings if finding.id == fault)
    after = record("after.log", applied(flags.split(), plan))
    assert fault not in alarms(after)
    # Counts and sizes, unlike times, hold on a busy machine.
    assert {row.id: row.outcome for row in compare(before, after).measures}[measure] == "better"
