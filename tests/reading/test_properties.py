from importlib import import_module
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading.logs import events, run_of, runs_of, text_of

from gcwhy import LimitError, read
from gcwhy.model import SCHEMAS
from gcwhy.reading.scan import digits, lexicon

NAMES = st.sampled_from(
    [
        "jdk8-cms-everything",
        "jdk8-g1-details-date",
        "jdk8-serial-details-nostamps",
        "jdk8-cms-verbose",
        "jdk11-serial-gcstar",
        "jdk17-g1-alldecorators",
        "jdk21-shenandoah-gc",
        "jdk25-zgc-gen-nodecorators",
    ]
)


@given(st.integers(0, 2**53), st.sampled_from([10, 16]), st.integers(0, 7))
def test_digits_convert_exactly(value, base, zeros):
    text = b"0" * zeros + format(value, "d" if base == 10 else "x").encode()
    words = digits.words(b"x" + text + b"K->12345678"[:zeros])
    assert digits.integers(words, np.array([1]), np.array([len(text)], np.int32), base).tolist() == [value]


@given(NAMES, st.integers(1, 200))
def test_any_chunk_size_gives_the_same_tables(name, lines):
    text = "".join(text_of(name).splitlines(keepends=True)[: 40 * lines + 100])
    whole = run_of(text)
    # Part of it is also held as a very long log's numbers are.
    with patch.object(import_module("gcwhy.reading.scan.gather"), "_MANY_LINES", 2 * lines):
        chunked = run_of(text, lines_per_chunk=lines)
    for table in SCHEMAS:
        assert getattr(chunked, table).equals(getattr(whole, table)), table


@pytest.mark.parametrize("name", ["jdk8-parallel-everything", "jdk11-cms-debug", "jdk17-g1-debug"])
def test_leaving_printouts_out_changes_no_other_table(name):
    whole, brief = run_of(text_of(name)), run_of(text_of(name), lines_per_chunk=97, printouts=False)
    assert brief.printouts.equals(whole.printouts.filter(moment="exit"))
    assert all(getattr(brief, table).equals(getattr(whole, table)) for table in SCHEMAS.keys() - {"printouts"})


@pytest.mark.parametrize("name", ["jdk8-g1-details-nostamps", "jdk11-cms-debug", "jdk17-g1-debug"])
def test_leaving_phases_out_keeps_those_asked_for_and_all_else(name):
    whole, brief = run_of(text_of(name)), run_of(text_of(name), lines_per_chunk=31, phases="ref|root")
    asked = [run.phases.filter(run.phases["name"].cast(str).str.contains("(?i)ref|root")) for run in (whole, brief)]
    assert asked[0].equals(asked[1])
    assert brief.phases.equals(run_of(text_of(name), phases="ref|root").phases)
    assert 0 < asked[1].height <= brief.phases.height < whole.phases.height
    assert all(getattr(brief, table).equals(getattr(whole, table)) for table in SCHEMAS.keys() - {"phases"})


@pytest.mark.parametrize("name", ["jdk8-parallel-verbose", "jdk8-g1-details-nostamps", "jdk8-parallel-everything"])
def test_a_hole_never_joins_the_halves_of_two_records(tmp_path, name):
    columns = "duration_s", "kind", "cause", "heap_before_bytes", "heap_after_bytes", "eden_after_bytes", "user_s"
    text, random = text_of(name)[:30_000], Random(name)
    truth = run_of(text).pauses.select(columns).rows()
    for _ in range(25):
        start = random.randrange(1000, len(text) - 1000)
        start -= text[start - 1] == "\n"
        (tmp_path / "gc.log").write_text(text[:start] + "\0" * 9 + text[start + random.choice([20, 200, 900]) :])
        for run in read(tmp_path / "gc.log"):
            for row in run.pauses.select(columns).rows():
                assert any(all(a in (None, b) for a, b in zip(row, true, strict=True)) for true in truth), start


@given(NAMES, st.floats(0, 1))
def test_a_cut_at_any_byte_loses_at_most_one_record_and_invents_none(name, where):
    text = text_of(name)
    cut = int(where * len(text))
    whole, head, tail = ([event[2] for event in events(*runs_of(part))] for part in (text, text[:cut], text[cut:]))
    # JDK 11 prints a full pause inside a young one, and a cut between the two lines leaves each a true pause.
    inner = name == "jdk11-serial-gcstar" and head != whole[: len(head)]
    head = head[:-1] if inner else head
    assert head == whole[: len(head)]
    assert tail == whole[len(whole) - len(tail) :]
    assert len(whole) - 1 <= len(head) + len(tail) <= len(whole)


CHATTER = st.from_regex(r"\d{4}-01-02 \[[a-z-]{1,9}\] (INFO|WARN) [ -~]{0,60}", fullmatch=True) | st.text(
    st.characters(categories=["L", "Nd", "Zs"]), max_size=30
)


@given(NAMES, st.lists(st.tuples(st.floats(0, 1), CHATTER), max_size=40))
def test_application_output_changes_nothing(name, chatter):
    lines = text_of(name).splitlines()
    for where, line in chatter:
        lines.insert(int(where * len(lines)), line)
    run = run_of("\n".join(lines) + "\n")
    assert events(run) == events(run_of(text_of(name)))
    assert not run.unread


def words(count):
    return ("".join(chr(ord("g") + n // 20**place % 20) for place in range(4)) for n in range(count))


def test_application_output_of_every_shape_is_dropped_unseen(monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_STEPS", 100)
    monkeypatch.setattr(lexicon, "_MOST_SHAPES", 50)
    noise = "".join(f"INFO user {word} signed in\nWARN Using {word}\n" for word in words(3000))
    log = text_of("jdk17-g1-gc").splitlines(keepends=True)
    run = run_of("".join(log[:50]) + noise + "".join(log[50:]), lines_per_chunk=2500)
    assert events(run) == events(run_of(text_of("jdk17-g1-gc")))


def test_too_many_gc_shapes_are_refused(monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_STEPS", 100)
    with pytest.raises(LimitError, match="differently shaped"):
        runs_of("".join(f"GC(1) Pause Young ({word}) 1.0ms\n" for word in words(200)))
