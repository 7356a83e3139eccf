"""Scores `whatif` and `tune` against reruns of real applications. Needs an idle Linux machine with two cores or more.

    benchmarks/apps/install.sh JDKS                       # JDKS holds 8/, 11/, 17/, 21/ and 25/
    python benchmarks/whatif/accuracy.py RUNS --jdks JDKS [--only sizes collectors threads zgc tune]

Every run is kept in RUNS, so only advice that has changed is run again.
"""

import argparse
import shlex
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path

import numpy as np
from cases import CASES, COLLECTORS, ONE_THREAD, SETTINGS, resizings, start, tunings, zgc_ladders
from runs import Line, Recorded, Recorder

from gcwhy.prediction import Estimate, Prediction, tune, whatif
from gcwhy.units import M

NOISE = 1.25  # nine reruns in ten differ by less in total pause


def predicted(recorder: Recorder, before: Line, after: Line) -> Prediction | None:
    result = whatif(recorder.typical(before).run, after.flags, was=before.flags)
    if result.refused:
        print(f"{before}: {result.refused}")
    return result.predicted


def holds(estimate: Estimate, real: float) -> bool:
    return estimate.low <= real <= estimate.high


def spread(errors: Iterable[float]) -> str:
    return "median {:.0%}, 90th percentile {:.0%}".format(*np.percentile(np.abs(list(errors)), (50, 90)))


def score_pairs(recorder: Recorder, pairs: list[tuple[Line, Line]]) -> None:
    """Predicts the second line of each pair from the log of the first."""
    rows = []
    for before, after in pairs:
        if not (guess := predicted(recorder, before, after)):
            continue
        rerun, pause = recorder.typical(after), guess.total_pause_s
        real = rerun.figures
        print(
            f"{before} > {' '.join(flag for flag in after.flags if flag not in before.flags)}: "
            f"pause {pause.value:.2f}/{real.total_pause_s:.2f} s, young {guess.young_pauses.value}/{real.young_pauses},"
            f" full {guess.full_pauses.value}/{real.full_pauses}"
        )
        errors = {
            "total pause": pause.value / real.total_pause_s - 1,
            "total pause, assuming no change": recorder.typical(before).figures.total_pause_s / real.total_pause_s - 1,
            "young pauses": guess.young_pauses.value / real.young_pauses - 1,
            "process memory": guess.footprint_bytes.value / rerun.peak_rss_bytes - 1,
        }
        checks = {
            "total pause in range": holds(pause, real.total_pause_s),
            "full pauses within one or 20%": abs(guess.full_pauses.value - real.full_pauses)
            <= max(1, 0.2 * real.full_pauses),
            "limit above the real peak": guess.memory_limit_bytes >= rerun.peak_rss_bytes,
        }
        rows.append((errors, checks, pause.high / pause.low))
    errors, checks, widths = zip(*rows, strict=True)
    print(f"  {len(rows)} of {len(pairs)} predicted; a range's top over its bottom: {np.median(widths):.1f}")
    for name in errors[0]:
        print(f"  {name}: {spread(each[name] for each in errors)}")
    for name in checks[0]:
        print(f"  {name}: {sum(each[name] for each in checks)}")


def sizes(recorder: Recorder) -> None:
    pairs = [(start(*case), start(*case).changed(flags)) for case in CASES for flags in resizings(*case)]
    score_pairs(recorder, pairs)
    if recorder.rounds > 1:
        reruns = (recorder.runs(line) for line in {line for pair in pairs for line in pair})
        totals = ([each.figures.total_pause_s for each in runs] for runs in reruns)
        print("  one run against another:", spread(a / b - 1 for each in totals for a, b in permutations(each, 2)))


def collectors(recorder: Recorder) -> None:
    switches = product(SETTINGS, permutations(COLLECTORS, 2))
    score_pairs(recorder, [(start(application, old), start(application, new)) for application, (old, new) in switches])


def threads(recorder: Recorder) -> None:
    ones = [start(*case) for case in product(("h2", "ecj", "saxon"), ("Parallel", "G1"))]
    both = [(one, one.changed(["-XX:ParallelGCThreads=2"], [ONE_THREAD])) for one in ones]
    score_pairs(replace(recorder, rounds=1), [pair for lines in both for pair in permutations(lines)])


