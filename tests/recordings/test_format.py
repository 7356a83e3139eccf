import gzip
import random
import tarfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from recordings.helpers import allocation, chunk, collection, sized, varint

import gcwhy
from gcwhy.errors import GcwhyError, InputError
from gcwhy.reading.jfr.binary.records import find_records
from gcwhy.reading.jfr.binary.values import PADDING, Columns, Cursor

FIRST = chunk(collection(number, 10 * number) for number in range(10))
SECOND = chunk((collection(number, 10 * number) for number in range(10, 20)), start_s=100)


@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(0, 300), min_size=1))
def test_numbers_read_the_same_singly_and_as_a_column(numbers):
    written = [varint(number) for number in numbers]
    starts = np.cumsum([1, *map(len, written)])
    data = bytearray(b"\0" + b"".join(written) + bytes(PADDING))
    columns = Columns(data)
    assert columns.numbers(starts[:-1]).tolist() == numbers
    assert [Cursor(data, int(at)).number() for at in starts[:-1]] == [number % 2**64 for number in numbers]
    assert columns.after_numbers(starts[:-1]).tolist() == starts[1:].tolist()
    assert columns.number_starts(1, starts[-1] + 1)[: len(numbers)].tolist() == starts[:-1].tolist()


@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("noise", [bytes(range(256)), b"\x10\x90"], ids=["any bytes", "bytes that look like records"])
def test_every_record_is_found_whatever_lies_inside_them(padded, noise):
    chance = random.Random(1)
    lengths = chance.choices([1, 15, 40, 300, 20_000], [10, 200, 30, 2, 0.1], k=100_000)
    filler = bytes(chance.choices(noise, k=30_000))
    records = [sized(b"\x05" + filler[index % 9000 :][:length], padded) for index, length in enumerate(lengths)]
    starts = np.cumsum([0, *map(len, records)])
    found = find_records(Columns(bytearray(b"".join(records) + bytes(PADDING))), 0, int(starts[-1]) - 1)
    assert found.offsets.tolist() == starts[:-2].tolist()  # the last is cut short
    assert found.end == starts[-2] and set(found.types.tolist()) == {5}


def test_chunks_make_one_run(read):
    run = read(FIRST + SECOND)
    assert run.pauses["time"].to_list() == pytest.approx(range(0, 200, 10))
    assert set(run.pauses.select("kind", "cause", "duration_s").rows()) == {("young", "Allocation Failure", 0.005)}
    assert (run.collector, run.duration_s, run.omissions) == ("serial", 200, ())


def test_a_repository_and_a_dump_of_it_count_each_chunk_once(tmp_path):
    (tmp_path / "1.jfr").write_bytes(FIRST)
    (tmp_path / "dump.jfr.gz").write_bytes(gzip.compress(FIRST + SECOND))
    # The JVM is still writing to its last chunk.
    running = chunk([collection(30, 400)], start_s=400, generation=3)
    (tmp_path / "3.jfr").write_bytes(running + collection(31, 410)[:9])
    (run,) = gcwhy.read(tmp_path, warn=pytest.fail)
    assert (run.pauses.height, run.gaps) == (21, ((200, 400),))
    with tarfile.open(archive := tmp_path.with_suffix(".tgz"), "w:gz") as out:
        out.add(tmp_path, "repository")
    assert gcwhy.read(archive)[0].pauses.height == 21


def test_a_file_cut_short_gives_what_came_before_and_says_so(read):
    run = read((FIRST + SECOND)[:-50], warnings := [])
    assert run.pauses["gc_id"].to_list() == list(range(18))
    assert f"at byte {len(FIRST):,}" in str(warnings[0])
    assert [omission.kind for omission in run.omissions] == ["damaged"]


@pytest.mark.parametrize(("data", "said"), [(FIRST[:200], "no chunk of it"), (chunk([], version=0), "Oracle JDK")])
def test_what_cannot_be_read_is_named(read, data, said):
    with pytest.raises(InputError, match=said):
        read(data)


def test_damage_gives_a_result_or_a_clear_error(read):
    chance, results = random.Random(1), 0
    whole = chunk([collection(0, 1), allocation(1, 1, 500)])
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(4, len(data))] = chance.randrange(256)
        try:
            results += read(data, []).findings is not None
        except GcwhyError as error:
            assert "app.jfr" in str(error.message)
    assert 10 < results < 60


def test_the_format_of_jdk_9_and_10_is_read(read):
    assert read(chunk([collection(0, 1)], version=1)).pauses["cause"].to_list() == ["Allocation Failure"]


def test_a_recording_without_gc_events_says_so(read):
    (found,) = read(chunk([allocation(1, 1, 500)])).findings
    assert "left out the GC events" in str(found.summary)
