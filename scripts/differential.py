"""Runs seeded random programs and flags on real JVMs and in the simulator, and compares their collections.

    python scripts/differential.py FOLDER_OF_JDKS --seed 1 --count 300 [--jdk 8 17] [--collector g1] [--keep FOLDER]

A case agrees if both logs have the same young and full collections with the same causes, and both or neither end in
an OutOfMemoryError. Real runs vary, so a case that disagrees is run again, and counts as unstable if the JVM then
disagrees with itself.
"""

import argparse
import random
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.sizing import layout
from gcwhy.simulator import Source, simulate
from gcwhy.simulator.jvm_log import jvm_log

RERUNS = 4
_CAUSE = r"\((?!CMS)(System.gc\(\)|[^()]+)\)"
_PAUSE = re.compile(
    rf"\[(Full GC|GC)(?: pause)? {_CAUSE}|\[(Tenured|CMS)(?=[: ])|(in thread.*OutOfMemoryError)"
    rf"|\] GC\(\d+\) Pause (Young|Full) (?:\((?:Normal|Concurrent Start|Prepare Mixed|Mixed)\) )?{_CAUSE}.* \d+M->"
)
_TYPES = {"byte": 1, "char": 2, "int": 4, "long": 8, "Object": 4}


@dataclass(frozen=True)
class Case:
    name: str
    jdk: int
    collector: str
    flags: list[str]
    source: str


def random_flags(rng: random.Random, collector: str) -> list[str]:
    heap = rng.choice([10, 12, 16, 20, 20, 24, 30, 32, 40, 48, 64, 100])
    initial = heap if rng.random() < 0.75 else rng.randint(8, heap)
    heap *= rng.choice([1] * 9 + [4])
    flags = [f"-XX:+{traits(collector).flag}", f"-Xms{initial}m", f"-Xmx{heap}m"]
    flags += rng.choice([[], [f"-Xmn{rng.randint(3, initial * 3 // 5)}m"], [f"-XX:NewRatio={rng.randint(1, 3)}"]])
    optional = {
        f"-XX:SurvivorRatio={rng.choice([2, 4, 6, 8, 8])}": 0.5,
        f"-XX:MaxTenuringThreshold={rng.choice([0, 1, 2, 3, 5, 15])}": 0.25,
        f"-XX:TargetSurvivorRatio={rng.choice([30, 60, 90])}": 0.1,
        f"-XX:PretenureSizeThreshold={rng.choice([1, 2, 3])}m": 0.15,
        "-XX:-UseAdaptiveSizePolicy": 0.25,
        "-XX:-UseTLAB": 0.08,
        "-XX:+DisableExplicitGC": 0.04,
    }
    return flags + [flag for flag, chance in optional.items() if rng.random() < chance]


def random_program(rng: random.Random, name: str, eden: int) -> str:
    """Sizes are shares of eden, so that every heap sees a few collections."""

    def array(low: float, high: float) -> str:
        element = rng.choice(["byte"] * 4 + list(_TYPES))
        return f"new {element}[{int(eden * low * (high / low) ** rng.random()) // _TYPES[element]}]"

    length = rng.choice([1] * 5 + [5])

    def statement() -> str:
        variable = rng.choice("abcde")
        choices = {
            f"{variable} = {array(0.05, 0.7)};": 10,
            f"{variable} = null;": 4,
            f"shared = {array(0.02, 0.4)};": 1,
            "System.gc();": 1,
            f"for (int i = 0; i < {rng.randint(2, 14) * length}; i++) {{ Object junk = {array(0.03, 0.25)}; }}": 3,
            f"for (int i = 0; i < {rng.randint(50, 900)}; i++) {{ Object junk = {array(0.0002, 0.002)}; }}": 1,
            f"for (int i = 0; i < {rng.randint(2, 12)}; i++) list.add({array(0.01, 0.15)});": 2,
            f"for (int i = 0; i < {rng.randint(4, 16) * length}; i++) window[i % 3] = {array(0.02, 0.2)};": 1,
            f"for (int i = 0; i < {rng.randint(3, 60)}; i++) {variable} = new Node({variable}, "
            f"{array(0.002, 0.02)});": 1,
            "list.clear();": 1,
            f"{variable} = new SoftReference<Object>({array(0.05, 0.5)});": 1,
            f"{variable} = new WeakReference<Object>({array(0.05, 0.5)});": 1,
            f"{{ Object inner = {array(0.05, 0.4)}; }}": 1,
            f"{variable} = work({int(eden * rng.uniform(0.05, 0.3))});": 1,
            f"try {{ {variable} = {array(0.8, 3)}; }} catch (OutOfMemoryError error) {{ }}": 0.7,
        }
        return rng.choices(list(choices), list(choices.values()))[0]

    body = "".join(f"        {statement()}\n" for _ in range(rng.randint(5, 18)))
    return f"""import java.lang.ref.*;
import java.util.*;

public class {name} {{
    static Object shared;
    static class Node {{ Object next, data; Node(Object next, Object data) {{ this.next = next; this.data = data; }} }}
    static Object work(int size) {{ byte[] scratch = new byte[size]; return new byte[size / 2]; }}

    public static void main(String[] args) {{
        Object a = null, b = null, c = null, d = null, e = null;
        Object[] window = new Object[3];
        List<Object> list = new ArrayList<>();
{body}    }}
}}
"""