def zgc(recorder: Recorder) -> None:
    """Each heap of the ladder is predicted from the log of the largest, and from one of G1."""
    recorder, outcomes = replace(recorder, rounds=1), Counter[tuple[str, str, bool]]()
    for ladder in zgc_ladders():
        sources = {"ZGC": ladder[-1], "G1": start(ladder[0].application, "G1")}
        for (source, before), after in product(sources.items(), ladder):
            if before == after or not (guess := predicted(recorder, before, after)):
                continue
            real = recorder.typical(after)
            outcomes[source, guess.stalls, real.run.stalls.height > 0 or not real.finished] += 1
            print(
                f"{after} from {source}: needs {guess.stall_free_heap_bytes.value / M:.0f} MB, stalls {guess.stalls}/"
                f"{real.run.stalls.height}, CPU {guess.gc_cpu_s.value:.1f}/{real.figures.gc_cpu_s or 0:.1f} s, "
                f"limit {guess.memory_limit_bytes / M:.0f}/{real.peak_rss_bytes / M:.0f} MB"
            )
    for source, risk in product(("ZGC", "G1"), ("likely", "possible", "unlikely")):
        stalled, calm = outcomes[source, risk, True], outcomes[source, risk, False]
        print(f"  from {source}, stalls {risk}: {stalled} of {stalled + calm} stalled")


def kept(promise: str, before: Recorded, after: Recorded, guess: Prediction) -> bool:
    """Whether the rerun did what the verdict said, and had no more full pauses than the range allows."""
    now, then = before.figures, after.figures
    claims = {
        "tune.change.throughput": then.total_pause_s < now.total_pause_s,
        "tune.needs_memory": then.total_pause_s < now.total_pause_s,
        "tune.change.failures": then.failed_pauses < now.failed_pauses,
        "tune.change.memory": then.total_pause_s <= NOISE * guess.total_pause_s.high,
    }
    return after.finished and claims.get(promise, True) and then.full_pauses <= guess.full_pauses.high


def tuning(recorder: Recorder) -> None:
    recorder, counts, shares = replace(recorder, rounds=1), Counter[str](), []
    for line, options in tunings():
        before = recorder.typical(line)
        result = tune(before.run, was=line.flags, **options)
        counts["questions"] += 1
        print(f"{line} {options}: {result.verdict.key}")
        if result.window:  # its figures are for a part of the work, which a rerun does not mark
            counts["answered for a stretch"] += 1
        if result.window or result.outcome not in ("change", "trial", "needs-memory"):
            continue
        first = result.choices[0]
        guess, after = first.predicted, recorder.typical(line.changed(first.flags, first.remove))
        pause, now, then = guess.total_pause_s, before.figures, after.figures
        print(
            f"    {' '.join(first.flags)}: "
            f"pause {now.total_pause_s:.2f} > {then.total_pause_s:.2f} s, predicted {pause.value:.2f} "
            f"({pause.low:.2f} to {pause.high:.2f}); full {now.full_pauses} > {then.full_pauses}, predicted "
            f"{guess.full_pauses.value} (to {guess.full_pauses.high}); "
            f"failed {now.failed_pauses} > {then.failed_pauses}"
        )
        counts["first choices"] += 1
        counts[f"answered with {result.outcome}"] += 1
        counts["total pause in range"] += holds(pause, then.total_pause_s)
        counts["promises kept"] += kept(result.verdict.key, before, after, guess)
        counts["limit above the real peak"] += guess.memory_limit_bytes >= after.peak_rss_bytes
        if result.goal == "throughput":
            shares.append(then.total_pause_s / now.total_pause_s)
    for name, count in counts.items():
        print(f"  {name}: {count}")
    print(f"  total pause against the start's: median {np.median(shares):.0%}, worst {max(shares):.0%}")


PARTS = {"sizes": sizes, "collectors": collectors, "threads": threads, "zgc": zgc, "tune": tuning}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--jdks", type=Path, required=True)
    parser.add_argument("--apps", type=Path, default=Path(__file__).resolve().parents[1] / "apps")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=1, help="runs of each line in sizes and collectors")
    parser.add_argument("--launcher", default="", help="a command to start each JVM under, such as 'chrt -r 1'")
    options = parser.parse_args()
    recorder = Recorder(options.runs, options.jdks, options.apps, shlex.split(options.launcher), options.rounds)
    for name in options.only:
        print(f"\n{name}")
        PARTS[name](recorder)


if __name__ == "__main__":
    main()
