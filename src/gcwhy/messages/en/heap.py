MESSAGES = {
    "then": "{first} {second}",
    "origin.startup": "start-up objects",
    "origin.archive": "archived objects",
    "origin.exit": "exit thread",
    "origin.printing": "print buffers",
    "origin.literals": "string literals",
    "origin.lambda": "lambda support",
    "origin.concatenation": "concatenation support",
    "origin.format": "format support",
    "origin.unused_eden": "unfilled buffers",
    "origin.unused_from": "unfilled PLABs",
    "origin.unused_to": "unfilled PLABs",
    "origin.unused_survivor": "unfilled region ends",
    "origin.unused_old": "dead space",
    "origin.unused_humongous": "unfilled region ends",
    "step.start": "Before main",
    "step.exit": "Exit after {count:count} {count:plural|collection|collections}",
    "step.allocate": "Allocate {count:count} {count:plural|object|objects}, {size}",
    "step.output": "Print",
    "step.young": "Young collection ({cause}): heap {before:k} -> {after:k}",
    "step.mixed": "Mixed collection ({cause}): heap {before:k} -> {after:k}",
    "step.full": "Full collection ({cause}): heap {before:k} -> {after:k}",
    "step.initial-mark": "Initial mark: heap {before:k}",
    "step.remark": "Remark: heap {before:k} -> {after:k}",
    "step.cleanup": "Cleanup: heap {before:k} -> {after:k}",
    "step.out_of_memory": "OutOfMemoryError: {detail}",
    "step.explicit_disabled": "System.gc() does nothing under -XX:+DisableExplicitGC",
    "step.fold": "{steps:count} more {steps:plural|step|steps}, with {collections:count} "
    "{collections:plural|collection|collections}",
    "start.rounded": "The heap's size rounds up from {asked:k} to {heap:k}.",
    "start.layout": "Young is {young:k}, but new objects can use only eden's {eden:k}; the rest is two survivor "
    "spaces of {survivor:k}. Logs count eden and one survivor: {printed:k}. Old is {old:k}.",
    "start.used": "Eden already shows {used:k} used: {objects:k} of start-up objects, {live:k} of them alive, and "
    "{tails:k} unfilled in threads' allocation buffers (TLABs).",
    "start.archived": "Old starts with {size:k} of objects from the class data archive.",
    "exit.thread": "At exit the launcher attaches one more thread, whose TLAB adds {size:k} to eden.",
    "exit.full": "The heap has no room for the thread that the launcher attaches at exit.",
    "exit.metaspace": "Classes take about {used:k} of Metaspace: native memory, apart from the heap and from direct "
    'buffers. Its "reserved" figure in a log is only address space.',
    "explicit": "System.gc() is called.",
    "eden_full": "Eden ({eden:k}) is full, so the next {name} does not fit.",
    "eden_short": "Eden has {free} left, and {name} needs {size}.",
    "old_short": "Old has only {free} free.",
    "old_expands": "Old grows from {before:k} to {after:k} to take the object.",
    "tight": "The last full collection left the heap tight, so any space with room is used.",
    "tight_skips_young": "While the heap is tight, no young collection is tried.",
    "death_march": "The last full collection could not empty eden, so small objects try old before another one.",
    "to_space_occupied": "The to-space still holds objects, so no young collection can run.",
    "refused": "The pause is logged, but nothing is collected.",
    "scavenge_first": "Parallel runs a young collection before each full one (ScavengeBeforeFullGC).",
    "overflow": "What does not fit in the survivor space goes to old whatever its age. This is premature promotion; "
    "books also call it the promotion guarantee at work.",
    "promotion_failed": "Promotion failed: {size} of live objects fit neither in the survivor space nor in old. They "
    "stay where they are, and nothing is freed.",
    "last_resort": "There is still no room for {size}. The last resort is one more full collection, which clears all "
    "soft references and compacts fully.",
    "young_sum": "Of the {young:k} used in young, {survived:k} stays in the survivor space, {promoted:k} went to old "
    "and {freed:k} was freed.",
    "copy_tails": "Copying left {size:k} unfilled, so that much less is freed than the rows show.",
    "young_grew": "Of the {young:k} used in young, {survived:k} stays in the survivor space and {promoted:k} went to "
    "old. That is {more:k} more than before, because space left unfilled in copying counts as used.",
    "full_work": "All {live:k} of live data is traced and compacted, not only the young part. That, and no fixed "
    "ratio, makes a full collection slower.",
    "full_live": "{live:k} is alive.",
    "left_in_young": "{size} of live objects did not fit in old and stay in young.",
    "dead_space": "{size:k} of garbage low in old is left in place, to move less, and still counts as used.",
    "alive_in_root": "{name} is alive: a GC root holds it ({root}).",
    "alive_through": "{name} is alive: it is reachable from a GC root ({root}) through {path}.",
    "nepotism": "No GC root reaches {name}, but garbage in old refers to it, and a young collection takes all of old "
    "to be alive.",
    "unreachable": "Reachability analysis finds no path to {name} from a GC root (a running method's variable or a "
    "static field), so it is garbage.",
    "cycle": "{names:list}: these objects refer to each other, but no GC root reaches the cycle, so it is garbage. "
    "HotSpot uses reachability analysis, not reference counting.",
    "self_cycle": "{names:list} refers to itself, but no GC root reaches it, so it is garbage. HotSpot uses "
    "reachability analysis, not reference counting.",
    "kept_soft": "{count:count} softly referenced {count:plural|object is|objects are} kept: only the last resort "
    "clears soft references that were used recently.",
    "finalizable": "{count:count} unreachable {count:plural|object is|objects are} kept until finalize() has run.",
    "young_adapts": "Adaptive sizing makes eden {eden:k} and the next survivor space {survivor:k}.",
    "old_adapts": "Adaptive sizing takes old from {before:k} to {after:k}.",
    "never_fits": "{size:k} is more than eden ({eden:k}) and more than old ({old:k}), so it would not fit even in an "
    "empty heap.",
    "no_room": "Eden has {eden_free} free. {live:k} of old's {old:k} is alive, which leaves {free}. Neither can take "
    "{size}.",
    "too_long": "No heap allows an array of {length:count} elements.",
    "overhead_limit": "Five full collections in a row took over 98% of the time and left under 2% of the heap free.",
    "metaspace_grew": "Classes now take {used:k} of Metaspace, past the mark of {limit:k} at which the JVM looks for "
    "some to unload. -XX:MetaspaceSize sets the first mark.",
    "metaspace_full": "The next class does not fit in Metaspace, which MaxMetaspaceSize limits to {limit:k}.",
    "class_space_full": "The next class does not fit in the compressed class space, the part of Metaspace that holds "
    "the classes themselves. It has {limit:k}, by CompressedClassSpaceSize or as its share of MaxMetaspaceSize.",
    "metaspace_last": "No class was unloaded. The last resort is one more full collection, which clears all soft "
    "references.",
    "close": "This rests on {margin}, less than the JVM's own objects vary by, so a real run may go the other way.",
    "close_threshold": "The survivors total {total:count} bytes against a target of {desired:count}.",
    "note.close": "At least one decision rests on a few bytes; its step says which.",
    "note.adaptive": "Parallel resized its spaces by estimated times. Real runs differ from this one, and from each "
    "other.",
    "note.books_use_serial": "Parallel put a large object straight in old, where Serial would have collected eden. If "
    "your book shows a collection there, add -XX:+UseSerialGC.",
    "limit.collections": "The simulation stops after {limit:count} collections.",
    "limit.prints": "The simulation stops after printing {limit:count} times.",
    "limit.output": "The simulation stops after {limit:count} characters of output.",
}
