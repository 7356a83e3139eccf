import re

import pytest
from explain.helpers import everything, first, pasted, pointed, recorded, said
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.explain import explain_pause
from gcwhy.hotspot.causes import CAUSES, find_cause, meaning
from gcwhy.messages import LANGUAGES, language

LEGACY = (
    "1.250: [Full GC (Ergonomics) [PSYoungGen: 352K->0K(9216K)] [ParOldGen: 6144K->6399K(10240K)] "
    "6496K->6399K(19456K), [Metaspace: 2724K->2725K(1056768K)], 0.0025480 secs] "
    "[Times: user=0.01 sys=0.02, real=0.03 secs]"
)
UNIFIED = "[0.512s][info][gc] GC(3) Pause Young (Concurrent Start) (G1 Humongous Allocation) 7M->5M(32M) 5.907ms"
ALL_LOGS = ("jdk21-g1-uptimemillis", "jdk8-g1-details-date", "jdk8-cms-details-date", "jdk17-shenandoah-gc")
ALL_LOGS += ("allocation-stall-jdk25-zgc-gen", "jdk11-serial-gcstar")


@pytest.mark.parametrize(
    "line",
    [
        LEGACY,
        UNIFIED,
        "GC(3) Garbage Collection (Warmup) 12M(12%)->68M(71%)",
        "[Times: user=0.05 sys=0.00, real=3.10 secs]",
        "[ParNew: 1056K->32K(1536K)",
    ],
)
def test_every_figure_of_a_lone_line_is_pointed_at(tmp_path, line):
    (found,) = everything(pasted(tmp_path, line))
    (shown,) = found.lines
    covered = {index for field in shown.fields for index in range(field.start, field.end)}
    assert all(number.start() in covered for number in re.finditer(r"\d(?![\d]*%)", line))


def test_fields_of_a_legacy_record(tmp_path):
    fields = dict(pointed(everything(pasted(tmp_path, LEGACY))[0]))
    assert fields["Full GC"].startswith("A full collection")
    assert fields["(Ergonomics)"].startswith("The cause")
    assert "Parallel" in fields["PSYoungGen"]
    assert (fields["352K"], fields["6144K"]) == ("Used in young before.", "Used in old before.")
    assert "one of the two survivor" in fields["9216K"]
    assert fields["1056768K"].startswith("Reserved")
    assert "kernel" in fields["0.02"]


def test_a_qualifier_is_not_taken_for_the_cause(tmp_path):
    fields = dict(pointed(everything(pasted(tmp_path, UNIFIED))[0]))
    assert "starts concurrent marking" in fields["(Concurrent Start)"]
    assert fields["(G1 Humongous Allocation)"].startswith("The cause")


def test_metaspace_shows_committed_memory_in_later_releases():
    fields = pointed(first(recorded("jdk21-g1-uptimemillis"), kind="young"))
    assert any(text.startswith("Committed") for _, text in fields)
    assert not any(text.startswith("Reserved") for _, text in fields)


def test_pieces_of_a_record(tmp_path):
    (regions,) = everything(pasted(tmp_path, "[1.2s][info][gc,heap] GC(3) Eden regions: 7->0(4)"))
    assert dict(pointed(regions))["7"] == "Regions for eden before."
    row = "  eden space 8192K, 8% used [0x00000000fec00000, 0x00000000feca7e30, 0x00000000ff400000)"
    (printout,) = everything(pasted(tmp_path, row))
    assert said(printout)["exact"]["used"] == 0xA7E30


def test_application_output_inside_a_record_is_left_out(tmp_path):
    text = "[GC (Allocation Failure) [DefNew\npassword is hunter2\n: 671K->256K(9216K), 0.0005944 secs] "
    (found,) = everything(pasted(tmp_path, text + "671K->256K(19456K), 0.0007 secs]"))
    assert len(found.lines) == 2
    assert "hunter2" not in repr(found)


@pytest.mark.parametrize("name", ALL_LOGS)
def test_every_word_in_real_records_is_known(name):
    run = recorded(name)
    for number in run.pauses.unique(["kind", "cause", "qualifiers"])["number"]:
        found = explain_pause(run, number)
        assert pointed(found)
        assert "unknown" not in found.text + repr(pointed(found)) + str(found.title)
        for line in found.lines:
            assert all(a.end <= b.start for a, b in zip(line.fields, line.fields[1:], strict=False))


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_cause_has_a_meaning(code):
    with language(code):
        assert all(str(meaning(name)) and meaning(name).key != "causes.unknown" for name in CAUSES)
    assert find_cause("Free is below minimum threshold").key == "low_free"


def test_an_unknown_cause_is_shown_as_unknown(tmp_path):
    (found,) = everything(pasted(tmp_path, "[0.5s][info][gc] GC(3) Pause Full (Solar Flare) 7M->5M(32M) 5.907ms"))
    assert "“Solar Flare” is unknown" in found.text
    assert "Freed: 7M - 5M = 2M." in found.text


@given(st.integers(1, 10**7), st.data())
def test_the_arithmetic_adds_up(tmp_path, before, data):
    kept = data.draw(st.integers(0, before - 1))
    promoted, old = data.draw(st.integers(0, before - kept)), data.draw(st.integers(0, 10**7))
    line = (
        f"[GC (Allocation Failure) [PSYoungGen: {before}K->{kept}K(20000000K)] "
        f"{before + old}K->{kept + old + promoted}K(60000000K), 0.0048569 secs]"
    )
    sums = said(everything(pasted(tmp_path, line))[0])
    assert sums["freed"]["change"] == f"{before - kept - promoted}K"
    assert sums["promoted"]["promoted"] == f"{promoted}K"
    assert sums["survived"]["total"] == f"{kept + promoted}K"
