"""Values that the command line and the API take alike."""

from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.units import parse_bytes


def size_given(size: str | int | None) -> int | None:
    """Bytes, from a number of them or from text such as `2g`."""
    if not isinstance(size, str):
        return size
    if (parsed := parse_bytes(size)) is None:
        raise UsageError(Message("common.bad_size", text=size))
    return parsed
