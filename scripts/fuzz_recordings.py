"""Damages recordings, crash files, histograms and native memory summaries, and diagnoses what is left.

    python scripts/fuzz_recordings.py FILE... [--seconds 60] [--seed 0]

Each must give a result or one of gcwhy's own errors, and soon. An input that does not is kept in the current folder.
"""

import argparse
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import gcwhy
from gcwhy.assessment import analyze
from gcwhy.errors import GcwhyError
from gcwhy.render.document import dumps

SLOW_S = 5
HEADER = 68
NUMBERS = [b"0", b"1", b"9" * 12, b"9" * 30]


def damaged(data, chance):
    data = bytearray(data)
    binary = data.startswith(b"FLR")
    for _ in range(chance.choice([1, 1, 3, 20])):
        at = chance.randrange(HEADER if binary and chance.random() < 0.1 else len(data) or 1)
        length = chance.choice([1, 1, 2, 9, 200])
        match chance.randrange(6 if binary else 8):
            case 0 | 1 | 2:
                data[at : at + 1] = chance.randbytes(1)
            case 3:
                data[at : at + length] = chance.choice([b"\xff", b"\0", b"\x7f"]) * length
            case 4:
                source = chance.randrange(len(data) or 1)
                data[at : at + length] = data[source : source + length]
            case 5:
                del data[at : None if chance.random() < 0.5 else at + length]
            case _:
                data[at:] = re.sub(rb"\d+", chance.choice(NUMBERS), data[at:], count=length)
    return bytes(data)


def diagnose(path):
    """Whether anything was read."""
    try:
        dumps(analyze(gcwhy.read(path, warn=str)))
    except GcwhyError as error:
        str(error.message)
        return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance, tried, read, failed = random.Random(arguments.seed), 0, 0, 0
    with tempfile.TemporaryDirectory() as folder:
        while time.process_time() < arguments.seconds:
            source, tried = chance.choice(arguments.files), tried + 1
            path = Path(folder, source.name)
            path.write_bytes(damaged(source.read_bytes(), chance))
            start = time.process_time()
            try:
                read += diagnose(path)
                problem = "slow" if time.process_time() - start > SLOW_S else None
            except Exception:
                problem = traceback.format_exc(-4)
            if problem:
                failed += 1
                kept = Path(f"failed-{tried}-{source.name}")
                kept.write_bytes(path.read_bytes())
                print(kept, problem)
    print(f"{tried} inputs, {read} read, {failed} failures")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
