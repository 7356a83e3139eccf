"""Short names for a run's JVM, a kind of pause and a moment."""

from collections.abc import Sequence

from gcwhy.analysis import Summary, summarize
from gcwhy.analysis.episodes import Episode
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import catalogue, current_language, say
from gcwhy.model import FORMATS, Run
from gcwhy.units import format_seconds


def jvm_label(summary: Summary) -> str:
    """Such as `JDK 17 · G1`. It says no more than the log proves, which may be nothing."""
    oldest, newest = summary.jdk_range
    if summary.jdk:
        release = f"JDK {summary.jdk}"
    elif oldest and newest:
        release = f"JDK {oldest}–{newest}"
    else:
        release = f"JDK {oldest}+" if oldest else f"JDK ≤{newest}" if newest else ""
    able = traits(summary.collector)
    collector = (able.title or "").removeprefix("GraalVM ")
    if summary.setup.generational and able.moves_concurrently:
        collector = say("analyze.generational", collector=collector)
    return " · ".join(filter(None, (FORMATS[summary.dialect].title, release, collector)))


def kind_label(kind: str) -> str:
    """In English, the word that JSON and exported tables use."""
    return kind if current_language() == "en" else catalogue("terms").get(f"kind.{kind.replace('-', '_')}", kind)


def moment_label(run: Run, time: float) -> str:
    """The time of day where the log has dates and is long enough to need them; else the uptime."""
    summary = summarize(run)
    first, last, moment = summary.started_at, summary.ended_at, run.wall_clock(time)
    if first is None or last is None or moment is None or (run.end or 0) - (run.start or 0) < 120:
        return format_seconds(time) if time else "0 s"
    return f"{moment:%H:%M:%S}" if first.date() == last.date() else f"{moment:%m-%d %H:%M:%S}"


def worst_episodes(episodes: Sequence[Episode], most: int) -> list[Episode]:
    """In the order of time: the incidents, and then those that stopped the application longest."""

    def harm(episode: Episode) -> tuple[bool, float]:
        stopped = 0 if episode.throughput is None else 1 - episode.throughput
        return episode.kind == "incident", stopped * (episode.end_s - episode.start_s)

    return sorted(sorted(episodes, key=harm)[-most:], key=lambda each: each.start_s)
