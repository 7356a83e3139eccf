import os

import pytest
from recordings.helpers import SECRET

import gcwhy
from gcwhy.analysis.histograms import growing_classes
from gcwhy.analysis.native import native_memory
from gcwhy.findings.plan import plan_for
from gcwhy.render.screen.recording import sections

M = 1 << 20


def histogram(orders, heading="8936:\n"):
    return f"""{heading} num     #instances         #bytes  class name (module)
-------------------------------------------------------
   1:    {orders + 5000:10} {orders * 1000 + 4 * M:14}  [B (java.base@21.0.10)
   2:    {orders:10} {orders * 24:14}  shop.Order
   3:          1027         324856  [Ljava.lang.Object; (java.base@21.0.10)
   4:             1             16  shop.Main$$Lambda/0x00007f2c40000a18
Total        116052        3579816
"""


def summary(direct_mb, resident_mb=None, change=""):
    resident = f"VmRSS:\t  {resident_mb * 1024} kB\n" if resident_mb else ""
    return f"""{resident}8936:

Native Memory Tracking:

Total: reserved=1828064KB, committed=203532KB
-                 Java Heap (reserved=409600KB, committed=204800KB)
                            (mmap: reserved=409600KB, committed=204800KB)
-                     Class (reserved=1048637KB, committed=2048KB)
-                    Thread (reserved=19518KB, committed=10240KB)
-                        GC (reserved=42245KB, committed=40960KB)
-                     Other (reserved={direct_mb}MB{change}, committed={direct_mb}MB{change})
-                 Metaspace (reserved=65549KB, committed=18432KB)
"""


LOG = """[0.004s][info][gc] Using G1
[0.005s][info][gc,init] Version: 21.0.10+7 (release)
[0.005s][info][gc,init] Memory: 512M
[0.005s][info][gc,init] Heap Max Capacity: 400M
[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(200M) 2.000ms
"""
CRASH = f"""#
# A fatal error has been detected by the Java Runtime Environment:
#
#  SIGSEGV (0xb) at pc=0x00007efda4f505d0, pid=3530, tid=3538
#
# JRE version: OpenJDK Runtime Environment (25.0.2) (build 25.0.2+10)
# Java VM: OpenJDK 64-Bit Server VM (25.0.2+10, mixed mode, sharing, tiered, compressed oops, g1 gc, linux-amd64)
# Problematic frame:
# C  [libsnappy.so+0x5d0]  compress+0xa0

---------------  S U M M A R Y ------------

Command Line: -Xmx32m -Durl={SECRET} Shop {SECRET}
Time: Mon Jan  4 18:15:17 2027 UTC elapsed time: 1.912428 seconds (0d 0h 0m 1s)
Current thread (0x00007f188801a4d0):  JavaThread "main"             [_thread_in_native, id=3580]

GC Heap Usage History (4 events):
Event: 0.998 {{heap Before GC invocations=56 (full 5):
 garbage-first heap   total reserved 32768K, committed 32768K, used 24576K [0x00000000fe000000, 0x0000000100000000)
  region size 1024K, 9 young (9216K), 0 survivors (0K)
}}
Event: 1.000 {{heap After GC invocations=57 (full 6):
 garbage-first heap   total reserved 32768K, committed 32768K, used 20480K [0x00000000fe000000, 0x0000000100000000)
  region size 1024K, 1 young (1024K), 1 survivors (1024K)
}}
Event: 1.772 {{heap Before GC invocations=57 (full 6):
 garbage-first heap   total reserved 32768K, committed 32768K, used 31158K [0x00000000fe000000, 0x0000000100000000)
  region size 1024K, 1 young (1024K), 0 survivors (0K)
}}
Event: 1.800 {{heap After GC invocations=58 (full 7):
 garbage-first heap   total reserved 32768K, committed 32768K, used 10240K [0x00000000fe000000, 0x0000000100000000)
  region size 1024K, 0 young (0K), 0 survivors (0K)
}}

jvm_args: -Xmx32m -Durl={SECRET} -XX:OnError={SECRET} -XX:+UseG1GC
Environment Variables:
JAVA_TOOL_OPTIONS=-Dkey={SECRET}
Memory: 4k page, physical 24681184k(19272072k free), swap 0k(0k free)
memory_limit_in_bytes: 524288 k
"""
NO_MEMORY = "# There is insufficient memory for the Java Runtime Environment to continue.\n"
REFUSED = "Native memory allocation (mmap) failed to map 65536 bytes for committing reserved memory."
WINDOWS = """Memory: 4k page, system-wide physical 3818M (901M free)
TotalPageFile size 15594M (AvailPageFile size 39M)
current process WorkingSet (physical memory assigned to process): {resident}M, peak: 3000M"""


