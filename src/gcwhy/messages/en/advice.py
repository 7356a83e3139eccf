MESSAGES = {
    "heap.larger": "Enlarge the heap from {now:bytes} to {size:bytes}.",
    "heap.narrow": "{text} From 32 GB on, references double in size, so a little more would hold less.",
    "heap.start": "Start the heap at {size:bytes}, so that it need not grow through collections.",
    "heap.smaller": "If this log covers your peak load, a smaller heap saves {saved:bytes}.",
    "heap.machine": "The heap should be {size:bytes}, and this machine or container has only {memory:bytes} for "
    "the whole process. Give it more memory.",
    "heap.swapping": "The heap needs more room, but the host is short of memory already. Cure that before you "
    "enlarge it.",
    "young.larger": "Enlarge the young generation from about {now:bytes} to {size:bytes}, so that more objects die "
    "before a collection. Pauses get rarer, and may get longer.",
    "young.smaller": "Shrink the young generation from about {now:bytes} to {size:bytes}, which gives the old one "
    "room.",
    "young.free": "G1 keeps the young generation at about {young:bytes}, though it has room for more. Remove the "
    "flags that hold it down.",
    "young.ageing": "Let objects survive a few young collections before they are promoted.",
    "young.survivors": "The survivor spaces hold next to nothing. Leave their size to the JVM.",
    "goal.looser": "Relax the pause goal from {now:seconds} to {goal:seconds}. G1 chases a tighter one by "
    "collecting a tiny eden very often.",
    "goal.free": "Let G1 size the young generation. It has no other way to meet its pause goal.",
    "goal.cap": "Cap the young generation below its usual {young:bytes}, so that one pause has less to copy. "
    "Pauses will come more often.",
    "goal.floor": "G1 keeps at least 5% of the heap young, here {young:bytes}, which is too much for its goal. Let "
    "it go lower.",
    "tune": "Predict the effect, and that of other sizes, before you restart.",
    "dump_on_error": "Have the JVM dump its heap when it runs out, for Eclipse MAT. The file is as large as the heap.",
    "keep_less": "Or keep less: see which classes hold the memory. This forces a full collection.",
    "allocate_less": "Or allocate less than the present {rate:bytes} a second. A recording names the code, and "
    "slows it by a few per cent.",
    "leak.record": "Find what grows, and what holds it. This stops the application a few times, each as long as a "
    "full collection.",
    "leak.collect": "Log for longer. Or force a full collection now and another later, and compare what they "
    "leave; each stops the application.",
    "oom.direct": "Release or pool direct buffers, or raise MaxDirectMemorySize.",
    "oom.direct.explicit": "Allow System.gc(): the JVM calls it to free direct buffers when they run short.",
    "oom.threads": "Count the threads, and check ulimit -u and the container's limit on processes. A thread dump "
    "stops the application briefly.",
    "oom.array": "No flag helps. Fix the length that the stack trace leads to.",
    "full.long": "A full collection must move all {live:bytes} of live data in one pause, whatever the heap's "
    "size. G1 does that work in short steps, for a little more CPU.",
    "fragmented": "CMS never compacts, so the gaps come back in any heap. G1 compacts as it goes.",
    "classes.threshold": "Raise the amount of class metadata that sets off a collection. It takes no memory until "
    "it is used.",
    "classes.limit": "Raise the limit on class metadata above the {reached:bytes} that it reached.",
    "classes.no_limit": "Lift the limit on class metadata.",
    "classes.loaders": "Find the class loaders that pile up; redeployment, proxies and scripts are the usual "
    "source. This stops the application briefly, whereas jmap -clstats can freeze it for minutes.",
    "classes.loaders_in_dump": "Look in a heap dump for class loaders that pile up. Writing one stops the "
    "application for seconds per GB.",
    "classes.reuse": "Cache what generates classes, such as script engines, proxies and JAXB contexts.",
    "code_cache": "Enlarge the code cache. It takes no memory until it is used, and the heap's size has no bearing "
    "on this.",
    "code_cache.look": "See how full it is; this does not stop the application. If it keeps filling, look for code "
    "that generates classes.",
    "humongous.regions": "Use larger regions than {region:bytes}, so that objects up to {half:bytes} die young "
    "like any other.",
    "humongous.code": "Reuse or split the large arrays. A recording names the code that makes them, and slows it "
    "by a few per cent.",
    "evacuation.cap": "Eden grows to about {young:bytes} and takes the regions that its survivors need. Cap the "
    "young generation.",
    "evacuation.free": "A young generation of {young:bytes} leaves no room for its survivors. No flag should fix "
    "its size.",
    "evacuation.earlier": "Marking starts too late to free old regions in time. Let G1 choose when.",
    "evacuation.reserve": "Give G1 back its reserve of free regions.",
    "cycles.earlier": "Start cycles earlier, when the old generation is {share:share} full.",
    "cycles.later": "Start cycles above the live set, at {share:share}.",
    "cycles.only": "Let only the old generation's filling start a cycle, at {share:share}, and no timer or estimate.",
    "cycles.classes": "If they go on, compare class metadata's use with its capacity, which also starts cycles. "
    "This costs nothing.",
    "cycles.default": "Let G1 choose when to start marking.",
    "incremental": "Turn incremental mode off. It is meant for one or two CPUs, and keeps CMS in a cycle all the time.",
    "preventive": "Turn preventive collections off, as JDK 20 does. Then watch for evacuation failures.",
    "stall.generational": "Use generational ZGC, which frees young objects far more cheaply.",
    "stall.threads": "Give the collector more threads; it has {now:count} on {cpus:count} CPUs.",
    "locker.retry": "Let allocations retry more often.",
    "locker.g1": "From JDK 22, G1 pins regions and no longer waits. Until then, look at compression and other JNI "
    "code.",
    "locker.code": "Look at compression and other JNI code that holds arrays for long.",
    "phase.references.flag": "Process references on all GC threads.",
    "phase.references": "Make fewer finalizable objects and weak or soft references; unclosed sockets and streams "
    "are a common source.",
    "phase.remembered": "Old objects are changed to point at new ones very often, as in a large cache. Larger G1 "
    "regions make that cheaper.",
    "phase.roots": "Look for very many threads, classes, compiled methods or interned strings.",
    "phase.unloading": "Look for code that generates classes or interns strings without end.",
    "phase.rescan.flag": "Empty the young generation first, so that the remark has less to scan.",
    "phase.rescan": "A smaller young generation also shortens it.",
    "growth.strings": "The usual cause is String.intern() on ever new strings, often in a JSON parser. See how "
    "large the string table is; this costs next to nothing.",
    "long.initial_mark": "Have the initial mark wait for a young collection, so that it has less to scan.",
    "long.one_thread": "The pauses keep only one CPU busy. Check the CPU limit, and look for very long linked lists.",
    "long.young": "These pauses copy much, and this collector's young generation does not shrink to suit. G1 sizes "
    "it for a pause goal.",
    "long.phases": "Log the phases of each pause, to see which takes the time.",
    "threads.one_cpu": "The JVM sees one CPU, and so uses Serial. Give it at least two.",
    "threads.parallel": "Parallel collects the same generations on all CPUs.",
    "threads.all": "Let these pauses use all GC threads.",
    "threads.full": "This collector has only one thread for a full collection, so prevent those. G1 uses all from "
    "JDK 10.",
    "reach.name": "Have the JVM name the threads that are late.",
    "reach.loops": "Let long counted loops stop for safepoints. They run a little slower.",
    "stops.log": "Log which operations they are.",
    "stops.bias": "Most of that time revokes biased locks. Turn them off, as JDK 15 does.",
    "stops.tool": "Most of that time is {operation}. Find the monitor or profiler that asks for it.",
    "stops.other": "Most of that time is {operation}. Heap flags will not help.",
    "explicit.rmi": "Turn RMI's timer off.",
    "explicit.concurrent": "Make each request start a concurrent cycle, and not a full collection.",
    "explicit.disable": "Ignore System.gc(), unless the application relies on it to free direct buffers.",
    "explicit.application": "Find the call, and remove it. A recording names the caller, and slows the application "
    "by a few per cent.",
    "explicit.jcmd": "Find the script or monitor that runs jcmd GC.run, and stop it. No flag turns that command off.",
    "explicit.agent": "Find the profiler or agent that asks for them. No flag turns that off.",
    "dump": "Do not run jmap or jcmd against a serving JVM on a schedule. GC.class_histogram -all needs no "
    "collection, though it still stops the application.",
    "kernel.fit": "A heap of {heap:bytes} leaves too little of the machine's {memory:bytes} for the rest. Shrink it.",
    "kernel.swap": "See whether the host swaps (columns si and so), and move other work off it or add memory. The "
    "whole heap must stay in memory.",
    "kernel.touch": "Map the heap's pages at start-up, and not during pauses. The JVM starts more slowly.",
    "kernel.huge_pages": "If the kernel always compacts memory for transparent huge pages, set that to madvise or "
    "never.",
    "starved.cpu": "Raise the container's CPU limit, or move other work off the machine. Heap flags will not help.",
    "starved.threads": "{workers:count} GC threads share about {cpus:count} CPUs; fewer wait less for each other.",
    "blocked.host": "See what the host did at that time: swapping, heavy disk writes, CPU throttling or a paused "
    "virtual machine.",
    "blocked.disk": "Keep pauses from waiting for the disk, and put the log on a quiet one. This hides the JVM "
    "from jps and jstat.",
    "died.start": "Read the JVM's error output. `gcwhy flags -- FLAGS` says what it refuses, and whether the heap "
    "fits the machine.",
    "died.killed": "See who ended it: the kernel's OOM killer (dmesg, or OOMKilled in Kubernetes), a liveness "
    "probe, or a crash (hs_err_pid*.log).",
    "flags.set": "Change the flags.",
    "flags.remove": "Leave this to the JVM.",
    "thin": "Log the details; that costs next to nothing.",
    "thin.counters": "Record a GC log. On JDK 8, use -Xloggc:gc.log -XX:+PrintGCDetails instead.",
    "died.memory": "The heap and all else must fit the memory limit, so a larger heap would make this worse. Raise "
    "the limit, or track what lies outside the heap, for a few per cent of speed.",
    "leak.delays": "A larger heap only delays the end.",
    "heap.unknown": "Enlarge the heap. The log does not show its size; give --was with your flags for a figure.",
    "heap.unstated": "{text} The log does not state -Xmx, so keep yours if it is higher.",
    "long.survivors": "A young pause lasts as long as its survivors take to copy. See what built up much data at "
    "those times, such as a batch job or a cache reload.",
    "long.initial_mark.newer": "From JDK 7u60 on, the initial mark can also use all GC threads.",
    "long.spinning": "Little was copied, yet {threads:count} GC threads were busy. They spin while one of them waits "
    "for a CPU or follows a long chain of objects. On a shared machine, use fewer.",
    "fragmented.earlier": "Start cycles at {share:share}, before promotion fails: a sweep joins the gaps that "
    "garbage leaves.",
    "young.free.unknown": "G1 keeps the young generation at about {young:bytes}, though it has room for more. Remove "
    "any flags that hold it down; if you have none, enlarge the heap.",
    "goal.trade": "G1 keeps the young generation at {young:bytes} to meet its goal of {now:seconds}. If you can bear "
    "pauses of {goal:seconds}, they will come less often and cost less in all.",
}
