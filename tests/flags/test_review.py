import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy import UsageError
from gcwhy.flag_review import review_flags
from gcwhy.hotspot.flag_table import flag_names
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.validation import validated
from gcwhy.render.document import dumps
from gcwhy.units import G, M


@pytest.mark.parametrize(
    ("flags", "memory", "heap"),
    [
        ("-Xmx1g -XX:MaxRAMPercentage=75", 8 * G, G),
        ("-XX:MaxRAMPercentage=75", 8 * G, 6 * G),
        ("", 2 * G, 512 * M),
        ("-XX:MaxRAMPercentage=80", 200 * M, 100 * M),
        ("-Xms3g", 4 * G, 3 * G),
        ("-XX:+UseParallelGC", 512 * G, 32_178_700_288),
        ("-XX:MaxRAMPercentage=50", 512 * G, 256 * G),
    ],
)
def test_the_heap_that_a_line_gives(flags, memory, heap):
    assert review_flags(flags, jdk=21, memory=memory).outcome.heap.max_bytes == heap


@pytest.mark.parametrize(
    ("flags", "jdk", "kind", "words"),
    [
        ("-Xmx1g -XX:MaxRAMPercentage=75", 17, "conflicting", "-Xmx1g beats it"),
        ("-Xmx1g -Xmx2g", 17, "conflicting", "-Xmx2g comes later"),
        ("java -jar app.jar -Xmx1g", 17, "ignored", "comes after -jar"),
        ("-XX:+UseG1GC -XX:CMSInitiatingOccupancyFraction=70", 8, "ignored", "G1 does not read"),
        ("-XX:MaxPermSize=256m", 8, "ignored", "JDK 8 ignores"),
        ("-XX:+UseG1GC -Xmn1g", 17, "harmful", "fixed size"),
        ("-Xmx8g", 17, "harmful", "swap or be killed"),
        ("-XX:G1NewSizePercent=20", 17, "refused", "UnlockExperimentalVMOptions before it"),
        ("-XX:MaxRAMPercentage=75", 8, "refused", "75.0"),
        ("-Xmx1.5g", 17, "refused", "whole number"),
        ("-XX:+UseBiasedLocking", 17, "deprecated", "deprecated"),
    ],
)
def test_what_is_amiss(flags, jdk, kind, words):
    outcome = review_flags(flags, jdk=jdk, memory=8 * G, cpus=4).outcome
    assert [(problem.kind, words in str(problem.text)) for problem in outcome.problems] == [(kind, True)]
    assert outcome.starts == (kind != "refused")


@pytest.mark.parametrize(
    ("flags", "to", "wanted"),
    [
        (
            "-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintTenuringDistribution",
            21,
            "-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags:filecount=0",
        ),
        (
            "-Xmx4g -Xmn1g -XX:+UseConcMarkSweepGC -XX:+ExplicitGCInvokesConcurrentAndUnloadsClasses",
            17,
            "-Xmx4g -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent",
        ),
        (
            "-XX:+UseParallelGC -XX:+UseParallelOldGC -XX:MaxRAMFraction=2",
            25,
            "-XX:+UseParallelGC -XX:MaxRAMPercentage=50.0",
        ),
        ("-Xmx1g -XX:ThreadPriorityPolicy=42", 21, "-Xmx1g"),
        ("-XX:+UseShenandoahGC -XX:ShenandoahGCMode=iu", 25, "-XX:+UseShenandoahGC"),
        ("--illegal-access=warn --add-opens java.base/java.io=app", 21, "--add-opens=java.base/java.io=app"),
        ("-XX:+UseZGC", 11, "-XX:+UnlockExperimentalVMOptions -XX:+UseZGC"),
        (
            "-Xlog:gc:gc.log::filecount=0",
            8,
            "-Xloggc:gc.log -XX:+PrintGC -XX:+PrintGCDateStamps -XX:+PrintGCTimeStamps",
        ),
    ],
)
def test_translation(flags, to, wanted):
    translation = review_flags(flags, to=to).translation
    assert " ".join(translation.flags) == wanted
    assert translation.outcome.starts


def test_a_newer_release_is_never_said_to_lack_a_flag():
    assert review_flags("-XX:G1IHOP=30 -Xnew", jdk=27).outcome.problems == ()
    assert "G1IHOP" in validated(Flags.parse("-XX:G1IHOP=30"), 27)
    assert "UseCompactObjectHeaders" in validated(Flags.parse("-XX:+UseCompactObjectHeaders"), 24)


def test_a_pasted_line_leaks_no_secret():
    line = "java -Ddb.password=hunter2 -javaagent:a.jar=hunter2 -Djava.ext.dirs=hunter2 -Xmx1g -jar a.jar hunter2"
    assert "hunter2" not in dumps(review_flags(line, jdk=8, to=21))


def test_the_security_manager_is_gone_from_jdk_24():
    review = review_flags("-Djava.security.manager=allow -Xmx1g", jdk=17, to=25)
    assert review.outcome.starts
    assert [change.old for change in review.translation.changes] == [("-Djava.security.manager",)]
    assert not review_flags("-Djava.security.manager=allow", jdk=25).outcome.starts
    assert review_flags("-Djava.security.manager=disallow", jdk=25).outcome.starts


def test_a_flag_that_jdk_8_sets_itself_is_not_held_against_the_user():
    logged = "-XX:+UseConcMarkSweepGC -XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1"
    assert review_flags(logged, jdk=8).outcome.problems == ()


def test_lines_as_people_paste_them():
    assert review_flags('export JAVA_OPTS="$JAVA_OPTS -Xms1g -Xmx3g"').outcome.heap.max_bytes == 3 * G
    assert Flags.parse(["-XX:OnOutOfMemoryError=kill -9 %p", "-Xmx3g"]).number("MaxHeapSize") == 3 * G


NAMES = [
    name for name in flag_names(8) + flag_names(25) if any(word in name for word in ("RAM", "Size", "GC", "Ratio"))
]
VALUES = st.sampled_from(["0", "1", "-1", "2.5", "100", "3g", "text", ""])
WORDS = st.one_of(
    st.builds("-XX:{}={}".format, st.sampled_from(NAMES), VALUES),
    st.builds("-XX:{}{}".format, st.sampled_from("+-"), st.sampled_from(NAMES)),
    st.builds("{}{}".format, st.sampled_from(["-Xmx", "-Xms", "-Xmn", "-Xlog:", "-Xloggc:"]), VALUES),
)


@given(st.lists(WORDS, max_size=6), st.sampled_from([7, *RELEASES, 27]), st.sampled_from([*RELEASES, 27]))
def test_any_flags_get_a_review(words, jdk, to):
    assert json.loads(dumps(review_flags(words, jdk=jdk, to=to, memory=G, cpus=2)))["translation"]["jdk"] == to


def test_the_verb(cli):
    done = cli("flags", "--jdk", 17, "--memory", "2Gi", "--cpus", 0.5, "--json", "--", "-XX:MaxRAMPercentage=75")
    review = json.loads(done.stdout)
    assert (review["collector"], review["heap"]["max_bytes"]) == ("serial", 1536 * M)
    assert "-XX:+UseG1GC" in cli("flags", "--to", 21, "--lang", "zh", "--", "-XX:+UseConcMarkSweepGC").stdout
    assert cli("flags", "--memory", 512).returncode == 2


def test_an_argument_file_is_refused():
    with pytest.raises(UsageError, match="Argument files"):
        review_flags("@jvm.options")