@pytest.fixture
def read(tmp_path):
    def read(*texts, ages_s=None):
        paths = [tmp_path / f"{index}.txt" for index in range(len(texts))]
        for path, text, age in zip(paths, texts, ages_s or [0] * len(texts), strict=True):
            path.write_text(text, newline="")
            os.utime(path, (10**9 - age,) * 2)
        (run,) = gcwhy.read(paths)
        return run

    return read


def finding(run, name):
    return next((each for each in run.findings if each.id == name), None)


def test_histograms_give_the_classes_that_grow(read):
    run = read(histogram(1000), histogram(7000).replace("\n", "\r\n"))
    grown = [(each.class_, each.growth_bytes, each.growth_instances, each.bytes_per_s) for each in growing_classes(run)]
    assert grown == [("byte[]", 6_000_000, 6000, None), ("shop.Order", 144_000, 6000, None)]
    assert "shop.Order by 141 KB (6,000 objects)" in str(finding(run, "leak").evidence[0].text)


@pytest.mark.parametrize(
    ("headings", "ages_s"),
    [
        (["", ""], [0, 60]),
        (["# 2027-01-04T10:01:00+08:00\n", "# 2027-01-04T10:00:00+08:00\n"], None),
        (["Mon Jan  4 10:01:00 CET 2027\n", "Mon Jan  4 10:00:00 CET 2027\n"], [500, 0]),
    ],
)
def test_dates_or_else_the_files_times_give_the_order_and_the_rate(read, headings, ages_s):
    run = read(histogram(7000, headings[0]), histogram(1000, headings[1]), ages_s=ages_s)
    assert growing_classes(run)[0].bytes_per_s == 100_000


def test_slight_growth_is_only_a_note(read):
    found = finding(read(histogram(100_000), histogram(104_000)), "leak-undecided")
    assert found.severity == "info" and "shop.Order" in str(found.evidence[0].text)


def test_growth_that_stops_is_no_leak(read):
    assert finding(read(histogram(1000) + histogram(9000) + histogram(8000)), "leak") is None


def test_a_class_that_a_cut_off_histogram_lacks_did_not_grow_from_nothing(read):
    top = "".join(histogram(1000).replace("  shop.Order", "  shop.Other").splitlines(keepends=True)[:5])
    assert not growing_classes(read(top, "".join(histogram(1000).splitlines(keepends=True)[:5])))


def test_histograms_of_two_processes_are_not_compared(tmp_path):
    (path := tmp_path / "both.txt").write_text(histogram(1000) + histogram(7000, "77:\n"))
    assert [(run.setup.pid, growing_classes(run)) for run in gcwhy.read(path)] == [(8936, ()), (77, ())]


