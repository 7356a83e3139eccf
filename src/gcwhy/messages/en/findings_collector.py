MESSAGES = {
    "humongous.drives": "Objects of {half:bytes} or more set off {count:count} of {all:count} collections. G1 gives "
    "each its own old regions.",
    "humongous.crowds": "Objects of {half:bytes} or more crowded the heap in {count:count} full or failed "
    "{count:plural|collection|collections}.",
    "humongous.held": "They held up to {size:bytes}, {share:share} of the heap.",
    "humongous.regions": "Use larger regions than {region:bytes}, so that objects up to {half:bytes} die young like "
    "any other.",
    "humongous.code": "Reuse or split the large arrays. Flight Recorder's allocations outside TLABs show where they "
    "are made.",
    "evacuation": "In {count:count} {count:plural|pause|pauses} G1 had no free region to copy survivors into; "
    "{full:count} led to a full collection.",
    "evacuation.worst": "The longest took {longest:seconds}, and began with {used:bytes} of {heap:bytes} in use.",
    "evacuation.young": "A young generation of {young:bytes} leaves no room for its survivors. If flags fix its "
    "size, let G1 choose.",
    "evacuation.reserve": "Keep more regions in reserve for sudden survivors.",
    "cms": "The old generation filled before CMS could finish {count:count} {count:plural|cycle|cycles}. Collecting "
    "it on one thread, with the application stopped, took {cost:seconds}.",
    "cms.starts": "Cycles typically start with the old generation {share:share} full.",
    "cms.earlier": "Start cycles earlier, when the old generation is {share:share} full.",
    "promotion_failed": "The old generation could not take the survivors of {count:count} young "
    "{count:plural|collection|collections}, which cost {cost:seconds}.",
    "promotion_failed.fragmented": "Promotion failed in {count:count} {count:plural|pause|pauses} and cost "
    "{cost:seconds}, with {free:bytes} free: the old generation is fragmented.",
    "early": "{share:share} of all that is allocated reaches the old generation, only to die there.",
    "early.threshold": "MaxTenuringThreshold is {most:count}, so objects get no time to die young.",
    "early.overflow": "Survivors overflowed their space, typically at {size:bytes}, in {count:count} of {all:count} "
    "young pauses.",
    "early.died": "{total:bytes} were promoted, yet the live set is only {live:bytes}.",
    "early.age": "Let objects survive a few young collections before they are promoted.",
    "early.young": "Enlarge the young generation from about {young:bytes} to {wanted:bytes}, with room for its "
    "survivors.",
    "stall": "ZGC fell behind, so threads waited for memory in {count:count} {count:plural|stall|stalls}, "
    "{cost:seconds} in all. Pause times do not show this.",
    "stall.longest": "Thread {thread} waited {longest:seconds}.",
    "stall.failed": "The heap ran out before Shenandoah could finish {count:count} {count:plural|cycle|cycles}, so "
    "the application had to stop.",
    "stall.paced": "Shenandoah slows the threads that allocate, because it cannot keep up with them.",
    "stall.pacing": "Pacing held threads back for {cost:seconds} in all.",
    "stall.generational": "Use generational ZGC, which frees young objects far more cheaply.",
    "stall.allocate_less": "Or allocate less than the present {rate:bytes} a second.",
    "degenerated": "{count:count} concurrent {count:plural|cycle was|cycles were} finished with the application "
    "stopped, for {cost:seconds}.",
    "cycles": "{count:count} concurrent cycles ran for {share:share} of the time and freed little: the {live:bytes} "
    "of live data are enough to start the next.",
    "cycles.every": "One starts every {period:seconds}, with the old generation at {used:bytes} ({share:share}).",
    "cycles.later": "Start cycles above the live set, at {share:share}.",
    "locker": "Native code held off {count:count} of {all:count} young collections. Threads that allocate wait "
    "meanwhile.",
    "locker.retries": "{count:count} {count:plural|allocation|allocations} gave up waiting for native code to allow "
    "a collection. That throws OutOfMemoryError with room to spare.",
    "locker.request": "The first asked for {size:bytes}.",
    "locker.retry_more": "Let allocations retry more often.",
    "locker.g1": "From JDK 22, G1 pins regions and no longer waits. Until then, look at compression and other JNI "
    "code.",
    "locker.code": "Look at compression and other JNI code that holds arrays for long.",
    "phase": "{phase} takes {share:share} of {count:count} long {count:plural|pause|pauses}.",
    "phase.worst": "It took {spent:seconds} of a {duration:seconds} pause.",
    "phase.references": "Reference processing",
    "phase.references.flag": "Process references on all GC threads.",
    "phase.references.fix": "Make fewer finalizable objects and weak or soft references; unclosed sockets and "
    "streams are a common source.",
    "phase.remembered": "Work on remembered sets",
    "phase.remembered.fix": "Old objects are changed to point at new ones very often, as in a large cache. Larger G1 "
    "regions make that cheaper.",
    "phase.roots": "Scanning roots",
    "phase.roots.fix": "Look for very many threads, classes, compiled methods or interned strings.",
    "phase.unloading": "Unloading classes and strings",
    "phase.unloading.fix": "Look for code that generates classes or interns strings without end.",
    "phase.rescan": "Rescanning in the remark pause",
    "phase.rescan.flag": "Empty the young generation first, so that the remark has less to scan.",
    "phase.rescan.fix": "A smaller young generation also shortens it.",
    "long": "{count:count} {count:plural|pause|pauses} lasted over {least:seconds}, up to {longest:seconds}.",
    "long.initial_mark": "Run the initial mark on all GC threads, and just after a young collection.",
    "long.g1": "Let G1 size the young generation, and check that MaxGCPauseMillis is the pause that you can bear.",
    "long.one_thread": "The pause kept only one CPU busy. Check ParallelGCThreads and the CPU limit, and look for "
    "very long linked lists.",
    "overhead": "Young pauses come every {period:seconds} and take {share:share} of the time.",
    "overhead.rate": "{rate:bytes} a second go into a young generation of about {young:bytes}; a typical pause takes "
    "{usual:seconds}.",
    "overhead.young": "Enlarge the young generation from about {young:bytes}, so that it is collected less often.",
    "overhead.g1": "G1 keeps the young generation small. Remove any flag that limits it, or a pause goal that is too "
    "tight.",
    "overhead.profile": "Or allocate less: an allocation profile shows where.",
}
