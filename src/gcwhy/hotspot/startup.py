"""What each release has done to the heap before `main` starts.

Measured on 64-bit Linux with a plain command line, on 8u472, 11.0.30, 17.0.18, 21.0.10 and 25.0.2.
"""

from dataclasses import dataclass

from gcwhy.units import K


@dataclass(frozen=True)
class Startup:
    used: int  # allocated in eden
    live: int  # the part of it that survives a collection
    soft: int = 0  # the part of `live` that only soft references hold
    metaspace: int = 0
    archived: int = 0  # loaded straight into old from the class data archive
    other_threads: int = 0  # threads besides main that have taken a TLAB


def _in_k(used: int, live: int, soft: int, metaspace: int, archived: int = 0, other_threads: int = 0) -> Startup:
    return Startup(used * K, live * K, soft * K, metaspace * K, archived * K, other_threads)


STARTUP = {
    8: _in_k(364, 256, 11, 2724, other_threads=1),
    11: _in_k(600, 490, 0, 3443, other_threads=2),
    17: _in_k(531, 449, 0, 123, other_threads=2),
    21: _in_k(75, 66, 7, 68, archived=1073, other_threads=3),
    25: _in_k(88, 79, 7, 75, archived=1156, other_threads=1),
}
# G1 maps the archive from JDK 12 on, where the other collectors make those objects in eden until 18.
G1_STARTUP = STARTUP | {17: _in_k(115, 104, 0, 74, archived=948, other_threads=2)}

# What the JDK's own code adds when a program first uses a feature.
FIRST_USE = {
    "lambda": {
        8: _in_k(1365, 204, 39, 930),
        11: _in_k(98, 70, 1, 960),
        17: _in_k(105, 74, 1, 44),
        21: _in_k(70, 39, 3, 48),
        25: _in_k(88, 48, 4, 50),
    },
    "concatenation": {
        11: _in_k(359, 141, 14, 1150),
        17: _in_k(71, 60, 0, 27),
        21: _in_k(45, 32, 0, 23),
        25: _in_k(51, 36, 0, 29),
    },
    # From JDK 17 on, two objects are joined by ready-made code. A primitive or a third piece needs generated code too.
    "concatenation_forms": {
        17: _in_k(145, 50, 4, 56),
        21: _in_k(128, 36, 5, 65),
        25: _in_k(56, 20, 3, 31),
    },
    "format": {
        8: _in_k(180, 102, 8, 620),
        11: _in_k(400, 271, 17, 2290),
        17: _in_k(520, 402, 24, 196),
        21: _in_k(400, 256, 57, 200),
        25: _in_k(480, 259, 61, 200),
    },
}
