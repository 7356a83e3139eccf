"""Feeds mutated real logs to the readers and to all that follows them, under a memory cap. Needs Linux.

    python scripts/fuzz_logs.py [--minutes 10] [--seed 1] [--keep FOLDER] [LOG...]

Anything but a result or a GcwhyError is a find, and so is a case that takes over 20 s of CPU time.
"""

import argparse
import io
import lzma
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import gcwhy
from gcwhy.render.document import dumps
from gcwhy.render.html import report_page
from gcwhy.render.screen.analysis import show_analysis

ROOT = Path(__file__).resolve().parent.parent
MEMORY_CAP = 3 << 30
NUMBERS = [b"0", b"1", b"9" * 12, b"9" * 30, b"00", b"4294967296", b"0.0", b"1,5"]
MARKS = [bytes([byte]) for byte in b'[]()\n\r\0:,.->K \x1b\xff"']


def seeds(more):
    packed = [lzma.decompress(path.read_bytes()) for path in sorted((ROOT / "tests").rglob("*.xz"))]
    plain = [*sorted((ROOT / "tests/others/data").iterdir()), *sorted((ROOT / "examples").rglob("*.log")), *more]
    return [text.splitlines(keepends=True) for text in (*packed, *(path.read_bytes() for path in plain))]


def excerpt(rng, lines):
    size = rng.choice([1, 3, 20, 100, 600])
    start = rng.choice([0, max(len(lines) - size, 0), rng.randrange(len(lines))])
    return lines[start : start + size]


def mutated(rng, corpus):
    own = rng.choice(corpus)
    lines = excerpt(rng, own)
    for _ in range(rng.choice([0, 1, 2, 5, 20])):
        at = rng.randrange(len(lines))
        line, cut = lines[at], rng.randrange(len(lines[at]) + 1)
        match rng.randrange(8):
            case 0:
                lines[at:at] = excerpt(rng, rng.choice([own, rng.choice(corpus)]))
            case 1:
                lines[at] = line[:cut]
            case 2:
                lines[at] = line[:cut] + rng.choice(rng.choice(corpus)) + line[cut:]
            case 3:
                lines[at] = line[:cut] + rng.choice(MARKS) + line[cut + rng.randrange(2) :]
            case 4:
                lines[at] = re.sub(rb"\d+", lambda n: rng.choice(NUMBERS) if rng.random() < 0.2 else n[0], line)
            case 5:
                lines[at:] = rng.sample(lines[at:], len(lines) - at)
            case 6:
                word = rng.choice(line.split() or [b"GC"])
                lines = [each for each in lines if word not in each] or lines
            case _:
                lines[at:at] = [line] * rng.choice([1, 50])
    return b"".join(lines)


def exercise(path):
    runs = gcwhy.read(path)
    for run in runs[:3]:
        dumps({"summary": run.summary, "findings": run.findings})
    dumps({"explained": gcwhy.explain_runs(runs[:3])})
    report_page(gcwhy.report(runs[:3]))
    with redirect_stdout(io.StringIO()):
        show_analysis(gcwhy.analyze(runs[:3]), everything=True)
    gcwhy.compare(runs[0], runs[-1])
    gcwhy.whatif(runs[0], "-Xmx1g")


def hang(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "gcwhy-finds"))
    parser.add_argument("logs", nargs="*", type=Path, help="more logs to mutate")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGPROF, hang)
    warnings.simplefilter("error", RuntimeWarning)
    rng, corpus, finds, cases = random.Random(options.seed), seeds(options.logs), set(), 0
    path, deadline = options.keep / "case.log", time.monotonic() + options.minutes * 60
    while time.monotonic() < deadline:
        cases += 1
        path.write_bytes(mutated(rng, corpus))
        signal.setitimer(signal.ITIMER_PROF, 20)
        try:
            exercise(path)
        except gcwhy.GcwhyError:
            pass
        except KeyboardInterrupt:
            break
        except BaseException as error:  # a panic in Polars is no Exception
            frame = [each for each in traceback.extract_tb(error.__traceback__) if "gcwhy" in each.filename][-1]
            if (place := f"{Path(frame.filename).stem}-{frame.lineno}") not in finds:
                finds.add(place)
                path.replace(options.keep / f"{place}.log")
                print(f"{frame.filename}:{frame.lineno}: {error!r:.200}", flush=True)
    print(f"{cases} cases, {len(finds)} finds")
    return bool(finds)


if __name__ == "__main__":
    sys.exit(main())
