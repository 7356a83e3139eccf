MESSAGES = {
    "then": "{first} {second}",
    "origin.startup": "start-up objects",
    "origin.archive": "archived objects",
    "origin.exit": "exit thread",
    "origin.printing": "print buffers",
    "origin.lambda": "lambda support",
    "origin.concatenation": "concatenation support",
    "origin.format": "format support",
    "origin.unused_eden": "unfilled TLABs",
    "origin.unused_from": "unfilled PLABs",
    "origin.unused_to": "unfilled PLABs",
    "origin.unused_old": "dead space",
    "step.allocate": "Allocate {count:count} {count:plural|object|objects}, {size}",
    "step.output": "Print",
    "step.young": "Young collection ({cause}): heap {before:k} -> {after:k}",
    "step.full": "Full collection ({cause}): heap {before:k} -> {after:k}",
    "step.out_of_memory": "OutOfMemoryError: {detail}",
    "step.explicit_disabled": "System.gc() does nothing under -XX:+DisableExplicitGC",
    "step.fold": "{steps:count} more steps, with {collections:count} {collections:plural|collection|collections}",
    "explicit": "The program calls System.gc().",
    "eden_short": "Eden has {free:k} left, and {name} needs {size}.",
    "old_short": "Old has only {free:k} free.",
    "old_expands": "Old grows from {before:k} to {after:k} to take the object.",
    "tight": "The last full collection left the heap tight, so any space with room is used, and no young collection "
    "is tried.",
    "death_march": "The last full collection could not empty eden, so small objects try old before another one.",
    "to_space_occupied": "The to-space still holds objects, so no young collection can run.",
    "refused": "The pause is logged, but nothing is collected.",
    "scavenge_first": "Parallel runs a young collection before each full one (ScavengeBeforeFullGC).",
    "promotion_failed": "Promotion failed: {size:k} of live objects fit neither in the survivor space nor in old. They "
    "stay where they are, and nothing is freed.",
    "after_failure": "Only a full collection can tidy up after a promotion failure.",
    "last_resort": "There is still no room for {size}. The last resort is one more full collection, which clears "
    "all soft references and compacts fully.",
    "young_sum": "Of the {young:k} used in young (garbage and unfilled TLABs included), {survived:k} stays in the "
    "survivor space, {promoted:k} went to old and {freed:k} was freed.",
    "young_grew": "Of the {young:k} used in young, {survived:k} stays in the survivor space and {promoted:k} went to "
    "old. That is {more:k} more than before, because the unfilled ends of copy buffers (PLABs) count as used.",
    "full_work": "All {live:k} of live data is traced and compacted, not only the young part. That, and no fixed "
    "ratio, makes a full collection slower.",
    "full_live": "{live:k} is alive.",
    "left_in_young": "{size:k} of live objects did not fit in old and stay in young.",
    "dead_space": "{size:k} of garbage low in old is left in place, to move less, and still counts as used.",
    "kept_soft": "{count:count} softly referenced {count:plural|object is|objects are} kept: only the last resort "
    "clears soft references that were used recently.",
    "finalizable": "{count:count} unreachable {count:plural|object is|objects are} kept until finalize() has run.",
    "young_adapts": "Adaptive sizing makes eden {eden:k} and the next survivor space {survivor:k}.",
    "old_adapts": "Adaptive sizing takes old from {before:k} to {after:k}.",
    "never_fits": "{size:k} is more than eden ({eden:k}) and more than old ({old:k}), so it would not fit even in an "
    "empty heap.",
    "no_room": "Eden has {eden_free:k} free. {live:k} of old's {old:k} is alive, which leaves {free:k}. Neither can "
    "take {size}.",
    "too_long": "No heap allows an array of {length:count} elements.",
    "overhead_limit": "Five full collections in a row took over 98% of the time and left under 2% of the heap free.",
    "limit.collections": "The simulation stops after {limit:count} collections.",
    "limit.output": "The simulation stops after {limit:count} characters of output.",
}
