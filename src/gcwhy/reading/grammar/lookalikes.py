"""Lines about pauses that products write themselves. They are no GC log, but we can say where to find one."""

from gcwhy.reading.grammar.rule import Rule

RULES = tuple(
    Rule("lookalike", key, pattern, sample, {"product": product}, anywhere=True)
    for product, key, pattern, sample in (
        ("elasticsearch", "], collections [", r"\], collections \[\d", "duration [21.4s], collections [1]/[22.0s]"),
        ("elasticsearch", "overhead, spent [", r"overhead, spent \[", "overhead, spent [21.4s] collecting in the last"),
        ("cassandra", "GCInspector", "GCInspector.* GC (?:in|for) ", "GCInspector.java:282 - ParNew GC in 210ms."),
        ("hadoop", "pause in JVM or host", "Detected pause in JVM", "Detected pause in JVM or host machine (eg GC)"),
        ("android", " GC freed ", r" GC freed \d.*AllocSpace", "Alloc concurrent copying GC freed 12(16KB) AllocSpace"),
        ("android", "% free ", r"GC_[A-Z_]+ freed ", "GC_CONCURRENT freed 2049K, 65% free 3571K/9991K"),
    )
)
