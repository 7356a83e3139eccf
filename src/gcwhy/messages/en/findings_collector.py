MESSAGES = {
    "humongous.drives": "Objects of {half:bytes} or more set off {count:count} of {all:count} collections. G1 gives "
    "each its own old regions.",
    "humongous.crowds": "Objects of {half:bytes} or more crowded the heap in {count:count} full or failed "
    "{count:plural|collection|collections}.",
    "humongous.held": "They held up to {size:bytes}, {share:share} of the heap.",
    "evacuation": "In {count:count} {count:plural|pause|pauses} G1 had no free region to copy survivors into; "
    "{full:count} led to a full collection.",
    "evacuation.worst": "The longest took {longest:seconds}, and began with {used:bytes} of {heap:bytes} in use.",
    "cms": "The old generation filled before CMS could finish {count:count} {count:plural|cycle|cycles}. Collecting "
    "it on one thread, with the application stopped, took {cost:seconds}.",
    "cms.starts": "Cycles typically start with the old generation {share:share} full.",
    "promotion_failed": "The old generation could not take the survivors of {count:count} young "
    "{count:plural|collection|collections}, which cost {cost:seconds}.",
    "promotion_failed.fragmented": "Promotion failed in {count:count} {count:plural|pause|pauses} and cost "
    "{cost:seconds}, with {free:bytes} free: the old generation is fragmented.",
    "early": "{share:share} of all that is allocated reaches the old generation, only to die there.",
    "early.threshold": "MaxTenuringThreshold is {most:count}, so objects get no time to die young.",
    "early.overflow": "Survivors overflowed their space, typically at {size:bytes}, in {count:count} of {all:count} "
    "young pauses.",
    "early.died": "{total:bytes} were promoted, yet the live set is only {live:bytes}.",
    "stall": "ZGC fell behind, so threads waited for memory in {count:count} {count:plural|stall|stalls}, "
    "{cost:seconds} in all. Pause times do not show this.",
    "stall.longest": "Thread {thread} waited {longest:seconds}.",
    "stall.failed": "The heap ran out before Shenandoah could finish {count:count} {count:plural|cycle|cycles}, so "
    "the application had to stop.",
    "stall.paced": "Shenandoah slows the threads that allocate, because it cannot keep up with them.",
    "stall.pacing": "Pacing held threads back for {cost:seconds} in all.",
    "degenerated": "{count:count} concurrent {count:plural|cycle was|cycles were} finished with the application "
    "stopped, for {cost:seconds}.",
    "cycles": "{count:count} concurrent cycles ran for {share:share} of the time and freed little: the {live:bytes} "
    "of live data are enough to start the next.",
    "cycles.every": "One starts every {period:seconds}, with the old generation at {used:bytes} ({share:share}).",
    "locker": "Native code held off {count:count} of {all:count} young collections. Threads that allocate wait "
    "meanwhile.",
    "locker.retries": "{count:count} {count:plural|allocation|allocations} gave up waiting for native code to allow "
    "a collection. That throws OutOfMemoryError with room to spare.",
    "locker.request": "The first asked for {size:bytes}.",
    "phase": "{phase} takes {share:share} of {count:count} long {count:plural|pause|pauses}.",
    "phase.worst": "It took {spent:seconds} of a {duration:seconds} pause.",
    "phase.references": "Reference processing",
    "phase.remembered": "Work on remembered sets",
    "phase.roots": "Scanning roots",
    "phase.unloading": "Unloading classes and strings",
    "phase.rescan": "Rescanning in the remark pause",
    "long": "{count:count} {count:plural|pause|pauses} lasted over {least:seconds}, up to {longest:seconds}.",
    "overhead": "Young pauses come every {period:seconds} and take {share:share} of the time.",
    "overhead.rate": "{rate:bytes} a second go into a young generation of about {young:bytes}; a typical pause takes "
    "{usual:seconds}.",
}
