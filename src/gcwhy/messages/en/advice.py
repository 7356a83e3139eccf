MESSAGES = {
    "larger_heap": "Enlarge the heap from {now:bytes} to {size:bytes}.",
    "larger_machine": "Enlarge the heap from {now:bytes} to {size:bytes}. That needs more than this machine's "
    "{memory:bytes}.",
    "tune": "Predict other sizes from this log before you restart.",
    "leave_cms": "Move to G1, which compacts as it goes. CMS was removed in JDK 14.",
    "concurrent_threads": "Give the collector more threads; it has {now:count} on {cpus:count} CPUs.",
    "dump_on_error": "Have the JVM dump its heap when it runs out, and open the dump in Eclipse MAT.",
    "whole_heap": "The heap never grew to its limit of {now:bytes}. Start it there.",
    "humongous.regions": "Use larger regions than {region:bytes}, so that objects up to {half:bytes} die young like "
    "any other.",
    "humongous.code": "Reuse or split the large arrays. Flight Recorder's allocations outside TLABs show where they "
    "are made.",
    "evacuation.young": "A young generation of {young:bytes} leaves no room for its survivors. If flags fix its "
    "size, let G1 choose.",
    "evacuation.reserve": "Keep more regions in reserve for sudden survivors.",
    "cms.earlier": "Start cycles earlier, when the old generation is {share:share} full.",
    "early.age": "Let objects survive a few young collections before they are promoted.",
    "early.young": "Enlarge the young generation from about {young:bytes} to {wanted:bytes}, with room for its "
    "survivors.",
    "stall.generational": "Use generational ZGC, which frees young objects far more cheaply.",
    "stall.allocate_less": "Or allocate less than the present {rate:bytes} a second.",
    "cycles.later": "Start cycles above the live set, at {share:share}.",
    "locker.retry_more": "Let allocations retry more often.",
    "locker.g1": "From JDK 22, G1 pins regions and no longer waits. Until then, look at compression and other JNI "
    "code.",
    "locker.code": "Look at compression and other JNI code that holds arrays for long.",
    "phase.references.flag": "Process references on all GC threads.",
    "phase.references.fix": "Make fewer finalizable objects and weak or soft references; unclosed sockets and "
    "streams are a common source.",
    "phase.remembered.fix": "Old objects are changed to point at new ones very often, as in a large cache. Larger G1 "
    "regions make that cheaper.",
    "phase.roots.fix": "Look for very many threads, classes, compiled methods or interned strings.",
    "phase.unloading.fix": "Look for code that generates classes or interns strings without end.",
    "phase.rescan.flag": "Empty the young generation first, so that the remark has less to scan.",
    "phase.rescan.fix": "A smaller young generation also shortens it.",
    "long.initial_mark": "Run the initial mark on all GC threads, and just after a young collection.",
    "long.g1": "Let G1 size the young generation, and check that MaxGCPauseMillis is the pause that you can bear.",
    "long.one_thread": "The pause kept only one CPU busy. Check ParallelGCThreads and the CPU limit, and look for "
    "very long linked lists.",
    "overhead.young": "Enlarge the young generation from about {young:bytes}, so that it is collected less often.",
    "overhead.g1": "G1 keeps the young generation small. Remove any flag that limits it, or a pause goal that is too "
    "tight.",
    "overhead.profile": "Or allocate less: an allocation profile shows where.",
    "leak.histogram": "Take two class histograms some time apart, and see which classes grow. A larger heap only "
    "delays the end.",
    "unproven.collect": "Log for longer, or force a full collection now and another later, and compare what they "
    "leave.",
    "small.young": "Give the old generation some of the young one's {young:bytes}.",
    "small.trim": "Or keep less: see which classes hold the memory.",
    "resizing.fix": "Start the heap at the size that it needs.",
    "oversized.fix": "If this log covers your peak load, a smaller heap saves {saved:bytes}.",
    "oom.classes.fix": "Look for class loaders that pile up; if there are none, raise the limit on class metadata.",
    "oom.direct.fix": "Release or pool direct buffers, or raise MaxDirectMemorySize. Without System.gc() the JVM "
    "cannot reclaim them in time.",
    "oom.threads.fix": "Count the threads, and check ulimit -u and the container's limit on processes.",
    "oom.array.fix": "No flag helps. Fix the length that the stack trace leads to.",
    "meta.size": "Raise the amount of class metadata that sets off a collection.",
    "meta.lift": "Raise or remove the limit on metaspace.",
    "meta.loaders": "Find the class loaders that pile up. Redeployment, proxies and scripts are the usual source.",
    "meta.reuse": "Cache what generates classes, such as script engines, proxies and JAXB contexts.",
    "full.g1": "If such pauses matter, use G1, which collects in small steps.",
    "kernel.swap": "Check the host for swapping (vmstat) and for compaction of transparent huge pages. The heap must "
    "fit in memory.",
    "kernel.touch": "Map the heap's pages at start-up instead of during pauses, with -Xms equal to -Xmx.",
    "starved.cpu": "Raise the container's CPU limit, or move other work off the machine. Heap flags will not help.",
    "starved.threads": "{workers:count} GC threads share {cores:.1f} CPUs; fewer wait less for each other.",
    "blocked.host": "See what the host did at that time: swapping, heavy disk writes, CPU throttling or a paused "
    "virtual machine.",
    "blocked.disk": "Keep pauses from waiting for the disk, and put the log on a quiet one. This hides the JVM from "
    "jps and jstat.",
    "reach.name": "Have the JVM name the threads that are late.",
    "reach.loops": "Let long counted loops stop for safepoints.",
    "stops.log": "Log which operations they are.",
    "stops.bias": "Most of that time revokes biased locks. Turn them off, as JDK 15 does.",
    "stops.tool": "Most of that time is {operation}. Find the monitor or profiler that asks for it.",
    "stops.other": "Most of that time is {operation}. Heap flags will not help.",
    "explicit.rmi_fix": "Turn RMI's timer off.",
    "explicit.concurrent": "Make System.gc() start a concurrent cycle instead.",
    "explicit.disable": "Ignore System.gc(), unless the application relies on it to free direct buffers.",
    "explicit.find": "Find the caller in the code, its libraries or a monitoring script, and remove the call.",
    "dump.fix": "Do not run jmap or jcmd against a serving JVM on a schedule; without :live, a histogram needs no "
    "collection.",
    "flags.set": "Change the flags.",
    "flags.remove": "Leave this to the JVM.",
    "thin.fix": "Log the details; that costs next to nothing.",
    "thin.jstat_fix": "Record a GC log. On JDK 8, use -Xloggc:gc.log -XX:+PrintGCDetails instead.",
}
