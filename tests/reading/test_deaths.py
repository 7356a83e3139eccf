"""Every way in which a JVM dies or never starts, and the files beside a log that tell of it."""

import pytest
from reading.logs import run_of, runs_of

from gcwhy import InputError, read
from gcwhy.model.file_names import short_names

ERROR = "java.lang.OutOfMemoryError: Java heap space"
OVERHEAD = "GC overhead limit exceeded"


def log(hour=10, last="Young"):
    line = "[2027-03-04T{:02}:{:02}:00.000+0800][{}.000s] GC({}) Pause {} (Any Cause) 9M->1M(30M) 0.0ms\n"
    return "".join(line.format(hour, n, n * 60 + 5, n, last if n == 9 else "Young") for n in range(10))


def errors(run):
    return run.notices.filter(kind="out-of-memory").select("detail", "time").rows()


@pytest.mark.parametrize(
    ("lines", "detail"),
    [
        (f"Terminating due to {ERROR}", "Java heap space"),
        (f"Aborting due to {ERROR}\n#  fatal error: OutOfMemory encountered: Java heap space", "Java heap space"),
        ("#  fatal error: OutOfMemory encountered: Metaspace", "Metaspace"),
        (f"# {ERROR}", "Java heap space"),
        (f"Handler dispatch failed; nested exception is {ERROR}", "Java heap space"),
        ("[545.000s][trace][gc,ergo] GC(9) GC is exceeding overhead limit of 98%", OVERHEAD),
        ("      GC time is exceeding GCTimeLimit of 98%", OVERHEAD),
        ("[545.000s][info][gc,metaspace,freelist,oom] Metaspace (data) allocation failed for size 11", "Metaspace"),
        (
            'Exception in thread "main" java.lang.OutOfMemoryError: Garbage-collected heap size exceeded. Consider it.',
            "Garbage-collected heap size exceeded",
        ),
        ("Caused by: java.lang.OutOfMemoryError", None),
    ],
)
def test_each_report_of_the_error_counts_once(lines, detail):
    assert errors(run_of(f"{log()}{lines}\n")) == [(detail, 545)]


@pytest.mark.parametrize(
    "line",
    [
        "[0.1s][trace][cds,unshareable] restore: java.lang.OutOfMemoryError",
        "restore: java.lang.OutOfMemoryError",
        "[0.1s][info][class,load] java.lang.OutOfMemoryError source: shared objects file",
        "[0.1s][trace][vtables] adding java.lang.OutOfMemoryError::toString at index 3",
        "[545.000s][trace][gc,ergo] GC(9) GC would exceed overhead limit of 98% 1 consecutive time(s)",
        f"wrapper.filter.trigger.1={ERROR}",
    ],
)
def test_a_mention_is_no_error(line):
    assert errors(run_of(f"{log()}{line}\n")) == []


def test_an_error_in_two_files_counts_once():
    run = run_of(log(), f"{ERROR}\n", f"{ERROR}\n", names=["gc.log", "app.log", "console.log"])
    assert (errors(run), run.files) == ([("Java heap space", 545)], ("gc.log", "app.log"))


@pytest.mark.parametrize(
    "date", ["2027-03-04 12:05:00,123", "04-Mar-2027 12:05:00.123", "27/03/04 12:05:00", "2027-03-04T04:05:00Z"]
)
def test_a_dated_error_goes_to_the_run_of_its_time(date):
    runs = runs_of(
        log(10), log(12), log(14), f"{date} ERROR failed\n{ERROR}\n", names=["1.log", "2.log", "3.log", "app"]
    )
    assert [errors(run) for run in runs] == [[], [("Java heap space", 305)], []]


@pytest.mark.parametrize("date", ["2019-03-04 10:05:00", "2027-03-04 09:00:00", "2027-03-04 13:00:00"])
def test_an_error_of_another_time_is_left_out_and_said_to_be(date):
    said = []
    run = run_of(log(), f"{date} ERROR failed\n{ERROR}\n", names=["gc.log", "app.log"], warn=said.append)
    assert errors(run) == []
    assert "app.log:2" in str(said)


