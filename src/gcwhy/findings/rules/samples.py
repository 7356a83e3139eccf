"""What jstat's samples can show: full collections that leave the old generation full."""

import numpy as np

from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding
from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.messages import Message


def crowded_samples(case: Case) -> Finding | None:
    samples = case.tables.samples
    if samples.height < 3:
        return None
    fulls, crowded = np.diff(samples["full_count"]), samples["old_share"] >= case.limits.crowded_old
    futile = (fulls > 0) & crowded[:-1] & crowded[1:]
    if futile.sum() < 3 or futile.sum() < (fulls > 0).sum() / 2 or samples.text("cause").among(SYSTEM_GC).any():
        return None
    summary = Message("findings_heap.small.sampled", share=case.limits.crowded_old, count=int(fulls[futile].sum()))
    evidence = [cite(samples, int(futile.argmax()) + 1, Message("findings.first"))]
    cost = float(np.nansum(np.diff(samples["full_s"])[futile]))
    return case.report("heap-too-small", "warning", summary, evidence, facts.CrowdedHeap(None, None), cost_s=cost)
