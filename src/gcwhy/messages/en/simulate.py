MESSAGES = {
    "help": """\
Examples:
  gcwhy simulate Main.java -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --jdk 21 -- -Xmx20M -Xlog:gc
  gcwhy simulate GcTest.java --entry testAllocation -- -XX:+UseSerialGC
  gcwhy simulate Main.java --like my-gc.log -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --html heap.html -- -Xmx20M

Runs a small Java program on a simulated heap (Serial, Parallel, ParNew, CMS
or G1), and shows where each object goes and why. It needs no JDK. With logging
flags such as -XX:+PrintGCDetails or -Xlog:gc it prints the JVM's own log
instead. Classes in other files are found from the root of the package.""",
    "option.jdk": "The release: 8, 11, 17, 21 or 25. Default: 8, or 17 with -Xlog.",
    "option.entry": "The class, method or JUnit test to start at. Default: the first main method, or the first test.",
    "option.startup_used": "What the JVM allocates in eden before main, such as 2250K.",
    "option.startup_live": "The part of that which stays alive.",
    "option.like": "Fit both from a real log of the same program.",
    "option.trace": "Print the trace even with logging flags.",
    "option.all": "Print the trace with every step that was kept.",
    "option.max_steps": "Stop the program after this many steps. Default: 1000000000.",
    "option.html": "Write a page on which to step through the heap.",
    "no_program": "Name a Java file to simulate, or - for standard input.",
    "bad_size": "{option} needs a size such as 2250K or 3M, not {text}.",
    "like_or_startup": "--like fits the start-up figures, so give it or --startup-used and --startup-live, not both.",
    "note.escape_analysis": "Escape analysis removed the allocations of {types:list}: these objects never leave a hot "
    "loop, so the JIT compiler keeps only their fields (scalar replacement). That starts after {rounds:count} rounds "
    "here; on a real JVM it varies. -XX:-DoEscapeAnalysis turns it off.",
    "note.jit": "A real JVM compiles this program's hot loops, and may then drop a variable that is not used again. "
    "-Xint prevents that.",
    "note.log": "This log is simulated, and its times are estimates. Add --trace for the reasons.",
    "title": "{file} on JDK {jdk}, {collector}",
    "died": "The thread {thread} ended with {error}.",
    "died_at": "The thread {thread} ended at {file}:{line} with {error}.",
    "step.stopped": "Stopped",
    "step.folded": "… {young:count} young and {full:count} full collections are left out; --all shows more …",
    "step.folded_others": "… {young:count} young and {full:count} full collections and {others:count} other pauses are "
    "left out; --all shows more …",
    "thread": "thread {name}",
    "space.eden": "eden",
    "space.from": "survivor",
    "space.to": "survivor",
    "space.survivor": "survivor",
    "space.old": "old",
    "space.humongous": "humongous regions",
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
    "more_moves": "{count:count} smaller {count:plural|group|groups}",
    "more_kept": "kept",
    "legend.program": "the program's objects",
    "legend.jvm": "the JVM's own",
    "legend.unused": "used but unfilled",
    "legend.regions": "Regions: E eden, S survivor, O old, H humongous (h its later regions), · free",
}
