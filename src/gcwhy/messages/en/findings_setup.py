MESSAGES = {
    "explicit.calls": "{count:count} full {count:plural|collection was|collections were} asked for, by System.gc() "
    "or a tool, and took {cost:seconds}.",
    "explicit.cycles": "{count:count} concurrent {count:plural|cycle was|cycles were} asked for, by System.gc() or a "
    "tool. The caller waits for each.",
    "explicit.rmi": "A collection is asked for every hour, as RMI does. {count:count} of them took {cost:seconds}.",
    "explicit.period": "They come every {period:seconds}.",
    "dump": "Heap dumps or class histograms forced {count:count} full {count:plural|collection|collections}, which "
    "took {cost:seconds}.",
    "thin": "It lacks {missing}, so some problems cannot show.",
    "thin.several": "{others:list} and {last}",
    "thin.clock": "timestamps",
    "thin.pauses": "pauses",
    "thin.generations": "the sizes of the generations",
    "thin.cpu": "CPU times",
    "thin.dropped": "lines that asynchronous logging dropped",
    "thin.jstat": "jstat samples counters, and shows no single pause and no live set.",
}
