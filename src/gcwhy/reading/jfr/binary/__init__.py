"""Flight Recorder's file format, with nothing of GC in it.

A file is a row of chunks, and each chunk can be read alone. After its header come records, each with its size and
type. One record describes the types. Checkpoint records hold pools of constants, such as stack traces and class
names, which events refer to by id. All the other records are events.
"""

from gcwhy.reading.jfr.binary.chunk import Chunk
from gcwhy.reading.jfr.binary.framing import split_chunks
from gcwhy.reading.jfr.binary.values import DAMAGE

__all__ = ["DAMAGE", "Chunk", "split_chunks"]