def random_case(seed: int, index: int, releases: list[int], collectors=("serial", "parallel")) -> Case:
    rng = random.Random(f"{seed} {index}")
    name, jdk, collector = f"Case{seed}_{index}", rng.choice(releases), rng.choice(collectors)
    flags = random_flags(rng, collector)
    source = random_program(
        rng, name, layout(Flags.parse(flags), jdk, "parallel" if collector == "parallel" else "serial").eden
    )
    return Case(name, jdk, collector, [*flags, "-XX:+PrintGCDetails" if jdk == 8 else "-Xlog:gc*"], source)


def sequence(log: str) -> list[str]:
    return ["".join(groups) for groups in _PAUSE.findall(log)]


def real_log(case: Case, jdks: Path, folder: Path, attempt: int) -> str:
    saved = folder / f"{case.name}.{attempt}.log"
    if not saved.exists():
        command = [jdks / str(case.jdk) / "bin" / "java", "-cp", folder, *case.flags, case.name]
        saved.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout)
    return saved.read_text()


def compare(jdks: Path, folder: Path, seed: int, count: int, releases: list[int], collectors) -> list[tuple[Case, str]]:
    """Each case with its verdict: same, unstable or different."""
    cases = [random_case(seed, index, releases, collectors) for index in range(count)]
    fresh = [case for case in cases if not (folder / f"{case.name}.class").exists()]
    for case in fresh:
        (folder / f"{case.name}.java").write_text(case.source)
    if fresh:  # the oldest javac's classes run everywhere
        javac = jdks / str(min(releases)) / "bin" / "javac"
        subprocess.run([javac, *(f"{case.name}.java" for case in fresh)], cwd=folder, check=True)
    verdicts = []
    for case in cases:
        log = jvm_log(simulate(Source(f"{case.name}.java", case.source), case.flags, jdk=case.jdk))
        (folder / f"{case.name}.simulated.log").write_text(log)
        real = sequence(real_log(case, jdks, folder, 0))
        if sequence(log) == real:
            verdicts.append((case, "same"))
        else:
            varies = any(sequence(real_log(case, jdks, folder, n + 1)) != real for n in range(RERUNS))
            verdicts.append((case, "unstable" if varies else "different"))
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jdks", type=Path, help="a folder with one JDK per release: 8/, 11/ and so on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--jdk", type=int, nargs="+", default=list(RELEASES))
    parser.add_argument("--collector", nargs="+", default=["serial", "parallel"], help="also g1, parnew or cms")
    parser.add_argument("--keep", type=Path, help="keep the programs and logs here, and reuse them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        verdicts = compare(options.jdks, folder, options.seed, options.count, options.jdk, options.collector)
    for case, verdict in verdicts:
        if verdict == "different":
            print(case.name, f"JDK {case.jdk}", *case.flags)
    for runtime in sorted({(case.collector, case.jdk) for case, _ in verdicts}):
        print(*runtime, dict(Counter(v for case, v in verdicts if (case.collector, case.jdk) == runtime)))
    counts = Counter(verdict for _, verdict in verdicts)
    print(f"{counts['same'] / len(verdicts):.1%} agree with the first real run: {dict(counts)}")


if __name__ == "__main__":
    main()