def test_an_undated_error_goes_by_its_folder_or_to_the_one_run_that_ended_badly():
    names = ["a/gc.log", "b/gc.log", "b/console.log"]
    assert [len(errors(run)) for run in runs_of(log(10), log(12), f"{ERROR}\n", names=names)] == [0, 1]
    names = ["gc.log.0", "gc.log", "console.log"]
    assert [len(errors(run)) for run in runs_of(log(10, "Full"), log(12), f"{ERROR}\n", names=names)] == [1, 0]
    assert not any(map(errors, runs_of(log(10), log(12), f"{ERROR}\n", names=names, warn=lambda _: None)))


def test_a_console_alone_is_a_run_of_no_known_release():
    run = run_of(f"Terminating due to {ERROR}\n")
    assert (errors(run), run.jdk_range, run.prints_pauses) == ([("Java heap space", None)], (None, None), False)


@pytest.mark.parametrize(
    "text",
    [
        "Error occurred during initialization of VM\nToo small maximum heap\n",
        "Unrecognized VM option 'Foo'\nError: Could not create the Java Virtual Machine.\n",
        "[0.013s][info][gc] Using G1\nError: Could not find or load main class Nope\n",
    ],
)
def test_a_jvm_that_never_started(text):
    assert [each.kind for each in run_of(text).omissions] == ["never-started"]


def test_an_earlier_failure_to_start_is_not_that_of_a_run_that_collected():
    assert not run_of(log(), "Error: Unable to access jarfile a.jar\n", names=["gc.log", "console.log"]).omissions


@pytest.mark.parametrize(
    "row",
    [
        "65.000: RevokeBias     [     731          1              2    ]      [  3155     0  3155     9     4    ]  1",
        "  65.000: RevokeBias   [     731          1              2 ][  3155     0  3155     9     4 ]      1",
    ],
)
def test_safepoint_statistics_alone_or_beside_the_log(row):
    for run in (run_of(f"{row}\n"), run_of(log(), f"{row}\n", names=["gc.log", "console.log"])):
        assert run.safepoints.select("time", "duration_s", "reach_s", "operation", "gc").rows() == [
            (65, 3.168, 3.155, "RevokeBias", False)
        ]


def test_the_stop_for_a_histogram_is_that_of_its_collection():
    stop = '[{}s][info][safepoint] Safepoint "GC_HeapInspection", Reaching safepoint: 5 ns, Total: 1400000000 ns\n'
    full = "[9.1s][info][gc] GC(5) Pause Full (Heap Inspection Initiated GC) 381M->280M(580M) 1078.654ms\n"
    assert run_of(full + stop.format(9.5) + stop.format(19.5)).safepoints["gc"].to_list() == [True, False]


@pytest.mark.parametrize(
    ("line", "product"),
    [
        (
            "[2026-03-04T05:00:22,000][WARN ][o.e.m.j] [gc][51] overhead, spent [21.4s] collecting in the last [22.0s]",
            "Elasticsearch",
        ),
        ("WARN  [Service Thread] GCInspector.java:282 - G1 Old Generation GC in 11210ms.", "Cassandra"),
        ("INFO util.JvmPauseMonitor: Detected pause in JVM or host machine (eg GC): pause of 4210ms", "Hadoop"),
        ("I app: Alloc concurrent copying GC freed 12(16KB) AllocSpace objects, 0% free, 255MB/256MB", "Android"),
    ],
)
def test_a_products_own_pause_lines_are_named(tmp_path, line, product):
    (tmp_path / "app.log").write_text(f"{line}\n")
    with pytest.raises(InputError, match=product):
        read(tmp_path)
    (tmp_path / "gc.log").write_text(log())
    assert [run.pauses.height for run in read(tmp_path)] == [10]


def test_short_names_tell_files_apart():
    files = ["/x/a/logs/gc.log", "/x/b/logs/gc.log", "/x/b/other.log", "gc.log"]
    assert list(short_names(files).values()) == ["a/logs/gc.log", "b/logs/gc.log", "other.log", "gc.log"]
