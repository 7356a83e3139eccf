"""`trial` on real JVMs, and on commands that misbehave."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import gcwhy
from gcwhy.trials.running import Job, attempt

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the wrappers here are shell scripts")
CRAMPED = "-Xms128m -Xmx128m -Xmn2m -XX:+UseSerialGC"


@pytest.fixture(scope="module")
def classes(jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    subprocess.run([jdk(8) / "javac", "-d", folder, Path(__file__).with_name("Churn.java")], check=True)
    return folder


def alive(pid_file):
    try:
        return psutil.Process(int(pid_file.read_text())).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_it_finds_a_gain_through_a_script_that_sets_the_flags(cli, jdk, classes, tmp_path):
    script = tmp_path / "start it.sh"
    script.write_text(f"{jdk(21)}/java -version\n{jdk(21)}/java {CRAMPED} -cp {classes} Churn\necho done\n")
    done = cli("trial", "--runs", 6, "--json", "--", "sh", script)
    result = json.loads(done.stdout)
    assert "up to 6 times" in done.stderr.splitlines()[0]
    start, *others = result["runs"]
    assert start["flags"] == [] and len(others) <= 5 and result["max_heap_bytes"] == 128 << 20
    assert min(run["total_pause_s"] for run in others if not run["failure"]) < start["total_pause_s"] / 2
    assert all(run["cpu_s"] > 0 and run["peak_rss_bytes"] > 10 << 20 for run in result["runs"])
    if result["flags"]:  # a busy machine may leave the gain unproven, but never a line that does not run
        subprocess.run([jdk(21) / "java", *CRAMPED.split(), *result["flags"], "-cp", classes, "Churn"], check=True)


@pytest.mark.parametrize("release", [8, 25])
def test_only_the_time_under_load_counts_and_the_service_is_stopped(jdk, classes, tmp_path, release):
    port, pid, folder = tmp_path / "port", tmp_path / "pid", tmp_path / "a folder"
    folder.mkdir()
    daemon = f"{jdk(release)}/java {CRAMPED} -cp {classes} Churn {port} & echo $! > {pid}"
    client = f"import socket; socket.create_connection(('127.0.0.1', int(open('{port}').read()))).recv(1)"
    made = attempt(Job(("sh", "-c", daemon), f'{sys.executable} -c "{client}"', f"test -s {port}"), (), folder, 60)
    assert made.measured.failure is None and made.jvm_flags == tuple(CRAMPED.split())
    assert made.measured.pauses == pytest.approx(made.run.pauses.height / 2, rel=0.1)
    assert not alive(pid)


def test_a_start_that_runs_out_of_memory_is_rescued(jdk, classes):
    command = [jdk(17) / "java", "-Xmx2m", "-XX:+UseSerialGC", "-cp", classes, "Churn"]
    result = gcwhy.trial([str(word) for word in command], max_heap="64m", runs=4)
    assert result.runs[0].failure == "out-of-memory"
    assert any(flag.startswith("-Xmx") for flag in result.flags)


def test_a_run_that_hangs_is_ended_with_all_that_it_started(tmp_path):
    command = ("sh", "-c", f"(trap '' TERM; exec setsid sleep 60) & echo $! > {tmp_path}/pid; sleep 60")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gcwhy.trials.processes._GRACE_S", 0.3)
        assert attempt(Job(command), (), tmp_path, 0.5).measured.failure == "hung"
    assert not alive(tmp_path / "pid")


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interrupt_leaves_no_process(tmp_path, stop):
    pid = tmp_path / "pid"
    command = [sys.executable, "-m", "gcwhy", "trial", "sh", "-c", f"sleep 60 & echo $! > {pid}; wait"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + 60
        while not (pid.exists() and pid.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.send_signal(getattr(signal, stop))
        assert process.wait(30) == 130
    assert not alive(pid)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "Give the command"),
        (["--runs", "2", "true"], "--runs takes"),
        (["--max-heap", "lots", "true"], "not a size"),
        (["no-such-program"], "Cannot run"),
        (["true"], "No JVM wrote a GC log"),
        (["sh", "-c", "echo broken --password=hunter2; exit 3"], "status 3"),
    ],
)
def test_a_command_that_cannot_be_tried_is_a_clear_error(cli, arguments, complaint):
    done = cli("trial", *arguments)
    assert done.returncode == 2 and complaint in done.stderr and "hunter2" not in done.stderr
