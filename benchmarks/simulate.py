"""Times `gcwhy simulate` as a whole process: python benchmarks/simulate.py"""

import subprocess
import sys
import time
from pathlib import Path

RUNS = 5
MAIN = "class Main { static class Node { Node next; } public static void main(String[] args) { %s } }"
MILLION = "for (int i = 0; i < 1_000_000; i++)"
CASES = {
    "four arrays": (Path(__file__).parents[1] / "examples/programs/Ergonomics.java").read_text(),
    "a million small objects that die": MAIN % f"{MILLION} {{ byte[] junk = new byte[64]; }}",
    "a million small objects in a list": MAIN % f"var all = new ArrayList<Node>(); {MILLION} all.add(new Node());",
    "a list that fills the heap": MAIN % "var all = new ArrayList<Node>(); while (true) all.add(new Node());",
}


def seconds(source: str, heap: str) -> float:
    command = [sys.executable, "-m", "gcwhy", "simulate", "-", "--", f"-Xms{heap}", f"-Xmx{heap}", "-Xmn10m"]
    start = time.perf_counter()
    subprocess.run(command, input=source.encode(), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    for name, source in CASES.items():
        heap = "64m" if "in a list" in name else "20m"
        print(f"{name}: {sorted(seconds(source, heap) for _ in range(RUNS))[RUNS // 2]:.2f} s")
