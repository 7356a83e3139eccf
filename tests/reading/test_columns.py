"""The array routines whose quick paths only large logs take."""

from bisect import bisect_right
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.reading import facts
from gcwhy.reading.scan import shapes
from gcwhy.sources import Chunk

PLACES = st.lists(st.integers(0, 50)).map(sorted)


@given(PLACES, PLACES)
def test_rows_before_counts_as_a_search_would(earlier, at):
    counted = facts.rows_before(np.array(earlier, np.int64), np.array(at, np.int64))
    assert counted.tolist() == [bisect_right(earlier, place) for place in at]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3))))
def test_hashes_that_share_a_slot_stay_apart(parts):
    hashes = np.array([high << 60 | low for high, low in parts], np.uint64)
    examples, shape = shapes._distinct(hashes)
    assert sorted(hashes[examples].tolist()) == sorted(set(hashes.tolist()))
    assert hashes[examples][shape].tolist() == hashes.tolist()


def test_a_store_keeps_every_row_as_it_grows_into_mapped_memory():
    store = facts.FactStore()
    with patch.object(facts, "_MAPPED_ROWS", 100):
        for row in range(300):
            late = {"after": np.array([row / 2]), "raw": np.array([b"line"], object)} if row >= 200 else {}
            store.append({"pause": {"at": np.array([row]), **late}})
    table = store.take({"pause": []})["pause"]
    assert table.at.tolist() == list(range(300))
    assert np.isnan(table["after"][:200]).all()
    assert table["after"][200:].tolist() == [row / 2 for row in range(200, 300)]
    assert table["raw"].tolist() == [None] * 200 + [b"line"] * 100


@given(st.lists(st.text("07 KMx>", max_size=30), min_size=1, max_size=60), st.booleans())
def test_lines_share_a_shape_only_if_they_differ_in_digits_alone(lines, torn):
    data = "\n".join([*lines, "7" if torn else ""]).encode()
    shaped = shapes.find_shapes(Chunk("gc.log", data))
    alike = [shaped.line(row).replace(b"7", b"0") for row in range(len(shaped.shape))]
    assert len(set(alike)) == len(shaped.hashes)
    assert [alike[row] for row in shaped.examples[shaped.shape]] == alike
