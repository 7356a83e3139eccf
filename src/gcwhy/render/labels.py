"""Short names for a run's JVM, a kind of pause and a moment."""

from datetime import timedelta

from gcwhy.analysis import Summary
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import catalogue, current_language, say
from gcwhy.model.formats import FORMATS
from gcwhy.units import format_seconds


def jvm_label(summary: Summary) -> str:
    """Such as `JDK 17 · G1`. It says no more than the log proves."""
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
    return " · ".join(filter(None, (FORMATS[summary.dialect].title, release, collector))) or "JVM"


def kind_label(kind: str) -> str:
    """In English, the word that JSON and exported tables use."""
    return kind if current_language() == "en" else catalogue("terms").get(f"kind.{kind.replace('-', '_')}", kind)


def moment_label(summary: Summary, time: float) -> str:
    """The time of day where the log has dates and is long enough to need them; else the uptime."""
    first, last, start, end = summary.started_at, summary.ended_at, summary.start_s, summary.end_s
    if first is None or last is None or start is None or end is None or end - start < 120:
        return format_seconds(time) if time else "0 s"
    # Uptime and the wall clock drift apart, so both ends are pinned.
    moment = first + timedelta(seconds=(last - first).total_seconds() * (time - start) / (end - start))
    return f"{moment:%H:%M:%S}" if first.date() == last.date() else f"{moment:%m-%d %H:%M:%S}"
