MESSAGES = {
    "explicit.calls": "{count:count} full {count:plural|collection was|collections were} asked for, by System.gc() "
    "or a tool, and took {cost:seconds}.",
    "explicit.cycles": "{count:count} concurrent {count:plural|cycle was|cycles were} asked for, by System.gc() or a "
    "tool. The caller waits for each.",
    "explicit.rmi": "A collection is asked for every hour, as RMI does. {count:count} of them took {cost:seconds}.",
    "explicit.period": "They come every {period:seconds}.",
    "explicit.rmi_fix": "Turn RMI's timer off.",
    "explicit.concurrent": "Make System.gc() start a concurrent cycle instead.",
    "explicit.disable": "Ignore System.gc(), unless the application relies on it to free direct buffers.",
    "explicit.find": "Find the caller in the code, its libraries or a monitoring script, and remove the call.",
    "dump": "Heap dumps or class histograms forced {count:count} full {count:plural|collection|collections}, which "
    "took {cost:seconds}.",
    "dump.fix": "Do not run jmap or jcmd against a serving JVM on a schedule; without :live, a histogram needs no "
    "collection.",
    "flags.several": "{first} {more:count} more {more:plural|flag needs|flags need} a look.",
    "flags.set": "Change the flags.",
    "flags.remove": "Leave this to the JVM.",
    "flags.over_memory": "The heap may grow to {heap:bytes} on a machine with {memory:bytes}, so the JVM will swap "
    "or be killed.",
    "flags.wide_references": "A {heap:bytes} heap loses compressed references, and may hold less than one of 31 GB.",
    "flags.serial": "Serial collects a {heap:bytes} heap with one of {cpus:count} CPUs.",
    "flags.threads": "{workers:count} GC threads share {cpus:count} CPUs.",
    "flags.g1_young": "A young generation of fixed size keeps G1 from meeting its pause goal.",
    "flags.occupancy": "Without UseCMSInitiatingOccupancyOnly, CMS also starts cycles by its own estimates.",
    "flags.explicit": "DisableExplicitGC leaves ExplicitGCInvokesConcurrent with nothing to do.",
    "flags.always_tenure": "Every object that survives one young collection is promoted.",
    "flags.no_tlab": "Without TLABs, all threads contend for every allocation.",
    "flags.obsolete": "{flag} is deprecated or ignored since JDK {jdk}.",
    "thin": "Some problems cannot show, because it lacks: {missing:list}.",
    "thin.clock": "timestamps",
    "thin.pauses": "pauses",
    "thin.generations": "the sizes of the generations",
    "thin.cpu": "CPU times",
    "thin.dropped": "lines that asynchronous logging dropped",
    "thin.fix": "Log the details; that costs next to nothing.",
    "thin.jstat": "jstat samples counters, and shows no single pause and no live set.",
    "thin.jstat_fix": "Record a GC log. On JDK 8, use -Xloggc:gc.log -XX:+PrintGCDetails instead.",
}
