"""Paths to ordered streams of log bytes.

files -> unpacking (compression, archives) -> text -> lines -> unwrapping (templates, or peeling) -> Chunk
"""

from gcwhy.sources.chunk import Chunk, Damage, Hole, Item, RecordingFile
from gcwhy.sources.files import CHUNK_BYTES, Progress, read_chunks
from gcwhy.sources.folders import Warn, group_logs

__all__ = [
    "CHUNK_BYTES",
    "Chunk",
    "Damage",
    "Hole",
    "Item",
    "Progress",
    "RecordingFile",
    "Warn",
    "group_logs",
    "read_chunks",
]
