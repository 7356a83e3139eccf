"""Feeds mutated Java programs and flags to the simulator, under a memory cap. For Linux.

    python scripts/fuzz_java.py --seconds 600 --seed 1 --finds FOLDER

Anything but a result or one of gcwhy's own errors is a find: a traceback, a hang, or running out of memory.
"""

import argparse
import io
import random
import resource
import signal
import time
import traceback
from collections import Counter
from functools import lru_cache
from pathlib import Path

from rich.console import Console
from tree_sitter import Node

from gcwhy.errors import GcwhyError
from gcwhy.hotspot.releases import RELEASES
from gcwhy.render.document import dumps
from gcwhy.render.screen.trace import print_trace
from gcwhy.simulator import Source, simulate
from gcwhy.simulator.java.source import parse
from gcwhy.simulator.jvm_log import jvm_log

ROOT = Path(__file__).parents[1]
MEMORY_CAP, HANG_SECONDS, STEPS = 2 << 30, 30, 300_000
ODD_TEXT = (
    b"null this super 0 -1 2147483647 1L 0.5 'x' \"\" true void int long char var Object String int[] static final new "
    b"( ) { } [ ] ; , . :: -> ? < > = += ++ ! return; break; continue; \xff \x00 @A ... class enum record interface"
).split()
FLAGS = [
    *("-Xms2m", "-Xmx4m", "-Xmx8m", "-Xmx20m", "-Xmx33g", "-Xmn1m", "-Xmn100k", "-Xmn19m", *["-XX:+UseSerialGC"] * 4),
    *("-XX:SurvivorRatio=1", "-XX:SurvivorRatio=999", "-XX:NewRatio=50", "-XX:-UseTLAB", "-XX:TLABSize=64m"),
    *("-XX:MaxTenuringThreshold=0", "-XX:+NeverTenure", "-XX:PretenureSizeThreshold=16", "-XX:-UseCompressedOops"),
    *("-XX:YoungPLABSize=0", "-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:GCTimeRatio=0", "-XX:MinHeapFreeRatio=0"),
    *("-XX:-UseAdaptiveSizePolicy", "-XX:+PrintGCDetails", "-Xlog:all=trace", "-verbose:gc"),
]


@lru_cache(maxsize=64)
def nodes(data: bytes) -> list[Node]:
    found, level = [], [parse(data.decode(errors="replace"))]
    while level := [child for node in level for child in node.children]:
        found += level
    return found


def family(node: Node) -> str:
    """Nodes of one family can stand for each other, so that many mutants still parse."""
    kind = node.type.split("_")[-1]
    return (
        "expression"
        if kind in ("literal", "identifier", "access", "invocation") and node.type != "type_identifier"
        else kind
    )


def mutate(rng: random.Random, data: bytes, donors: list[Node]) -> bytes:
    own = nodes(data) or donors
    target = rng.choice(own)
    relatives = [node for node in rng.choice([own, own, donors]) if family(node) == family(target)] or [target]
    text = target.text or b""
    new = rng.choices(
        [rng.choice(relatives).text or b"", rng.choice(ODD_TEXT), b"", text * rng.choice([2, 50])], [12, 4, 2, 1]
    )[0]
    return data[: target.start_byte] + new + data[target.end_byte :]


def attempt(data: bytes, flags: list[str], jdk: int) -> str:
    try:
        simulation = simulate(Source.load("Main.java", io.BytesIO(data)), flags, jdk=jdk, max_steps=STEPS)
    except GcwhyError as error:
        # A fault of the heap's must not pass for one of the program's.
        if (cause := error.__cause__) and Path(
            traceback.extract_tb(cause.__traceback__)[-1].filename
        ).parent.name == "heap":
            raise cause from None
        str(error)
        return "refused"
    print_trace(simulation, Console(file=io.StringIO()))
    jvm_log(simulation)
    dumps(simulation)
    return "ran"


def hang(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--finds", type=Path, required=True, help="the folder in which to keep each distinct find")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGALRM, hang)
    options.finds.mkdir(exist_ok=True)

    rng = random.Random(options.seed)
    folders = [ROOT / "examples/programs", *[ROOT / "tests/simulator/data/java"] * 3]
    seeds = [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.java"))]
    donors = [node for seed in sorted(set(seeds)) for node in nodes(seed)]
    counts: Counter[str] = Counter()
    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        data = rng.choice(seeds)
        for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
            data = mutate(rng, data, donors)
        flags, jdk = ["-Xmx10m", *rng.sample(FLAGS, rng.randint(0, 3))], rng.choice(RELEASES)
        signal.alarm(HANG_SECONDS)
        try:
            counts[attempt(data, flags, jdk)] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            name = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            counts[name] += 1
            if counts[name] == 1:
                (options.finds / f"{name}.java").write_bytes(data)
                (options.finds / f"{name}.txt").write_text(f"{jdk} {' '.join(flags)}\n{traceback.format_exc()}")
        signal.alarm(0)
    print(dict(counts))
    raise SystemExit(bool(counts.keys() - {"ran", "refused"}))


if __name__ == "__main__":
    main()
