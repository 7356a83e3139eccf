"""A log shipper that delivers at least once may deliver a line twice."""

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.scan import digits
from gcwhy.reading.scan.shapes import Shaped

_FEW_LINES = 32
_DOUBLED_SHARE = 0.4


def repeated(shaped: Shaped, stamped: NDArray[np.bool_], previous: bytes) -> NDArray[np.int64]:
    """The lines that only repeat the line before. `stamped` is by shape, and `previous` ended the last chunk.

    A JVM may well print two lines alike if they have no stamp and no id, so those count only among many doubles.
    """
    rows = _equal_to_previous(shaped)
    if shaped.line(0) == previous:
        rows = np.append(0, rows)
    mostly_doubled = len(rows) > 1 and len(rows) >= _DOUBLED_SHARE * np.count_nonzero(shaped.shape < len(shaped.hashes))
    if mostly_doubled and not (np.diff(rows) == 1).all():
        return rows
    return rows[stamped[shaped.shape[rows]]]


def _equal_to_previous(shaped: Shaped) -> NDArray[np.int64]:
    """Lines of one shape have one length. They are compared eight bytes at a time, and most soon differ."""
    shape, words = shaped.shape, digits.words(shaped.data)
    rows = np.flatnonzero((shape[1:] == shape[:-1]) & (shape[1:] < len(shaped.hashes))) + 1
    short = shaped.ends[rows] - shaped.starts[rows] < 8
    rows, equal = rows[~short], [rows[short]]  # So short a line has no number that matters.
    # Most differ in the fraction of a second, which a date stamp has from here on.
    probe = np.minimum(shaped.starts[rows] + 20, shaped.ends[rows] - 8)
    rows = rows[words[probe] == words[probe - shaped.starts[rows] + shaped.starts[rows - 1]]]
    at = shaped.starts[rows]
    last, distance = shaped.ends[rows] - 8, at - shaped.starts[rows - 1]
    while len(rows) > _FEW_LINES:
        alike = words[at] == words[at - distance]
        equal.append(rows[alike & (at == last)])
        alike &= at < last
        rows, last, distance = rows[alike], last[alike], distance[alike]
        at = np.minimum(at[alike] + 8, last)
    rest = [row for row in rows.tolist() if shaped.line(row) == shaped.line(row - 1)]
    return np.sort(np.concatenate([*equal, np.array(rest, np.int64)]))
