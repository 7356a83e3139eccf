"""Names that the verdict, the explanations and the screens share."""

_COLLECTORS = {"cms": "CMS", "g1": "G1", "zgc": "ZGC", "native-serial": "GraalVM Serial"}
_TITLED = ("serial", "parallel", "shenandoah", "epsilon")
# Words of an OutOfMemoryError's message, and the memory that they mean.
_SHORTAGES = {
    "metaspace": "classes",
    "class space": "classes",
    "permgen": "classes",
    "direct buffer": "direct",
    "native thread": "threads",
    "array size": "array",
    "heap space": "heap",
    "overhead limit": "heap",
}


def collector_name(collector: str) -> str:
    """OpenJ9's policies, such as `gencon`, stay as they are spelled."""
    return collector.title() if collector in _TITLED else _COLLECTORS.get(collector, collector)


def shortage(detail: str | None) -> str:
    """What ran out, by the message of an OutOfMemoryError."""
    return next((kind for words, kind in _SHORTAGES.items() if words in (detail or "").lower()), "other")
