"""What people ask of their first GC logs, answered on the lessons, whose programs are known."""

import subprocess

import pytest
from explain.helpers import LESSONS, everything, inferred, pasted, recorded, said

from gcwhy.units import K, M


def lesson(name):
    return everything([recorded(name)])


def test_why_is_eden_in_use_in_an_empty_program():
    (at_exit,) = lesson("empty")
    assert said(at_exit)["exit_no_collection"]["size"] // K == 476
    assert said(at_exit)["exit_startup"]["size"] < said(at_exit)["exit_no_collection"]["size"]


def test_why_does_9m_show_as_9728k():
    sums = said(lesson("empty")[0])
    assert sums["rounded"] == {"flag": "-Xmx9M", "whole": 10240 * K, "survivor": 512 * K, "heap": 9728 * K}
    assert sums["young_capacity"] == {"young": 2560 * K, "eden": 2048 * K, "survivor": 512 * K, "whole": 3072 * K}


def test_metaspace_is_not_a_gigabyte_and_not_direct_memory():
    (at_exit,) = lesson("empty")
    assert said(at_exit)["metaspace"] == {"committed": 4864 * K, "reserved": 1056768 * K}
    assert "native memory, apart from both the heap and direct buffers" in at_exit.text


def test_why_do_4m_of_arrays_show_as_7m():
    young = said(lesson("eden-fills")[0])
    assert {"used", "startup_share"} <= young.keys()
    assert (young["freed"]["change"], young["promoted"]["promoted"]) == ("2819K", "4096K")


def test_why_can_an_8m_eden_not_hold_6m():
    young = said(lesson("eden-fills")[0])
    assert young["eden_short"]["free"] == 925 * K
    assert young["eden_short"]["free"] < 2 * M < young["under_half"]["half"]


def test_more_survives_than_the_survivor_space_shows():
    young = said(lesson("eden-fills")[0])
    assert young["survived"] == {"kept": "352K", "promoted": "4096K", "total": "4448K"}
    assert young["overflow"]["survivor"] == 1024 * K
    assert "overflow_whole" in young


def test_a_percentage_is_truncated_but_the_addresses_are_exact():
    assert "0xffe50020 - 0xffe00000 = 327,712 bytes = 320K. That is 31.2%" in lesson("straight-to-old")[-1].text


def test_why_do_3m_arrays_cause_a_full_collection_and_4m_arrays_none():
    young, full, _ = lesson("precaution")
    assert (young.tone, full.tone) == ("normal", "notable")
    assert said(full)["full_after.yes"] == {"estimate": 6144 * K, "free": 4096 * K}
    assert "not an error" in full.text
    young, at_exit = lesson("straight-to-old")
    assert "full_after.no" in said(young)
    assert said(at_exit)["straight_to_old"]["growth"] // K == 4096
    assert said(at_exit)["as_one_object"]["rule"].key == "policy.in_eden.no"


def test_why_did_old_grow_in_a_full_collection():
    assert said(lesson("precaution")[1])["old_grew"]["growth"] == "254K"


def test_why_young_young_full_young_full_and_then_the_error():
    _, *steps, _ = map(said, lesson("no-room"))
    expected = ["too_big_for_old", "scavenge_first", "bigger_than_eden", "scavenge_first", "last_resort"]
    assert [[key for key in dict.fromkeys(expected) if key in step] for step in steps] == [[key] for key in expected]
    assert len(steps[-1]["attempts"]["kinds"]) == 5
    room = steps[-1]["out_of_memory_sizes"]
    assert max(room["eden"], room["free"]) < 6300 * K < room["capacity"]


def test_only_the_second_full_collection_clears_soft_references():
    *_, first_full, _, last, at_exit = lesson("soft-room")
    assert "last_resort" not in said(first_full)
    assert said(last)["soft_freed"] == {"freed": "912K"}
    assert inferred(last) == {"soft_freed"}
    assert said(at_exit)["straight_to_old"]["growth"] // K == 6300
    assert "soft_little" in said(lesson("no-room")[-2])


def test_a_full_collection_is_not_ten_times_slower_by_rule():
    last = said(lesson("no-room")[-2])
    assert last["full_is_slower"]["ratio"] == pytest.approx(2.3, abs=0.05)
    assert "no_fixed_ratio" in last


def test_an_article_with_two_experiments_and_a_quote(tmp_path):
    one, two = ((LESSONS / f"{name}.log").read_text() for name in ("eden-fills", "precaution"))
    quote = one.splitlines()[1]
    found = everything(pasted(tmp_path, f"First we try this:\n{one}\nLook at this line again:\n{quote}\nNext:\n{two}"))
    assert [each.event for each in found] == [1, None, 2, 3, None]


@pytest.mark.parametrize("release", [11, 17, 21, 25])
@pytest.mark.parametrize("collector", ["Serial", "Parallel"])
def test_the_last_resort_is_the_pause_that_clears_the_cache(jdk, tmp_path, classes, release, collector):
    flags = ["-Xms9M", "-Xmx9M", "-Xshare:off", f"-XX:+Use{collector}GC", "-Xlog:gc*"]
    done = subprocess.run([jdk(release) / "java", *flags, "-cp", classes, "Cache"], capture_output=True, text=True)
    runs = pasted(tmp_path, done.stdout)
    last = [each.event for each in everything(runs) if {"last_resort", "last_resort_single"} & said(each).keys()]
    cleared = runs[0].pauses.filter(kind="full", freed_bytes=runs[0].pauses["freed_bytes"].max())
    assert cleared["freed_bytes"].item() > 4 * M
    assert last == cleared["number"].to_list()
