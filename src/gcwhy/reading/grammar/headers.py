"""What a JVM prints about itself as it starts, and command lines pasted above a log."""

from collections.abc import Iterator

from gcwhy.reading.grammar.rule import Fact, Rule, relabel

_COLLECTORS = {
    "Serial": "serial",
    "Parallel": "parallel",
    "Concurrent Mark Sweep": "cms",
    "G1": "g1",
    "The Z Garbage Collector": "zgc",
    "Shenandoah": "shenandoah",
    "Epsilon": "epsilon",
}


def _collector(fact: Fact) -> Iterator[Fact]:
    yield relabel(fact, collector=_COLLECTORS[fact.labels["name"]])


RULES = (
    Rule(
        "header",
        "Using ",
        rf"Using (?P<name>{'|'.join(_COLLECTORS)})(?: GC)?\s*$",
        "Using G1",
        {"says": "collector", "since": 9},
        _collector,
    ),
    Rule(
        "header",
        " (release)",
        r"Version: \d\S* \(release\)",
        "Version: 17.0.18+8 (release)",
        {"says": "version", "raw": True, "since": 9},
    ),
    Rule(
        "header",
        " JRE (",
        r"VM \(\S+\) for \S+ JRE \(",
        "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on Oct  4 2025",
        {"says": "version", "raw": True, "until": 8},
        anywhere=True,
    ),
    Rule(
        "header",
        "GC log file created",
        "GC log file created",
        "2027-01-02 15:17:40 GC log file created gc.log.1",
        {"says": "rotation", "raw": True},
        anywhere=True,
    ),
    Rule(
        "header",
        "CommandLine flags: ",
        "CommandLine flags: ",
        "CommandLine flags: -XX:InitialHeapSize=33554432 -XX:+PrintGC",
        {"says": "flags", "raw": True},
    ),
    Rule(
        "header",
        "-X",
        r"""\s*+(?:(?:.*[\\/$>#] ?)?javaw?(?:\.exe)?"? (?:.* )?-X(?:m[snx]|X:|log)"""
        r"""|(?:-(?:X|D|verbose|server)[!-~]*(?:\s+|$))+$)""",
        "$ java -Xmx20m -XX:+PrintGCDetails Main",
        {"says": "command", "raw": True},
    ),
    # What `reading.dumps` reads.
    *(
        Rule("dump", key, key, key, anywhere=True)
        for key in (
            "#instances",
            "Native Memory Tracking:",
            "VmRSS:",
            "A fatal error has been detected by the Java",
            "There is insufficient memory for the Java Runtime",
        )
    ),
    Rule("setup", "Pre-touch: ", "Pre-touch: Enabled", "Pre-touch: Enabled", {"pre_touched": True}),
    Rule("setup", "Pre-touch: ", "Pre-touch: Disabled", "Pre-touch: Disabled", {"pre_touched": False}),
    *(
        Rule("setup", key, pattern, sample)
        for key, pattern, sample in (
            ("CPUs: ", r"CPUs: \d+ total, <cpus:count> available", "CPUs: 8 total, 2 available"),
            ("Memory: ", r"Memory: (?:\d+k page, physical )?<memory_bytes:size>(?:\(|\s*$)", "Memory: 24102M"),
            ("Heap ", "Heap [Rr]egion [Ss]ize: <region_bytes:size>", "Heap region size: 1M"),
            ("Min Capacity: ", "(?:Heap )?Min Capacity: <heap_min_bytes:size>", "Heap Min Capacity: 32M"),
            ("Initial Capacity: ", "(?:Heap )?Initial Capacity: <heap_initial_bytes:size>", "Initial Capacity: 96M"),
            ("Max Capacity: ", "(?:Heap )?Max Capacity: <heap_max_bytes:size>", "Heap Max Capacity: 256M"),
            ("Parallel Workers: ", "Parallel Workers: <parallel_workers:count>", "Parallel Workers: 2"),
            ("Concurrent Workers: ", "Concurrent Workers: <concurrent_workers:count>", "Concurrent Workers: 1"),
            ("GC Workers", "GC Workers(?: Max)?: <concurrent_workers:count> \\(", "GC Workers Max: 1 (dynamic)"),
            (
                " parallel, ",
                "(?:Workers|GC threads): <parallel_workers:count> parallel, <concurrent_workers:count> concurrent",
                "Workers: 2 parallel, 1 concurrent",
            ),
            ("Heap address: ", r"Heap address: \w+, size: <heap_max_bytes:size>", "Heap address: 0x0fd0, size: 48 MB"),
            (
                "Minimum heap ",
                "Minimum heap <heap_min_bytes:count> +Initial heap <heap_initial_bytes:count>"
                " +Maximum heap <heap_max_bytes:count>",
                "Minimum heap 8388608  Initial heap 33554432  Maximum heap 50331648",
            ),
        )
    ),
)
