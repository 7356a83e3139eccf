"""Writes small Flight Recorder files, for what a real JVM cannot be made to produce on demand."""

import struct

SECRET = "hunter2"
START_NANOS = 1_700_000_000 * 10**9

# Each type's id and fields. A star marks a pooled field, and brackets an array.
TYPES = {
    "long": (10, ""),
    "int": (11, ""),
    "java.lang.String": (12, ""),
    "java.lang.Class": (13, "name:java.lang.String"),
    "jdk.types.Method": (14, "type:*java.lang.Class name:java.lang.String"),
    "jdk.types.StackFrame": (15, "method:*jdk.types.Method lineNumber:int"),
    "jdk.types.StackTrace": (16, "truncated:int frames:[jdk.types.StackFrame"),
    "jdk.types.OldObject": (17, "type:*java.lang.Class address:long"),
    "jdk.GarbageCollection": (
        20,
        "startTime:long duration:long gcId:int name:java.lang.String cause:java.lang.String sumOfPauses:long",
    ),
    "jdk.OldObjectSample": (
        21,
        "startTime:long stackTrace:*jdk.types.StackTrace allocationTime:long object:*jdk.types.OldObject"
        " arrayElements:int",
    ),
    "jdk.ObjectAllocationSample": (
        22,
        "startTime:long eventThread:long stackTrace:*jdk.types.StackTrace objectClass:*java.lang.Class weight:long",
    ),
    "jdk.ObjectAllocationOutsideTLAB": (
        300,
        "startTime:long eventThread:long stackTrace:*jdk.types.StackTrace objectClass:*java.lang.Class"
        " allocationSize:long",
    ),
    "jdk.ObjectAllocationInNewTLAB": (
        23,
        "startTime:long eventThread:long stackTrace:*jdk.types.StackTrace objectClass:*java.lang.Class tlabSize:long",
    ),
    "jdk.DirectBufferStatistics": (25, "startTime:long memoryUsed:long"),
    "jdk.GCHeapSummary": (24, "startTime:long gcId:int when:java.lang.String heapUsed:long"),
}
METHODS = [
    "java/nio/ByteBuffer.allocateDirect",
    "shop/Cart.toJson",
    "shop/Cache.put",
    "shop/Main.load",
    "org/lib/Parser.read",
]
METHODS += ["shop/Cart.lambda$toJson$0"]
"""Stack n has the JDK's method, called from line 40 + n of method n."""
DEEP_STACK = 9
"""Eight frames of the library, called from `shop.Main.load`."""


def varint(number):
    number, out = number % 2**64, bytearray()
    while number > 127 and len(out) < 8:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes([*out, number])


def encoded(*values):
    texts = (value.encode() if isinstance(value, str) else value for value in values)
    return b"".join(b"\3" + varint(len(each)) + each if isinstance(each, bytes) else varint(each) for each in texts)


def sized(body, padded=False):
    if padded or len(body) > 126:
        size = len(body) + 4
        return bytes([size & 127 | 128, size >> 7 & 127 | 128, size >> 14 & 127 | 128, size >> 21]) + body
    return bytes([len(body) + 1]) + body


def event(name, *values, padded=False):
    return sized(encoded(TYPES[f"jdk.{name}"][0], *values), padded)


def ticks(seconds):
    return round((1 + seconds) * 10**9)


def collection(number, seconds):
    return event("GarbageCollection", ticks(seconds), 5 * 10**6, number, "DefNew", "Allocation Failure", 5 * 10**6)


def allocation(seconds, stack, size, *, thread=1, where="OutsideTLAB"):
    return event(f"ObjectAllocation{where}", ticks(seconds), thread, stack, 99, size)


def survivor(seconds, stack, size=100):
    return event("OldObjectSample", ticks(100), stack, ticks(seconds), 1, size)


def _metadata(prefix):
    strings = []

    def element(name, attributes, children=()):
        words = [name, *(str(word) for pair in attributes.items() for word in pair)]
        strings.extend(word for word in dict.fromkeys(words) if word not in strings)
        name, *pairs = map(strings.index, words)
        return encoded(name, len(attributes), *pairs, len(children)) + b"".join(children)

    def field(text):
        name, kind = text.split(":")
        marks = {"*": {"constantPool": "true"}, "[": {"dimension": 1}}.get(kind[0], {})
        return element("field", {"name": name, "class": TYPES[kind.lstrip("*[")][0], **marks})

    classes = [
        element(
            "class",
            {"name": prefix + name if name.startswith("jdk.G") else name, "id": number},
            [field(each) for each in fields.split()],
        )
        for name, (number, fields) in TYPES.items()
    ]
    tree = element("root", {}, [element("metadata", {}, classes)])
    return sized(encoded(0, 0, 0, 1, len(strings), *strings) + tree)


def _checkpoint():
    """Methods have ids of all nine bytes, as async-profiler's can."""
    names = [method.split(".") for method in METHODS]
    pools = {
        13: [(99, "[B"), *((index + 1, owner) for index, (owner, _) in enumerate(names))],
        14: [(-1 - index, index + 1, name) for index, (_, name) in enumerate(names)],
        16: [
            *((index, 0, 2, -1, 7, -1 - index, 40 + index) for index in range(1, len(names))),
            (DEEP_STACK, 0, 9, *(-5, 1) * 8, -4, 2),
        ],
        17: [(1, 99, 0)],
    }
    body = b"".join(encoded(kind, len(rows), *(value for row in rows for value in row)) for kind, rows in pools.items())
    return sized(encoded(1, 0, 0, 0, 0, len(pools)) + body)


def chunk(events, start_s=0, length_s=100, version=2, generation=0):
    """The clock reads one second at `start_s` 0. Like a JDK from 14 on, it describes its types early."""
    metadata = _metadata("com.oracle." if version == 1 else "")
    body = metadata + _checkpoint() + b"".join(events)
    times = (START_NANOS + start_s * 10**9, length_s * 10**9, ticks(start_s), 10**9)
    return (
        struct.pack(">4sHH7qB3x", b"FLR\0", version, 1, 68 + len(body), 68 + len(metadata), 68, *times, generation)
        + body
    )
