MESSAGES = {
    "unknown": "The cause “{name}” is unknown to gcwhy. Its figures are read as usual.",
    "missing": "The log does not name the cause.",
    "allocation_failure": "Eden had no room for a new object. That is how a young collection normally starts: "
    "“Allocation Failure” is not an error.",
    "allocation_failure_full": "An object had to be allocated, and a young collection could not make room for it, so "
    "the whole heap was collected.",
    "g1_evacuation": "Eden could take no more, so its live objects were copied out (“evacuated”). This is G1's "
    "ordinary pause.",
    "g1_humongous": "The application asked for a humongous object, one of over half a region. These go straight to "
    "old, so G1 first checks whether it must start marking or make room.",
    "g1_compaction": "An allocation still failed after G1's ordinary pauses, so G1 compacted the whole heap.",
    "g1_preventive": "G1 collected before eden was full, because it predicted that it would soon lack free regions to "
    "copy into.",
    "g1_periodic": "No collection had run for G1PeriodicGCInterval, so G1 started one to return unused memory to the "
    "system.",
    "gc_locker": "A collection was due while native code held a Java array in place (a JNI critical section, often "
    "zip or crypto). It ran when the last such thread let go. Usually harmless.",
    "ergonomics": "Parallel's own policy chose a full collection, because old looked too full to take what a young "
    "collection promotes. “Ergonomics” names that decision; it is not an error.",
    "old_full": "The old generation was full.",
    "old_expanded": "The last young collection had to grow the old generation, so that was collected too.",
    "old_too_full": "The old generation was too full to take what a young collection might promote.",
    "native_image": "The native image had used up its young generation. That is how its collections normally start.",
    "cms_initial_mark": "CMS is starting a cycle over the old generation. This pause marks what the roots and the "
    "young generation point to. It is routine.",
    "cms_final_remark": "CMS finishes marking by going over what the application changed meanwhile. Every cycle has "
    "this pause.",
    "concurrent": "The collector started a concurrent cycle on its own schedule. This is routine.",
    "timer": "The longest allowed time between collections had passed. Memory was not short.",
    "warmup": "Early in a run ZGC collects as the heap passes 10%, 20% and 30% full, to learn how long a cycle takes. "
    "This is routine.",
    "allocation_rate": "At the present rate of allocation, free memory would run out before a cycle could end, so the "
    "cycle began now. This is the ordinary trigger.",
    "proactive": "ZGC collected while that was cheap, to keep the heap small. Memory was not short.",
    "high_usage": "The heap was almost full (about 95%), so ZGC started a cycle whatever the rate of allocation.",
    "stopping": "The JVM was shutting down, so the cycle was cancelled.",
    "context_stats": "The JVM collected to refresh its per-context allocation statistics.",
    "unnamed": "The JVM itself recorded no cause for this collection.",
    "system_gc": "Code called System.gc(): the application, a library, RMI's hourly timer, or NIO when direct memory "
    "ran short. The heap did not need it.",
    "diagnostic_command": "Somebody asked for it with jcmd GC.run.",
    "jvmti": "A profiler or another agent asked for it through JVMTI.",
    "heap_inspection": "A class histogram of live objects was asked for (jmap -histo:live or jcmd "
    "GC.class_histogram), and that collects first.",
    "heap_dump": "A heap dump of live objects was asked for (jmap -dump:live or jcmd GC.heap_dump), and that collects "
    "first.",
    "archive": "The JVM compacted the heap before writing a class data archive (-Xshare:dump).",
    "allocation_profiler": "The old allocation profiler (-Xaprof) collected to count objects.",
    "stress": "A stress option of a debug JVM forced it.",
    "whitebox": "A test asked for it through HotSpot's WhiteBox API.",
    "metadata_threshold": "Class metadata reached Metaspace's threshold, so the JVM looked for classes to unload "
    "before raising it. The heap was not the reason. A few of these at start-up are normal; a larger "
    "-XX:MetaspaceSize avoids them.",
    "permanent_full": "The permanent generation, which holds classes before JDK 8, was full.",
    "code_cache": "Compiled code has grown enough for the JVM to look for methods to unload, which takes a "
    "collection. The heap was not the reason.",
    "metadata_last": "Metaspace still had no room after a collection, so the JVM tried once more and cleared soft "
    "references. If that fails, OutOfMemoryError follows.",
    "code_cache_aggressive": "The code cache is nearly full, so the JVM collected to unload compiled methods. Look at "
    "-XX:ReservedCodeCacheSize.",
    "allocation_stall": "Memory ran out and a thread was already waiting for some when this cycle began. The "
    "collector is not keeping up.",
    "evacuation_failure": "Shenandoah ran out of free memory to copy live objects into.",
    "humongous_failure": "Shenandoah found no run of free regions long enough for a very large object.",
    "upgrade": "A degenerated pause freed too little, so Shenandoah went on to a full collection.",
    "learning": "Shenandoah starts its first few cycles early, to learn how long one takes. This is routine.",
    "low_free": "Free memory fell below Shenandoah's threshold, so a cycle began. If most cycles begin so, there is "
    "little headroom.",
    "allocated": "The application had allocated its quota since the last cycle.",
    "old_grown": "The old generation has grown or fragmented enough since it was last marked to be marked again.",
    "resume": "Shenandoah took up work that was already due or had been interrupted.",
    "expedite": "Old regions are waiting to be collected or filled, so Shenandoah started a young cycle early to do "
    "that.",
    "implicit": "The JVM or a tool asked for a collection; free memory was not the reason.",
    "handle_failure": "An allocation found no free memory, so Shenandoah had to stop the application to collect.",
    "openj9_mark": "OpenJ9 had finished marking beside the application, and stopped it to complete the collection. "
    "This is routine.",
    "openj9_taxation": "The application had allocated the amount after which OpenJ9 takes its next step. This is "
    "routine.",
    "openj9_idle": "The application was idle, so OpenJ9 collected to return memory to the system.",
    "openj9_tool": "OpenJ9 collected before writing a dump or a checkpoint.",
    "openj9_native": "Native memory ran short, so OpenJ9 collected to release what dead objects held outside the heap.",
}
