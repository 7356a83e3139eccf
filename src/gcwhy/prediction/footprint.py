"""The whole process's memory: the part of the heap that is written to, and what the JVM needs beside it."""

from dataclasses import dataclass

from gcwhy.analysis.native import native_memory
from gcwhy.hotspot.collectors import Collector
from gcwhy.hotspot.sizing import align_down, align_up
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.program import metaspace_of
from gcwhy.prediction.results import Estimate
from gcwhy.units import G, M


@dataclass(frozen=True)
class Overhead:
    """Memory outside the heap that the heap's size does not change: classes, compiled code, threads and buffers."""

    value: float
    high: float

    def footprint(self, collector: Collector, touched: Estimate, heap: int) -> Estimate:
        """`touched` is how much of the heap is ever written to."""
        tables = 1 + priors.HEAP_TABLES.get(collector.name, max(priors.HEAP_TABLES.values()))
        low = self.value**2 / self.high
        return Estimate(
            round(touched.value * tables + self.value),
            round(touched.low * tables + low),
            round(min(touched.high, heap) * tables + self.high),
        )

    def limit_for(self, collector: Collector, heap: int) -> int:
        """A container limit for this heap, in the round figures that people write."""
        most = self.footprint(collector, Estimate(heap, heap, heap), heap).high
        return align_up(most, 16 * M if most < G else 64 * M)

    def heap_within(self, collector: Collector, limit: int) -> int:
        """The largest heap whose process fits in `limit`. It is 0 where not even an empty one does."""
        per_byte = (self.footprint(collector, Estimate(G, G, G), G).high - self.high) / G
        heap = (align_down(limit, 16 * M if limit <= G else 64 * M) - self.high) / per_byte
        return max(align_down(heap, 8 * M if heap < G else 64 * M), 0)


def overhead_of(run: Run) -> Overhead:
    if run.dumps and (native := native_memory(run)):
        return Overhead(
            native.outside_heap_bytes, native.outside_heap_bytes * (1 + priors.MEASURED_NATIVE_MARGIN) + priors.BARE_JVM
        )
    metaspace = metaspace_of(run)
    value = priors.BARE_JVM + priors.PER_METASPACE * (metaspace or priors.UNSEEN_METASPACE)
    return Overhead(value, value + max(priors.UNSEEN_NATIVE, priors.UNSEEN_NATIVE_SHARE * value))
