"""Real runs of the applications in benchmarks/apps. Each is kept, so that it is made only once."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import gcwhy
from gcwhy.prediction import Figures
from gcwhy.prediction.figures import figures_of

# The optimising compiler would take most of so short a run. Without it the JVM would also shrink its code cache.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m")


class Line(NamedTuple):
    application: str
    work: int
    jdk: int
    flags: tuple[str, ...]

    def changed(self, flags: Sequence[str], remove: Sequence[str] = ()) -> Line:
        kept = (flag for flag in self.flags if not flag.startswith(tuple(remove)))
        return self._replace(flags=(*kept, *flags))

    def __str__(self) -> str:
        return f"{self.application} {self.jdk} {' '.join(self.flags)}"


class Recorded(NamedTuple):
    run: gcwhy.Run
    figures: Figures
    peak_rss_bytes: int
    finished: bool


@cache
def _read(log: Path) -> Recorded:
    run, measured = gcwhy.read(log)[0], json.loads(log.with_suffix(".json").read_text())
    return Recorded(run, figures_of(run), measured["peak_rss_bytes"], measured["status"] == 0)


@dataclass(frozen=True)
class Recorder:
    folder: Path
    jdks: Path
    apps: Path
    launcher: Sequence[str] = ()
    rounds: int = 1

    def runs(self, line: Line) -> list[Recorded]:
        return [_read(self.log(line, number)) for number in range(self.rounds)]

    def typical(self, line: Line) -> Recorded:
        """The run with the median total pause."""
        return sorted(self.runs(line), key=lambda each: each.figures.total_pause_s or 0)[self.rounds // 2]

    def log(self, line: Line, number: int) -> Path:
        digest = hashlib.sha256(repr(line).encode()).hexdigest()[:8]
        log = self.folder.resolve() / f"{line.application}-{line.jdk}-{digest}-{number}.log"
        if not log.with_suffix(".json").exists():
            self._record(line, log)
        return log

    def _record(self, line: Line, log: Path) -> None:
        log.parent.mkdir(parents=True, exist_ok=True)
        logging = [f"-Xlog:gc*,gc+age=trace:file={log}:time,uptime,level,tags:filecount=0"]
        if line.jdk == 8:
            logging = [f"-Xloggc:{log}", "-XX:+PrintGCDetails", "-XX:+PrintTenuringDistribution"]
        measure = [*self.launcher, sys.executable, Path(__file__).with_name("measure.py"), log.with_suffix(".json")]
        java = [self.apps / line.application, self.jdks / str(line.jdk) / "bin" / "java", *QUICK_START]
        environment = {**os.environ, "WORK": str(line.work)}
        subprocess.run([*measure, *java, *line.flags, *logging], env=environment, check=True)
