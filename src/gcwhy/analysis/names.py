"""What an OutOfMemoryError says has run out."""

# Words of the error's message, and the memory that they mean.
_SHORTAGES = {
    "metaspace": "classes",
    "class space": "classes",
    "permgen": "classes",
    "direct buffer": "direct",
    "native thread": "threads",
    "array size": "array",
    "array length": "array",
    "map failed": "direct",
    "unable to allocate": "direct",
    "heap size exceeded": "heap",
    "heap space": "heap",
    "overhead limit": "heap",
}


def shortage(detail: str | None) -> str:
    """What ran out, by the message of an OutOfMemoryError."""
    return next((kind for words, kind in _SHORTAGES.items() if words in (detail or "").lower()), "other")
