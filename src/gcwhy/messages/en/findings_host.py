MESSAGES = {
    "times": "A pause of {duration:seconds} had user={user:.2f} and sys={sys:.2f}.",
    "kernel": "In {count:count} {count:plural|pause|pauses}, {cost:seconds} in all, GC threads spent more time in "
    "the kernel than collecting.",
    "starved": "GC threads had a CPU for only {share:share} of the time that they paused the application, and waited "
    "for {lost:seconds}.",
    "blocked": "In {count:count} {count:plural|pause|pauses} GC threads sat idle for {lost:seconds}. The machine "
    "held them up, so heap flags will not help.",
    "blocked.slow": "A pause took {longest:seconds} for only {used:bytes} of heap. No collector is that slow: the "
    "machine held it up, most likely by swapping.",
    "reach": "Threads took up to {longest:seconds} to stop for a safepoint, {cost:seconds} in all. Pause times leave "
    "this out.",
    "stops": "{count:count} {count:plural|safepoint|safepoints} with no collection stopped the application for "
    "{cost:seconds}.",
    "stops.named": "The longest, {operation}, took {longest:seconds}.",
}
