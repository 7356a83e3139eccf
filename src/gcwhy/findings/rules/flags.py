"""Flags that do harm, undo each other, or no longer do anything."""

from collections.abc import Iterator

from gcwhy.errors import UsageError
from gcwhy.findings import remedies
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice, Evidence, Finding, Severity
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.units import G

# Flag: the release from which it is deprecated or ignored.
_OBSOLETE = {
    "PermSize": 8,
    "MaxPermSize": 8,
    "CMSIncrementalMode": 8,
    "UseCMSCompactAtFullCollection": 8,
    "CMSFullGCsBeforeCompaction": 8,
    "AggressiveOpts": 11,
    "UseBiasedLocking": 15,
    "ZGenerational": 24,
}
_HARMFUL = ("over_memory", "always_tenure", "no_tlab")


def _doubts(case: Case, flags: Flags) -> Iterator[tuple[str, dict[str, object], Advice]]:
    """The key of each doubt, its figures, and the fix."""
    setup, collector = case.run.setup, case.run.collector
    heap = setup.heap_max_bytes or 0

    def fix(*add: str, remove: tuple[str, ...] = ()) -> Advice:
        return Advice(Message("findings_setup.flags.set" if add else "findings_setup.flags.remove"), add, remove)

    if setup.memory_bytes and heap > setup.memory_bytes:
        size = setup.memory_bytes * 0.6
        flags_that_fit = (remedies.size_flag("-Xms", size), remedies.size_flag("-Xmx", size))
        yield "over_memory", {"heap": heap, "memory": setup.memory_bytes}, fix(*flags_that_fit)
    if 32 * G <= heap < 44 * G and collector != "zgc" and "ObjectAlignmentInBytes" not in flags:
        yield "wide_references", {"heap": heap}, fix("-Xms31g", "-Xmx31g")
    if collector == "serial" and heap >= 4 * G and (setup.cpus or 0) >= 2:
        yield "serial", {"heap": heap, "cpus": setup.cpus}, fix("-XX:+UseG1GC", remove=("-XX:+UseSerialGC",))
    if setup.cpus and (setup.parallel_workers or 0) > 2 * setup.cpus:
        figures = {"workers": setup.parallel_workers, "cpus": setup.cpus}
        yield "threads", dict(figures), fix(remove=("-XX:ParallelGCThreads",))
    if collector == "g1" and (
        "NewRatio" in flags or ("NewSize" in flags and flags.values.get("MaxNewSize") == flags.values["NewSize"])
    ):
        yield "g1_young", {}, fix(remove=("-Xmn", "-XX:NewSize", "-XX:MaxNewSize", "-XX:NewRatio"))
    if (
        collector == "cms"
        and "CMSInitiatingOccupancyFraction" in flags
        and not flags.on("UseCMSInitiatingOccupancyOnly")
    ):
        yield "occupancy", {}, fix("-XX:+UseCMSInitiatingOccupancyOnly")
    if flags.on("DisableExplicitGC") and flags.on("ExplicitGCInvokesConcurrent"):
        yield "explicit", {}, fix(remove=("-XX:+DisableExplicitGC",))
    if flags.values.get("MaxTenuringThreshold") == 0 or flags.on("AlwaysTenure"):
        yield "always_tenure", {}, fix(remove=("-XX:MaxTenuringThreshold", "-XX:+AlwaysTenure"))
    if not flags.on("UseTLAB", default=True):
        yield "no_tlab", {}, fix(remove=("-XX:-UseTLAB",))
    for name, release in _OBSOLETE.items():
        if name in flags and remedies.is_since(case, release):
            yield "obsolete", {"flag": flags.spell(name), "jdk": release}, fix(remove=(flags.spell(name),))


def doubtful_flags(case: Case) -> Finding | None:
    if case.run.setup.vm != "hotspot":
        return None
    try:
        flags = Flags.parse(case.run.setup.flags)
    except UsageError:
        # A torn header is no reason to withhold the other findings.
        flags = Flags()
    doubts = sorted(_doubts(case, flags), key=lambda doubt: doubt[0] not in _HARMFUL)
    if not doubts:
        return None
    texts = [Message(f"findings_setup.flags.{key}", **figures) for key, figures, _ in doubts]
    summary = Message("findings_setup.flags.several", first=texts[0], more=len(texts) - 1) if texts[1:] else texts[0]
    severity: Severity = "warning" if doubts[0][0] == "over_memory" else "info"
    evidence = map(Evidence, texts) if texts[1:] else ()
    return case.report("flags", severity, summary, evidence, [advice for *_, advice in doubts])
