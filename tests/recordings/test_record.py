import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from recordings.helpers import SECRET

import gcwhy
from gcwhy.errors import UsageError
from gcwhy.record import record


@contextmanager
def running(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "DB_URL": SECRET}) as process:
        try:
            next(line for line in process.stdout if line == "ready\n")
            yield process
        finally:
            process.kill()


def test_it_records_beside_another_recording_and_keeps_no_secret(shop, cli, jdk, tmp_path):
    flags = ("-XX:+UseSerialGC", "-XX:NativeMemoryTracking=summary", "-XX:StartFlightRecording=name=theirs")
    with running(shop(21, *flags, rounds=10**9, rest_ms=10)) as jvm:
        done = cli("record", jvm.pid, "--for", "2s", "--leak", "--json", "-o", tmp_path / "out")
    (run,) = json.loads(done.stdout)["runs"]
    assert run["allocation_sites"][0]["method"] == "Shop.churn"
    assert "heap-dump" not in [finding["id"] for finding in run["findings"]]
    assert "GC_HeapInspection" not in gcwhy.read(tmp_path / "out")[0].safepoints.filter(gc=False)["operation"]
    assert "threads" in [area["name"] for area in run["native_memory"]["areas"]]
    files = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert sorted(files) == ["histogram-1.txt", "histogram-2.txt", "memory.txt", "recording.jfr"]
    assert not any(SECRET.encode() in data for data in files.values())
    command = [jdk(21) / "jfr", "print", "--events", "JVMInformation", tmp_path / "out/recording.jfr"]
    assert "-Xmx48m" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_ctrl_c_keeps_what_there_is_and_leaves_the_jvm_as_it_was(shop, jdk, tmp_path):
    with running(shop(8, "-XX:+UseParallelGC", rounds=10**9, rest_ms=20)) as jvm:
        command = [sys.executable, "-m", "gcwhy", "record", str(jvm.pid), "--for", "10m", "-o", tmp_path]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=heed_ctrl_c) as recorder:
            while not (tmp_path / "memory.txt").exists() and recorder.poll() is None:
                time.sleep(0.1)
            recorder.send_signal(signal.SIGINT)
        check = subprocess.run([jdk(8) / "jcmd", str(jvm.pid), "JFR.check"], capture_output=True, text=True)
    assert recorder.returncode == 0 and "No available recordings" in check.stdout
    (run,) = gcwhy.read(tmp_path)
    assert (run.jdk, run.collector) == (8, "parallel")
    assert "Heap Inspection Initiated GC" not in run.pauses["cause"]


def heed_ctrl_c():
    """A shell starts its background jobs deaf to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_a_program_that_is_no_jvm_is_sent_no_signal(tmp_path):
    with running([sys.executable, "-uc", "import time; print('ready'); time.sleep(60)"]) as other:
        with pytest.raises(UsageError, match="is not a JVM"):
            record(other.pid, tmp_path / "out")
        assert other.poll() is None
    with pytest.raises(UsageError, match="There is no process"):
        record(other.pid, tmp_path / "out")
    assert not list(tmp_path.iterdir())
