"""From where the sliders stand to JVM flags."""

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flags import spell_size
from gcwhy.hotspot.sizing import align_up
from gcwhy.units import G, M


def slider_flags(
    run: DiagnosedRun, heap: int | None = None, young: int | None = None, collector: str | None = None
) -> str:
    """What is None stays as it was. There is always a flag, since a prediction needs one."""
    flags = []
    if heap or not (young or collector):
        now = run.summary.heap_limit_bytes or G
        heap = heap or align_up(now, 2 * M)
        # A heap that began at its full size goes on doing so, and none may begin above its limit.
        if (run.setup.heap_initial_bytes or now) >= min(heap, now):
            flags.append(f"-Xms{spell_size(heap)}")
        flags.append(f"-Xmx{spell_size(heap)}")
    if young:
        flags.append(f"-Xmn{spell_size(young)}")
    if collector and (flag := traits(collector).flag):
        flags.append(f"-XX:+{flag}")
    return " ".join(flags)
