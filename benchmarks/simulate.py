"""Times `gcwhy simulate` as a whole process: python benchmarks/simulate.py [PATTERN]"""

import os
import re
import subprocess
import sys
from pathlib import Path

MAIN = "class Main { static class Node { Node next; } static Node kept; public static void main(String[] a) { %s } }"
LIST = "var all = new ArrayList<Object>();"
CASES = {
    "four arrays": (
        "-Xms20m -Xmx20m -Xmn10m",
        (Path(__file__).parents[1] / "examples/programs/Ergonomics.java").read_text(),
    ),
    "a pool of threads": (
        "-Xmx64m",
        "var p = Executors.newFixedThreadPool(4); for (int i = 0; i < 100; i++)"
        " p.execute(() -> { var b = new byte[1 << 20]; }); p.shutdown();",
    ),
    "100 million objects that die": ("-Xms100m -Xmx100m", "for (int i = 0; i < 100_000_000; i++) kept = new Node();"),
    "OOM: a list of objects in 20 MB": ("-Xms20m -Xmx20m", f"{LIST} while (true) all.add(new Node());"),
    "OOM: a list of objects in 4 GB": ("-Xmx4g", f"{LIST} while (true) all.add(new Node());"),
    "OOM: interned strings in 5 MB": ("-Xmx5m", f"{LIST} for (int i = 0; ; i++) all.add(String.valueOf(i).intern());"),
    "OOM: interned strings in 10 MB": (
        "-Xmx10m",
        f"{LIST} for (int i = 0; ; i++) all.add(String.valueOf(i).intern());",
    ),
    "OOM: a map in 12 MB": (
        "-Xmx12m",
        'var map = new HashMap<Integer, String>(); var r = new Random(); while (true) map.put(r.nextInt(), "value");',
    ),
    "OOM: a chain in 20 MB": ("-Xmx20m", "while (true) { var node = new Node(); node.next = kept; kept = node; }"),
    "OOM: a string that doubles in 1 GB": ("-Xmx1g", 'String text = "hello"; while (true) text += text;'),
    "ten million boxes, then one read again": (
        "-Xms512m -Xmx512m",
        f"{LIST} for (int i = 0; i < 10_000_000; i++) all.add(i); all.get(5_000_000);",
    ),
}


def measure(flags: str, program: str) -> str:
    command = [sys.executable, "-m", "gcwhy", "simulate", "-", "--", *flags.split()]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with process.stdin:
        process.stdin.write(program if "class " in program else MAIN % program)
    ending = re.findall(r"Exit after.*|Stopped", process.stdout.read())[-1]
    usage = os.wait4(process.pid, 0)[2]
    return f"{usage.ru_utime + usage.ru_stime:.2f} s of CPU, {usage.ru_maxrss >> 10} MB. {ending}"


if __name__ == "__main__":
    for name, case in CASES.items():
        if re.search("".join(sys.argv[1:]), name):
            print(f"{name}: {measure(*case)}", flush=True)
