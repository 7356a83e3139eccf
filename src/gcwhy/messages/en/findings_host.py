MESSAGES = {
    "times": "A pause of {duration:seconds} had user={user:.2f} and sys={sys:.2f}.",
    "kernel": "In {count:count} {count:plural|pause|pauses}, {cost:seconds} in all, GC threads spent more time in "
    "the kernel than collecting.",
    "kernel.swap": "Check the host for swapping (vmstat) and for compaction of transparent huge pages. The heap must "
    "fit in memory.",
    "kernel.touch": "Map the heap's pages at start-up instead of during pauses, with -Xms equal to -Xmx.",
    "starved": "GC threads had a CPU for only {share:share} of the time that they paused the application, and waited "
    "for {lost:seconds}.",
    "starved.cpu": "Raise the container's CPU limit, or move other work off the machine. Heap flags will not help.",
    "starved.threads": "{workers:count} GC threads share {cores:.1f} CPUs; fewer wait less for each other.",
    "blocked": "In {count:count} {count:plural|pause|pauses} GC threads sat idle for {lost:seconds}. The machine "
    "held them up, so heap flags will not help.",
    "blocked.host": "See what the host did at that time: swapping, heavy disk writes, CPU throttling or a paused "
    "virtual machine.",
    "blocked.disk": "Keep pauses from waiting for the disk, and put the log on a quiet one. This hides the JVM from "
    "jps and jstat.",
    "blocked.slow": "A pause took {longest:seconds} for only {used:bytes} of heap. No collector is that slow: the "
    "machine held it up, most likely by swapping.",
    "reach": "Threads took up to {longest:seconds} to stop for a safepoint, {cost:seconds} in all. Pause times leave "
    "this out.",
    "reach.name": "Have the JVM name the threads that are late.",
    "reach.loops": "Let long counted loops stop for safepoints.",
    "stops": "{count:count} {count:plural|safepoint|safepoints} with no collection stopped the application for "
    "{cost:seconds}.",
    "stops.named": "The longest, {operation}, took {longest:seconds}.",
    "stops.log": "Log which operations they are.",
    "stops.bias": "Most of that time revokes biased locks. Turn them off, as JDK 15 does.",
    "stops.tool": "Most of that time is {operation}. Find the monitor or profiler that asks for it.",
    "stops.other": "Most of that time is {operation}. Heap flags will not help.",
}
