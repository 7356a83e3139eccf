MESSAGES = {
    "unknown_jdk": "JDK {jdk} is not modelled. Choose one of {known:list}.",
    "other_collector": "The collector that {flags:list} selects is not modelled. Use -XX:+UseG1GC, -XX:+UseParallelGC "
    "or -XX:+UseSerialGC.",
    "heap_too_large": "Heaps of up to {limit:bytes} can be simulated.",
    "too_many_regions": "Heaps of up to {limit:count} regions can be simulated. Raise -XX:G1HeapRegionSize.",
    "alignment": "The JVM refuses an ObjectAlignmentInBytes that is not a power of 2.",
    "live_above_used": "--startup-live ({live:bytes}) is a part of --startup-used ({used:bytes}) and cannot be larger.",
    "startup_too_large": "The JVM's start-up objects do not fit in a heap of {heap:bytes}.",
    "note.jdk": "JDK {jdk} is assumed; choose another with --jdk.",
    "note.collector": "{collector} is assumed, the default of JDK {jdk}. Most books show Serial: -XX:+UseSerialGC.",
    "note.memory": "Without -Xms and -Xmx the heap's size follows this machine's {memory:bytes} of memory, as a JVM's "
    "would. -XX:MaxRAM gives another machine's.",
    "note.pretenure": "{collector} ignores -XX:PretenureSizeThreshold. Add -XX:+UseSerialGC to see it work.",
    "note.unmodelled": "Not modelled, and may change what a real JVM does or prints: {flags:list}.",
    "note.agent": "An agent allocates before main, which is not modelled. Use --like or --startup-used.",
    "like.collector": "{path} is a log of {collector}. Serial, Parallel, ParNew, CMS and G1 are modelled.",
    "like.no_sizes": "{path} shows no collection with its sizes, so there is nothing to fit. Record the program with "
    "-XX:+PrintGCDetails or -Xlog:gc*.",
    "like.fitted": "Fitted to {path}: that JVM had allocated about {used:k} before main, {live:k} of it alive. A "
    "plain launch has {plain_used:k} and {plain_live:k}.",
    "like.differs": "That is why it differs from a plain launch, which runs {young} young and {full} full "
    "collections, the first at line {line}. IDEs, agents and long class paths allocate before main.",
    "like.none": "That is why it differs from a plain launch, which does not collect at all. IDEs, agents and long "
    "class paths allocate before main.",
    "like.same": "A plain launch runs the same collections.",
    "like.no_fit": "No start-up figures make this program give {path}; the nearest are {used:k} allocated and "
    "{live:k} alive. Check that the program and the flags are the log's.",
    "like.mismatch": "The log has {real:count} collections and the simulation {count:count}, or others.",
    "like.sizes": "After collection {number}, the log's heap holds {real:k} and the simulation's {simulated:k}.",
    "like.exit": "At exit, the log's heap holds {real:k} and the simulation's {simulated:k}.",
    "like.capacity": "The log's heap holds {real:k} and these flags give {simulated:k}. Give the flags of that run.",
}
