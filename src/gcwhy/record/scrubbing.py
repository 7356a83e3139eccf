"""Blanks the secrets in a recording, which people attach to tickets.

Our settings ask for no environment variable and no system property. But the JVM's arguments come with its version,
and where another recording is running, each of the two gets the events of both.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from gcwhy.reading.dumps.jvm import safe_flags
from gcwhy.reading.jfr import LARGEST_CHUNK
from gcwhy.reading.jfr.binary import DAMAGE, Chunk, split_chunks
from gcwhy.reading.jfr.events import EVENTS

_ARGUMENTS = ("jdk.JVMInformation", "jvmArguments")
_KEPT = {(f"jdk.{event}", path) for event, paths in EVENTS.values() for path in paths.values()} - {_ARGUMENTS}
# A string of varints must keep its top bits.
_BLANKS = b" " * 128 + b"\xa0" * 128


def scrubbed(blocks: Iterable[bytes]) -> Iterator[bytearray]:
    """Each chunk, with spaces for every string of an event that gcwhy does not read. A damaged chunk is dropped."""
    for data in split_chunks(blocks, LARGEST_CHUNK):
        size = len(data)
        with suppress(*DAMAGE):
            for place, start, end in Chunk(data).strings():
                if place == _ARGUMENTS:
                    flags = " ".join(safe_flags(data[start:end].decode("utf-8", "replace")))
                    data[start:end] = flags.encode().ljust(end - start)
                elif place not in _KEPT:
                    data[start:end] = data[start:end].translate(_BLANKS)
            yield data[:size]