def test_a_summary_gives_the_areas_and_the_untracked_rest(read):
    memory = native_memory(read(summary(30, resident_mb=340)))
    sizes = {area.name: area.bytes // M for area in memory.areas}
    assert sizes == {"heap": 200, "metaspace": 20, "threads": 10, "gc": 40, "direct": 30, "untracked": 40}
    assert (memory.resident_bytes, memory.outside_heap_bytes, memory.limit_bytes) == (340 * M, 140 * M, None)


def test_the_untracked_rest_is_unknown_while_less_is_resident_than_committed(read):
    assert "untracked" not in [area.name for area in native_memory(read(summary(30, resident_mb=200))).areas]


@pytest.mark.parametrize("texts", [[summary(10), summary(60), summary(110)], [summary(110, change=" +100MB")]])
def test_growing_direct_buffers_are_named(read, texts):
    found = finding(read(*texts), "native-memory")
    assert found.severity == "warning" and "direct buffers grew by 100 MB, to 110 MB" in str(found.summary)


def test_a_step_at_start_up_is_no_growth(read):
    assert finding(read(summary(10), summary(110), summary(111)), "native-memory").severity == "info"


def test_a_heap_that_leaves_no_room_in_the_container_is_sized_to_fit(read):
    run = read(LOG, summary(30, resident_mb=340))
    assert "pass the limit of 512 MB" in str(finding(run, "native-memory").summary)
    assert "-Xmx320m" in plan_for(run.findings).flags


def test_a_process_at_its_limit_is_critical(read):
    assert finding(read(LOG, summary(30, resident_mb=505)), "native-memory").severity == "critical"


def test_a_crash_file_gives_its_reason_flags_and_last_collections(read):
    run = read(CRASH)
    assert (run.jdk, run.collector, run.setup.memory_bytes) == (25, "g1", 512 * M)
    assert run.setup.flags == ("-Xmx32m", "-XX:+UseG1GC")
    assert run.pauses["kind", "duration_s", "heap_after_bytes"].rows() == [
        ("young", 0.002, 20 * M),
        ("full", 0.028, 10 * M),
    ]
    found = run.findings[0]
    assert (found.id, found.severity) == ("crash", "critical") and "libsnappy.so" in str(found.evidence[0].text)
    assert "SIGSEGV" in "".join(line.plain for block in sections(run, 80) for line in block)


def test_a_crash_file_joins_the_log_of_its_jvm(read):
    run = read(LOG.replace("21.0.10+7", "25.0.2+10"), CRASH)
    assert run.pauses["cause"].to_list() == ["G1 Evacuation Pause"] and run.findings[0].id == "crash"


def test_a_crash_for_want_of_native_memory_is_not_blamed_on_the_heap(read):
    (found,) = (each for each in read(f"{NO_MEMORY}# {REFUSED}\n").findings if each.severity != "info")
    assert found.id == "native-memory" and "65536 bytes" in str(found.summary)


@pytest.mark.parametrize(
    ("reason", "rest", "said"),
    [
        ("Cannot create worker GC thread. Out of system resources.", "", "ulimit -u"),
        (REFUSED, "Memory: 4k page, physical 8000000k(6000000k free), swap 0k(0k free)", "a limit refused it"),
        (REFUSED, WINDOWS.format(resident=182), "held only 182 MB, so other processes"),
        (REFUSED, WINDOWS.format(resident=3000), "lower -Xms and -Xmx"),
        (REFUSED.replace("65536", "8000000000"), WINDOWS.format(resident=182), "lower -Xms and -Xmx"),
    ],
)
def test_the_advice_for_refused_memory_follows_who_took_it(read, reason, rest, said):
    error = "Event: 1.9 Thread 0x01 Exception <a 'java/lang/OutOfMemoryError'> (0x02) thrown at [jni.cpp, line 735]"
    heap = "Heap:\n garbage-first heap   total 51200K, used 24576K [0x00000000fe000000, 0x0000000100000000)\n"
    run = read(f"{NO_MEMORY}# {reason}\n\n{heap}\n{error}\n{rest}\n")
    (found,) = (each for each in run.findings if each.severity != "info")
    assert said in str(found.advice[-1].text)


@pytest.mark.parametrize("verb", [["analyze", "--json"], ["explain"], ["report", "-o", "out.html"]])
def test_a_crash_files_secrets_reach_no_output(cli, tmp_path, verb):
    (tmp_path / "hs_err_pid3530.log").write_text(CRASH)
    done = cli(*verb, "hs_err_pid3530.log", cwd=tmp_path)
    output = done.stdout + done.stderr + "".join(path.read_text() for path in tmp_path.glob("*.html"))
    assert done.returncode == 0 and "G1" in output and SECRET not in output
