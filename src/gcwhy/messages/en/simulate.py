MESSAGES = {
    "help": """\
Examples:
  gcwhy simulate Main.java -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --jdk 17 -- -XX:+UseSerialGC -Xmx20M -Xlog:gc
  gcwhy simulate Main.java --like my-gc.log -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --html heap.html -- -Xmx20M

Runs a small Java program on a simulated Serial or Parallel heap, and shows
where each object goes and why. It needs no JDK. With logging flags such as
-XX:+PrintGCDetails or -Xlog:gc it prints the JVM's own log instead.""",
    "option.jdk": "The release: 8, 11, 17, 21 or 25. Default: 8, or 17 with -Xlog.",
    "option.startup_used": "What the JVM allocates in eden before main, such as 2250K.",
    "option.startup_live": "The part of that which stays alive.",
    "option.like": "Fit both from a real log of the same program.",
    "option.trace": "Print the trace even with logging flags.",
    "option.all": "Print the trace with every step that was kept.",
    "option.max_steps": "Stop the program after this many steps. Default: 500000000.",
    "option.html": "Write a page on which to step through the heap.",
    "bad_size": "{option} needs a size such as 2250K or 3M, not {text}.",
    "unknown_jdk": "JDK {jdk} is not modelled. Choose one of {known:list}.",
    "other_collector": "The collector that {flags:list} selects is not modelled. Use -XX:+UseSerialGC or "
    "-XX:+UseParallelGC.",
    "heap_too_large": "Heaps of up to {limit:bytes} can be simulated.",
    "alignment": "The JVM refuses an ObjectAlignmentInBytes that is not a power of 2.",
    "live_above_used": "--startup-live ({live:bytes}) is a part of --startup-used ({used:bytes}) and cannot be larger.",
    "startup_too_large": "The JVM's start-up objects do not fit in a heap of {heap:bytes}.",
    "like_or_startup": "--like fits the start-up figures, so give it or --startup-used and --startup-live, not both.",
    "like.collector": "{path} is a log of {collector}. Only Serial and Parallel are modelled.",
    "like.no_sizes": "{path} shows no collection with its sizes, so there is nothing to fit. Record the program with "
    "-XX:+PrintGCDetails or -Xlog:gc*.",
    "like.fitted": "Fitted to {path}: that JVM had allocated about {used:k} before main, {live:k} of it alive. A plain "
    "launch has {plain_used:k} and {plain_live:k}.",
    "like.differs": "That is why it differs from a plain launch, which runs {young} young and {full} full collections, "
    "the first at line {line}. IDEs, agents and long class paths allocate before main.",
    "like.none": "That is why it differs from a plain launch, which does not collect at all. IDEs, agents and long "
    "class paths allocate before main.",
    "like.same": "A plain launch runs the same collections.",
    "like.mismatch": "Even so, the log has {real:count} collections and the simulation {count:count}, or others. Check "
    "that the program and the flags are the log's.",
    "like.capacity": "The log's heap holds {real:k} and these flags give {simulated:k}. Give the flags of that run.",
    "note.jdk": "JDK {jdk} is assumed; choose another with --jdk.",
    "note.parallel": "Parallel is assumed, the default of JDK {jdk}; -XX:+UseSerialGC selects Serial.",
    "note.not_g1": "JDK {jdk} would choose G1, which is not modelled. This is Parallel: pass -XX:+UseParallelGC to "
    "the real JVM too.",
    "note.memory": "Without -Xms and -Xmx the heap's size depends on the machine; {memory:bytes} of memory is assumed.",
    "note.pretenure": "Parallel ignores -XX:PretenureSizeThreshold; only Serial obeys it.",
    "note.unmodelled": "Not modelled, and may change what a real JVM does or prints: {flags:list}.",
    "note.agent": "An agent allocates before main, which is not modelled. Use --like or --startup-used.",
    "note.adaptive": "Parallel resized its spaces by estimated times. Real runs differ from this one, and from each "
    "other.",
    "note.jit": "The program is interpreted throughout. A real JVM compiles hot loops and may then skip allocations; "
    "-Xint prevents that.",
    "note.log": "This log is simulated, and its times are estimates. Add --trace for the reasons.",
    "title": "{file} on JDK {jdk}, {collector}",
    "step.start": "Before main",
    "step.exit": "Exit after {count:count} {count:plural|collection|collections}",
    "step.stopped": "Stopped",
    "step.folded": "… {young:count} young and {full:count} full collections are left out; --all shows more …",
    "start.rounded": "The heap's size rounds up to a multiple of 2M, from {asked:k} to {heap:k}.",
    "start.layout": "Young is {young:k}, but new objects can use only eden's {eden:k}; the rest is two survivor spaces "
    "of {survivor:k}. Logs count eden and one survivor: {printed:k}. Old is {old:k}.",
    "start.used": "Eden already shows {used:k} used: {objects:k} of start-up objects, {live:k} of them alive, and "
    "{tails:k} unfilled in threads' allocation buffers (TLABs).",
    "start.archived": "Old starts with {size:k} of objects from the class data archive.",
    "exit.thread": "At exit the launcher attaches one more thread, whose TLAB adds {size:k} to eden.",
    "exit.full": "The heap has no room for the thread that the launcher attaches at exit.",
    "exit.metaspace": "Classes take about {used:k} of Metaspace: native memory, apart from the heap and from direct "
    'buffers. Its "reserved" figure in a log is only address space.',
    "space.eden": "eden",
    "space.from": "survivor",
    "space.to": "survivor",
    "space.old": "old",
    "move.allocated": "-> {space}",
    "move.copied": "-> {space}, age {age}",
    "move.aged": "-> {space}: age {age} meets the threshold",
    "move.overflowed": "-> {space}: no room in the survivor",
    "move.compacted": "-> {space}",
    "move.stuck": "stays: no room anywhere",
    "move.freed": "freed",
    "move.weak": "freed: weak reference cleared",
    "move.soft": "freed: soft reference cleared",
    "move.phantom": "freed: phantom reference queued",
    "more_moves": "and {count:count} smaller groups",
    "legend.program": "the program's objects",
    "legend.jvm": "the JVM's own",
    "legend.unused": "used but unfilled",
}
