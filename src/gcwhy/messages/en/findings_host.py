MESSAGES = {
    "times": "This pause had user={user:.2f}, sys={sys:.2f} and real={real:.2f}.",
    "paging": "In {count:count} {count:plural|pause|pauses}, {cost:seconds} in all, GC threads mostly waited, and ran "
    "more in the kernel than in the collector. That is how paging looks.",
    "kernel": "In {count:count} {count:plural|pause|pauses}, {cost:seconds} in all, GC threads were busy, but more in "
    "the kernel than collecting. Page faults or transparent huge pages do that.",
    "starved": "GC threads had a CPU for only {share:share} of the time that they paused the application, and waited "
    "for {lost:seconds}.",
    "blocked": "In {count:count} {count:plural|pause|pauses} GC threads sat idle for {lost:seconds}. The machine held "
    "them up, not the heap.",
    "blocked.slow": "A pause took {longest:seconds} for only {used:bytes} of heap. No collector is that slow: the "
    "machine held it up, most likely by swapping.",
    "alone": "{count:count} long {kind} {count:plural|pause|pauses} ran on one thread, and took {cost:seconds}.",
    "alone.cpus": "{count:count} long {kind} {count:plural|pause|pauses} ran on one thread, with at least "
    "{cpus:count} CPUs at hand, and took {cost:seconds}.",
    "alone.full": "full",
    "alone.young": "young",
    "alone.initial-mark": "initial-mark",
    "alone.remark": "remark",
    "reach": "Threads took up to {longest:seconds} to stop for a safepoint, {cost:seconds} in all. Pause times leave "
    "this out.",
    "stops": "{count:count} {count:plural|safepoint|safepoints} with no collection stopped the application for "
    "{cost:seconds}.",
    "stops.named": "The longest, {operation}, took {longest:seconds}.",
    "stops.one": "{text} Most of that was a single stop.",
}
