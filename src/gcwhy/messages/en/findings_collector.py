MESSAGES = {
    "humongous.drives": "Objects of {half:bytes} or more set off {count:count} of {all:count} collections. G1 gives "
    "each its own old regions.",
    "humongous.crowds": "Objects of {half:bytes} or more crowded the heap in {count:count} full or failed "
    "{count:plural|collection|collections}.",
    "humongous.held": "They held up to {size:bytes}, {share:share} of the heap.",
    "evacuation": "In {count:count} {count:plural|pause|pauses} G1 had no free region to copy survivors into.",
    "evacuation.worst": "It began with {used:bytes} of {heap:bytes} in use.",
    "cms": "The old generation filled before CMS could finish {count:count} {count:plural|cycle|cycles}. Collecting "
    "it on one thread, with the application stopped, took {cost:seconds}.",
    "cms.starts": "Cycles typically start with the old generation {share:share} full.",
    "promotion_failed": "The old generation could not take the survivors of {count:count} young "
    "{count:plural|collection|collections}. With the full collections that followed, that cost {cost:seconds}.",
    "promotion_failed.fragmented": "Promotion failed in {count:count} {count:plural|pause|pauses} and cost "
    "{cost:seconds}, with {free:bytes} free: the old generation is fragmented.",
    "early": "{share:share} of all that is allocated reaches the old generation, only to die there.",
    "early.threshold": "MaxTenuringThreshold is {most:count}, so objects get no time to die young.",
    "early.overflow": "Survivors overflowed their space in {share:share} of the young pauses after start-up.",
    "early.died": "{total:bytes} were promoted, yet the live set is only {live:bytes}.",
    "preventive": "G1 began {count:count} of {all:count} young collections early, for fear of running out of regions. "
    "They left the heap {share:share} full.",
    "goal": "{count:count} of {all:count} young and mixed pauses missed G1's goal of {goal:seconds}, typically taking "
    "{usual:seconds}.",
    "goal.default": "{count:count} of {all:count} young and mixed pauses missed G1's default goal of {goal:seconds}, "
    "typically taking {usual:seconds}. The log does not say whether another was set.",
    "growth": "Young pauses climb from {first:seconds} to {last:seconds} with no more to copy. Something that each "
    "must scan is growing, such as the string table or the loaded classes.",
    "growth.phase": "{phase} is the part that grows.",
    "stall": "ZGC fell behind, so threads waited for memory in {count:count} {count:plural|stall|stalls}, "
    "{cost:seconds} in all. Pause times do not show this.",
    "stall.longest": "Thread {thread} waited {longest:seconds}.",
    "stall.failed": "The heap ran out before Shenandoah could finish {count:count} {count:plural|cycle|cycles}, so "
    "the application had to stop.",
    "stall.paced": "Shenandoah cannot keep up with the threads that allocate, and held them back for {cost:seconds} "
    "in all. Pause times do not show this.",
    "stall.pacing": "In one cycle, pacing held threads back for {longest:seconds}.",
    "degenerated": "{count:count} concurrent {count:plural|cycle was|cycles were} finished with the application "
    "stopped, for {cost:seconds}.",
    "cycles": "{count:count} concurrent cycles ran one after another and freed little: the {used:bytes} that stay, "
    "{share:share} of the old generation, are enough to start the next.",
    "cycles.empty": "{count:count} concurrent cycles ran one after another with the old generation only {share:share} "
    "full, and freed little. The log does not say what starts them.",
    "cycles.every": "One starts every {period:seconds}, and runs for {length:seconds}.",
    "incremental": "CMS runs in its incremental mode, which was made for one or two CPUs. It draws cycles out, and "
    "starts them whether or not they are needed.",
    "locker": "Native code held off {count:count} of {all:count} young collections. Threads that allocate wait "
    "meanwhile.",
    "locker.retries": "{count:count} {count:plural|allocation|allocations} gave up waiting for native code to allow a "
    "collection. That throws OutOfMemoryError with room to spare.",
    "locker.request": "The first asked for {size:bytes}.",
    "phase": "{phase} takes {share:share} of {count:count} long {count:plural|pause|pauses}.",
    "phase.worst": "It took {share:share} of this pause of {longest:seconds}.",
    "phase.references": "Reference processing",
    "phase.remembered": "Work on remembered sets",
    "phase.roots": "Scanning roots",
    "phase.unloading": "Unloading classes and strings",
    "phase.rescan": "Rescanning in the remark pause",
    "long": "{count:count} {count:plural|pause|pauses} lasted over {least:seconds}, up to {longest:seconds}.",
    "long.others": "Of the {all:count} pauses over {least:seconds}, {count:count} {count:plural|is|are} neither full "
    "nor explained by another finding, and lasted up to {longest:seconds}.",
    "overhead": "Young pauses come every {period:seconds} and take {share:share} of the time.",
    "overhead.part": "For {span:seconds} of the log, young pauses come every {period:seconds} and take {share:share} "
    "of the time.",
    "overhead.size": "The young generation holds about {young:bytes}; a typical pause takes {usual:seconds}.",
    "evacuation.full": "In {count:count} {count:plural|pause|pauses} G1 had no free region to copy survivors into; "
    "{full:count} led to a full collection.",
    "long.one": "One pause lasted {longest:seconds}.",
}
