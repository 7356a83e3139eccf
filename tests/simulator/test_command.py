import json
import subprocess
import sys

import pytest

from gcwhy import InputError, UsageError
from gcwhy.simulator.jvm_log import jvm_log
from gcwhy.units import K, M

FLAGS = ["-Xms20M", "-Xmx20M", "-Xmn10M", "-XX:SurvivorRatio=8"]


def test_json(cli, programs):
    document = json.loads(cli("simulate", programs / "Ergonomics.java", "--json", "--", *FLAGS).stdout)
    assert document["layout"] == {"eden_bytes": 8 * M, "survivor_bytes": M, "old_bytes": 10 * M}
    young, full = document["events"]
    assert (young["kind"], young["line"], young["promoted_bytes"], full["cause"]) == (
        "young",
        9,
        6 * M + 32,
        "Ergonomics",
    )
    assert young["freed_bytes"] == young["heap_before_bytes"] - young["heap_after_bytes"]
    assert "precaution" in full["text"]
    assert document["out_of_memory"] is False


def test_the_trace_names_its_defaults_and_takes_flags_without_a_separator(cli, programs):
    done = cli("simulate", "-", *FLAGS, stdin=(programs / "Ergonomics.java").read_text(), env={"COLUMNS": "80"})
    assert "JDK 8 is assumed" in done.stdout
    assert "Parallel is assumed" in done.stdout
    assert "#2 Full collection (Ergonomics)" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_logging_flags_give_the_log_alone_and_an_error_in_the_program_is_no_failure(cli, programs):
    done = cli("simulate", programs / "NeverFits.java", "--", "-Xmx9M", "-verbose:gc")
    assert done.returncode == 0
    assert done.stdout.startswith("[GC (Allocation Failure)")
    assert done.stdout.endswith("(NeverFits.java:7)\n")
    assert "times are estimates" in done.stderr


@pytest.mark.parametrize("logging", [[], ["-verbose:gc"]])
def test_a_program_cannot_send_control_codes_to_the_terminal(cli, logging):
    source = 'class A { public static void main(String[] a) { System.out.println("\\033]0;x\\007[red]"); } }'
    output = cli("simulate", "-", "--", *logging, stdin=source).stdout
    assert "[red]" in output
    assert not {"\033", "\007"} & set(output)


def test_bad_input_exits_with_2(cli, tmp_path):
    done = cli("simulate", tmp_path / "Missing.java")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Cannot read" in done.stderr


def test_a_page_is_not_overwritten_unasked(cli, programs, tmp_path):
    page = tmp_path / "heap.html"
    page.write_text("mine")
    command = ["simulate", programs / "Empty.java", "--html", page]
    assert (cli(*command).returncode, page.read_text()) == (2, "mine")
    assert cli(*command, "--force").returncode == 0
    assert "Empty.java" in page.read_text("utf-8")


def test_simulating_loads_no_table_library(programs):
    command = [sys.executable, "-X", "importtime", "-m", "gcwhy", "simulate", programs / "Empty.java"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tree_sitter" in imports
    assert "polars" not in imports
    assert "numpy" not in imports


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-XX:MaxGCPauseMillis=5 -XX:+HeapDumpOnOutOfMemoryError", "prints: -XX:MaxGCPauseMillis=5."),
        ("-XX:PretenureSizeThreshold=1m", "Parallel ignores"),
        ("-Xlog:gc", "G1 is assumed"),
        ("-Xlog:gc*,safepoint,gc+tlab=debug", "prints: -Xlog:safepoint, -Xlog:gc+tlab."),
        ("-javaagent:ide.jar", "agent allocates"),
        ("", "follows this machine's"),
    ],
)
def test_what_is_not_modelled_is_named(main, flags, words):
    assert words in " ".join(map(str, main("", flags).notes))


def test_a_collector_that_is_not_modelled_is_refused(main):
    with pytest.raises(UsageError, match="UseZGC selects is not modelled"):
        main("", "-XX:+UseZGC", jdk=17)


@pytest.mark.parametrize(
    ("name", "flags", "jdk"),
    [("Textbook", "-XX:+PrintGCDetails", 8), ("Ergonomics", "-XX:+UseSerialGC -Xlog:gc*", 17)],
)
def test_like_finds_the_start_up_use_behind_a_log(example, tmp_path, name, flags, jdk):
    launched = example(name, flags, jdk=jdk, startup_used=2600 * K, startup_live=800 * K)
    (tmp_path / "gc.log").write_text(jvm_log(launched))
    fitted = example(name, like=tmp_path / "gc.log")
    assert (fitted.jdk, fitted.collector) == (jdk, launched.collector)
    assert [event.line for event in fitted.events] == [event.line for event in launched.events]
    assert fitted.startup.used_bytes == pytest.approx(2600 * K, abs=170 * K)
    assert fitted.startup.live_bytes == pytest.approx(800 * K, abs=70 * K)
    assert "That is why it differs from a plain launch" in str(fitted.notes[-1])


def test_like_refuses_another_collectors_log(example, tmp_path):
    (tmp_path / "gc.log").write_text(
        "[0.1s][info][gc] Using The Z Garbage Collector\n"
        "[0.2s][info][gc] GC(0) Garbage Collection (Warmup) 10M(50%)->2M(10%)\n"
    )
    with pytest.raises(InputError, match=r"(?i)a log of zgc"):
        example("Empty", like=tmp_path / "gc.log")


def test_like_says_where_the_log_still_differs(main, tmp_path):
    flags = "-XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m -XX:+PrintGCDetails"
    body = "byte[] kept = new byte[3 << 20]; System.gc();"
    (tmp_path / "gc.log").write_text(jvm_log(main(body, flags)))
    fitted = main(body + "byte[] more = new byte[4 << 20];", flags, like=tmp_path / "gc.log")
    assert "At exit, the log's heap holds" in " ".join(map(str, fitted.notes))
