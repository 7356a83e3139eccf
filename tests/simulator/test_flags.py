import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy import UsageError
from gcwhy.hotspot.flags import Flags, parse_size, spell_size
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.sizing import layout
from gcwhy.hotspot.validation import validated
from gcwhy.hotspot.xlog import Xlog
from gcwhy.units import G, K, M


def test_generation_sizes_match_real_jvms():
    rows = gzip.decompress((Path(__file__).parent / "data/layout.tsv.gz").read_bytes()).decode().splitlines()[1:]
    assert len(rows) > 2000
    for jdk, collector, flags, *real in (row.split("\t") for row in rows):
        sizes = layout(Flags.parse(flags), int(jdk), collector)
        assert [sizes.eden, sizes.survivor, sizes.old_capacity] == [int(k) * K for k in real], (jdk, collector, flags)


def test_a_pasted_command_line_keeps_only_jvm_flags_and_no_secret():
    flags = Flags.parse(
        r'"C:\Program Files\Java\bin\java.exe" -Xmx1g -Xmx30M "-javaagent:D:\My IDE\rt.jar=hunter2" ^'
        '\n -Dpassword=hunter2 -classpath "C:\\a b;C:\\c" -verbose:gc -XX:SurvivorRatio=8 com.demo.Main hunter2 -v'
    )
    assert flags.values == {"MaxHeapSize": 30 * M, "PrintGC": True, "SurvivorRatio": 8}
    assert flags.options == ("-javaagent",)


def test_flags_quoted_as_one_argument_are_split():
    assert Flags.parse(["-Xms8m -Xmx9m"]) == Flags.parse(["-Xms8m", "-Xmx9m"])


def test_a_new_flag_overrides_only_itself():
    merged = Flags.parse("-Xms1g -Xmx1g -Xmn256m -XX:+UseG1GC").merged(Flags.parse("-Xmx4g -XX:+UseSerialGC"))
    assert merged.spelled() == ["-Xms1g", "-Xmx4g", "-Xmn256m", "-XX:+UseSerialGC"]


@given(st.integers(0, 64 * G), st.sampled_from([1, K, M]))
def test_sizes_are_spelled_exactly(size, unit):
    assert parse_size(spell_size(size * unit)) == size * unit


@pytest.mark.parametrize(
    ("flags", "jdk", "words"),
    [
        ("-Xmx20mb", 8, "whole number"),
        ("-Xmx1.5g", 8, "whole number"),
        ("-Xmx512", 8, "unit missing"),
        ("-Xms20m -Xmx10m", 8, "larger than the maximum"),
        ("–Xmx20m", 8, "hyphen"),
        ("-XX:UseTLAB", 8, "-XX:+Name"),
        ("-XX:+SurvivorRatio", 8, "SurvivorRatio=NUMBER"),
        ("-XX:UseTLAB=1", 8, "-XX:+UseTLAB"),
        ("-XX:SurvivorRatio=0", 17, "at least 1"),
        ("-XX:MaxTenuringThreshold=16", 8, "from 0 to 15"),
        ("-XX:InitiatingHeapOccupancyPercent=101", 17, "from 0 to 100"),
        ("-XX:SurviverRatio=8", 8, "Did you mean SurvivorRatio"),
        ("-XX:+PrintHeapAtGC", 17, "-Xlog:gc*"),
        ("-XX:-ScavengeBeforeFullGC", 25, "no option"),
        ("-Xlog:gc", 8, "no -Xlog"),
        ("-XX:+UseSerialGC -XX:+UseParallelGC", 8, "two collectors"),
        ("java Main -Xmx20m", 8, "Put JVM flags first"),
    ],
)
def test_what_the_jvm_refuses_is_refused(flags, jdk, words):
    with pytest.raises(UsageError) as refusal:
        layout(validated(Flags.parse(flags), jdk), jdk, "serial")
    assert words in str(refusal.value)


def test_obsolete_and_ignored_flags_pass():
    assert validated(Flags.parse("-XX:MaxPermSize=64m"), 8).values == {}
    assert "Unheard" not in validated(Flags.parse("-XX:+IgnoreUnrecognizedVMOptions -XX:+Unheard"), 25)


@given(st.integers(2, 4096), st.floats(0, 1), st.floats(0.01, 1.5), st.sampled_from(RELEASES), st.booleans())
def test_the_spaces_fit_the_heap(maximum, initial, young, jdk, serial):
    flags = Flags.parse(f"-Xmx{maximum}m -Xms{max(1, int(maximum * initial))}m -Xmn{int(maximum * young * K)}k")
    sizes = layout(flags, jdk, "serial" if serial else "parallel")
    assert min(sizes.eden, sizes.survivor, sizes.old_capacity) > 0
    assert sizes.eden + 2 * sizes.survivor == sizes.young.initial <= sizes.young.maximum
    assert sizes.young.maximum + sizes.old.maximum == sizes.heap.maximum


def test_xlog_selects_by_tags_and_level():
    xlog = Xlog.of(Flags.parse(r"-Xlog:gc*,gc+age=trace,gc+cpu=off:file=C:\logs\gc.log:tags,t"))
    assert [xlog.logs("info", "gc,heap"), xlog.logs("trace", "gc,age")] == [True, True]
    assert [xlog.logs("debug", "gc,heap"), xlog.logs("info", "gc,cpu")] == [False, False]
    assert xlog.decorators == ("time", "tags")


@pytest.mark.parametrize(
    ("flags", "jdk", "collector", "name", "value"),
    [
        ("", None, None, "SurvivorRatio", 8),
        ("-XX:SurvivorRatio=4", 8, "serial", "SurvivorRatio", 4),
        ("", 8, "g1", "GCTimeRatio", 9),
        ("", 17, "g1", "GCTimeRatio", 12),
        ("-XX:+UseParallelGC", 17, "g1", "GCTimeRatio", 99),
        ("", 8, "cms", "MaxTenuringThreshold", 6),
        ("", 8, "g1", "G1UseAdaptiveIHOP", False),
        ("", 11, "g1", "G1UseAdaptiveIHOP", True),
        ("", 21, "g1", "MaxHeapSize", 0),
        ("", None, None, "PrintGCCause", True),
    ],
)
def test_a_flag_that_is_not_set_has_the_default_of_its_release_and_collector(flags, jdk, collector, name, value):
    assert Flags.parse(flags).under(jdk, collector).merged(Flags.parse("-Xss1m")).value(name) == value


def test_asking_for_a_flag_that_no_release_has_fails():
    with pytest.raises(KeyError):
        Flags().number("SurviverRatio")


def test_only_jdk_8_takes_a_heap_of_one_megabyte(main):
    assert main("", "-Xms1m -Xmx1m", jdk=8).generations.heap.maximum == 2 << 20
    with pytest.raises(UsageError, match="too small"):
        main("", "-Xms1m -Xmx1m", jdk=11)


@pytest.mark.parametrize(("jdk", "least"), [(11, 524_288), (17, 167_772_160)])
def test_old_may_shrink_below_xms_on_jdk_11(main, jdk, least):
    assert main("", "-XX:+UseParallelGC -Xms240m -Xmx240m", jdk=jdk).generations.old.minimum == least
