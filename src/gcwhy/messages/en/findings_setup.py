MESSAGES = {
    "explicit.calls": "{who} asked for {count:count} full {count:plural|collection|collections}, which took "
    "{cost:seconds}.",
    "explicit.cycles": "{who} asked for {count:count} concurrent {count:plural|cycle|cycles}. The caller waits for "
    "each.",
    "explicit.by_application": "System.gc()",
    "explicit.by_jcmd": "jcmd GC.run",
    "explicit.by_agent": "An agent or a profiler",
    "explicit.scheduled": "{text} They come every {period:seconds}, so a timer makes them.",
    "explicit.rmi": "{text} They come every hour, as RMI's do.",
    "dump": "Heap dumps or class histograms forced {count:count} full {count:plural|collection|collections}, which "
    "took {cost:seconds}.",
    "killed": "The machine or the container ran out of memory, and the kernel killed the process. "
    "It counts all of the JVM, not only the heap.",
    "killed.line": "The kernel's message.",
    "never_started.line": "The JVM's own message.",
    "unfinished": "A full collection began and never ended. The JVM was killed during it, or it was still running "
    "when the log was copied.",
    "unfinished.line": "It begins here.",
    "thin": "It lacks {missing}, so some problems cannot show.",
    "thin.several": "{others:list} and {last}",
    "thin.clock": "timestamps",
    "thin.pauses": "pauses",
    "thin.generations": "the sizes of the generations",
    "thin.cpu": "CPU times",
    "thin.dropped": "lines that asynchronous logging dropped",
    "thin.jstat": "jstat samples counters, and shows no single pause and no live set.",
}
