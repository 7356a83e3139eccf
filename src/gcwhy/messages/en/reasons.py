MESSAGES = {
    "eden_full": "Eden was full: {used:k} of {eden:k}.",
    "eden_short": "Eden had {eden:k} - {used:k} = {free:k} left, so the new object was larger than that.",
    "startup_share": "Not all that eden holds at the first collection is the program's own: the JVM, and any agent or "
    "IDE launcher, allocates there before main starts.",
    "tenure_at_once": "MaxTenuringThreshold is 0, so whatever survives is promoted at once.",
    "overflow": "{survived:k} survived, but a survivor space holds {survivor:k}, so at least {excess:k} had to go to "
    "old whatever its age.",
    "overflow_whole": "The survivor space took only {kept:k} because objects are not split: one that does not fit "
    "there is copied straight to old.",
    "promoted_from_eden": "At most {aged:k} had survived a collection before, so at least {least:k} went from eden "
    "straight to old. That happens to an object that does not fit in the survivor space.",
    "promoted_all_new": "Nothing in young had survived a collection before, so the {least:k} went from eden straight "
    "to old. That happens to an object that does not fit in the survivor space.",
    "aged_out": "All the survivors would have fitted in the survivor space, so the promoted ones had reached the "
    "tenuring threshold, {threshold}.",
    "aged_out_unknown": "All the survivors would have fitted in the survivor space, so the promoted ones had reached "
    "the tenuring threshold.",
    "estimate": "The log does not print the promotion estimate. It is worked out here as HotSpot does it: the average "
    "of past promotions plus three deviations.",
    "archived": "The {size:k} that old held from the start came from the JDK's class data archive, which recent "
    "releases load straight into old.",
    "old_at_start": "Old held {size:k} before any collection. Recent JDKs may load about 1M there from their class "
    "data archive; anything else was allocated directly in old, as very large objects are.",
    "straight_to_old": "Old had grown from {before:k} to {after:k} with no collection, so {growth:k} was allocated "
    "directly in old.",
    "as_one_object": "If that was one object, which did not go to eden: {rule}",
    "old_as_overflow": "The full collection before had left eden occupied, so new objects went to old instead.",
    "old_rule_parallel": "Parallel does that for an object of at least half of eden that does not fit in what is left "
    "there. It also does while eden is full and cannot be emptied: after a full collection, or while native code "
    "holds GC up (GCLocker).",
    "old_rule": "That happens to an object that is larger than eden or reaches PretenureSizeThreshold. It also does "
    "while eden is full and cannot be emptied: after a full collection, or while native code holds GC up (GCLocker).",
    "promotion_failed": "Promotion failed: old had no room for a surviving object, so the young collection could not "
    "finish. Only a full collection can recover from that.",
    "promotion_failed_sizes": "Promotion failed: young held {young:k} and old {old:k} of {capacity:k}, and old ran "
    "out of room for the survivors. Only a full collection can recover from that.",
    "bigger_than_eden": "The young collection had emptied eden and the object still did not fit, so it is larger than "
    "eden's {eden:k}. Old had no room for it either.",
    "bigger_than_eden_unsized": "The young collection had emptied eden and the object still did not fit, so it is "
    "larger than eden. Old had no room for it either.",
    "scavenge_first": "This pause is only the first step of the full collection that follows: Parallel runs a young "
    "collection before each one (ScavengeBeforeFullGC).",
    "too_big_for_old": "So it was over half of eden ({half:k}). Parallel offers such an object to old first, but old "
    "({free:k} free) could not take it.",
    "under_half": "It was under half of eden ({half:k}): Parallel would have put a larger one directly in old, with "
    "no collection.",
    "under_half_or_old_full": "It was under half of eden ({half:k}), or else too large for old ({free:k} free). "
    "Otherwise Parallel would have put it directly in old, with no collection.",
    "after_promotion_failure": "The young collection just before failed to promote its survivors, so a full "
    "collection had to follow.",
    "precaution": "The young collection just before succeeded, but left old with less free space than the next one is "
    "expected to promote. This one is a precaution.",
    "young_skipped": "It ran instead of a young collection, which Parallel skips when old may not have room for what "
    "that would promote.",
    "no_young_first": "No young collection came first, so old had too little room: for what one would promote, or for "
    "a large object.",
    "young_refused": "The young collection did no work: Serial gives it up when old may not have room for the "
    "survivors.",
    "young_left_out": "It ran instead of a young collection.",
    "turned_full": "The pause began as a young collection and went on to collect the whole heap, so it counts as a "
    "full one.",
    "after_refusal": "The young collection just before was given up as unsafe, so this one ran in its place.",
    "tight": "The last full collection had to leave {left:k} in young. With old that full a young collection is not "
    "safe, so none was tried.",
    "pretenured": "No young collection came first, so the object reached PretenureSizeThreshold ({threshold:k}) and "
    "old had no room for it.",
    "no_young_first_serial": "No young collection came first. Either old might not have had room for its survivors, "
    "or the object was meant for old (PretenureSizeThreshold).",
    "unmet_or_grown": "Serial follows a young collection with a full one when it gave that up as unsafe, when that "
    "filled or grew old, or when the object still does not fit in eden. This log does not show which.",
    "stays_in_young": "{left:k} stayed in young, because old, at its size then, had no room for it.",
    "last_resort": "This is the last resort. The full collection before it did not make room, so this second one also "
    "clears every soft reference and compacts fully. The first does not: it keeps soft references that were used "
    "lately.",
    "attempts": "One allocation caused all of these, back to back: {kinds:list}.",
    "soft_freed": "It freed {freed} that the full collection just before had kept: objects held only by soft "
    "references, or garbage left in place to save moving.",
    "soft_little": "It freed only {freed}, so soft references held next to nothing.",
    "out_of_memory_sizes": "OutOfMemoryError follows. The object needs one space to itself, and is larger than both "
    "eden's free {eden:k} and old's free {capacity:k} - {live:k} = {free:k}.",
    "out_of_memory": "OutOfMemoryError follows: with {live} of {capacity} still in use, there was no room for the "
    "object.",
    "error_follows": "The log reports OutOfMemoryError after this pause ({detail}).",
    "outcome_unseen": "If the object fits now, the program goes on. If not, it gets OutOfMemoryError, which a GC log "
    "alone does not show.",
    "heap_was": "The heap held {used} of {capacity} ({share:share}) when the pause began.",
    "mostly_live": "Most of the space is still in use afterwards, so the heap is too small for the live data, or that "
    "data is leaking.",
    "mostly_garbage": "Much of the space is free afterwards, so the live data fits. Garbage was not collected in "
    "time, or one request was very large.",
    "g1_humongous": "Regions are {region:bytes} here, so the object was over {half:bytes}.",
    "g1_eden": "G1 had allowed eden {eden}, a size that it picks to meet its pause goal, and all of it was taken.",
    "g1_starts_marking": "The pause also starts concurrent marking, which finds the garbage in old.",
    "g1_occupancy": "Old and humongous objects took {old}, {share:share} of the heap.",
    "g1_threshold": "G1 starts marking when old, with any humongous request, passes InitiatingHeapOccupancyPercent of "
    "the heap (45% by default).",
    "g1_threshold_set": "G1 starts marking when old, with any humongous request, passes "
    "InitiatingHeapOccupancyPercent of the heap, here {percent}%.",
    "g1_threshold_adaptive": "G1 starts marking when old, with any humongous request, passes a threshold. By default "
    "that begins at 45% of the heap and then adapts.",
    "g1_threshold_initial": "G1 starts marking when old, with any humongous request, passes a threshold. That began "
    "at {percent}% of the heap and then adapts.",
    "g1_prepare_mixed": "Marking has ended and found old regions worth collecting. Mixed pauses come next.",
    "g1_mixed": "It also empties some of the old regions in which the last marking found the most garbage. That is "
    "how G1 collects old without a full collection.",
    "g1_pinned": "Native code held objects in place, so their regions could not be emptied. Memory was not short.",
    "g1_evacuation_failed": "G1 ran out of free regions to copy live objects into. Those stayed where they were and "
    "their regions became old. That is slow, and a full collection may follow.",
    "g1_full": "G1 is built to avoid this: it falls back on a full collection only when its ordinary pauses cannot "
    "free a place for the object.",
    "g1_full_after_failures": "Evacuation failed in {failures} of the {pauses} {pauses:plural|pause|pauses} before it.",
    "g1_full_during_marking": "A concurrent cycle was still under way: it had not led to free space in time.",
    "g1_no_run_of_regions": "{free} was free, but a humongous object needs its regions side by side, and no run of "
    "them was long enough.",
    "cms_remark": "It has to scan all of young, which held {young:k}: the fuller young is, the longer it takes.",
    "cms_occupancy": "Old held {old:k} of {capacity:k} ({share:share}).",
    "cms_threshold": "That reaches CMSInitiatingOccupancyFraction, {percent}%.",
    "cms_triggers": "CMS starts a cycle when old passes its threshold or is predicted to fill, when class metadata "
    "needs one, or on request. The log does not say which it was.",
    "cms_fragmented": "Old had {free:k} free, more than all of young, so that space was in pieces too small to use. "
    "CMS's cycles never compact.",
    "cms_mode_failure": "Concurrent mode failure: the old generation could not take more while CMS's cycle was still "
    "running. The cycle was dropped, and one thread collected the whole heap with the application stopped.",
    "cms_interrupted": "A CMS cycle was running, and was dropped for this collection.",
    "cms_turned_full": "Old might not have had room for the survivors of a young collection, or had none for the "
    "object, so one thread collected the whole heap.",
    "brief_pause": "This collector's routine pauses do little. The real work is done while the application runs.",
    "part_of_cycle": "It belongs to this cycle: {cycle}.",
    "failed_request": "A request for {size:bytes} had just failed.",
    "degenerated": "The application used up the free memory before the concurrent cycle could end, so the rest of the "
    "cycle ran in this pause.",
    "degenerated_outside": "Memory ran out while no cycle was running, so a whole cycle ran in this pause.",
    "full_after_degenerated": "The degenerated pause before it had freed too little, so the whole heap was compacted.",
    "cycle": "The application runs during a cycle, apart from a few brief pauses. The cycle's length is not a pause.",
    "cycle_g1": "G1 marks the live objects in old while the application runs. That frees only wholly dead regions; "
    "the mixed pauses afterwards free the rest.",
    "cycle_cms": "CMS marks and sweeps old while the application runs. Only the initial mark and the remark stop it.",
    "cycle_aborted": "The cycle was dropped before its end.",
    "stalls": "Threads had to wait for memory {count:count} {count:plural|time|times} during it, for up to "
    "{longest:seconds}. These stalls are not pauses, but a request on such a thread waits all the same.",
    "pauses_unprinted": "This log does not print single pauses. -Xlog:gc* does.",
    "exit_survivor": "The from-space's {size:k} is what the last young collection kept there.",
    "exit_eden": "The last collection emptied eden, so its {size:k} was all allocated since.",
    "exit_collected": "The from-space holds {size:k}, so a collection has run, though its record is not here.",
    "exit_no_collection": "No collection is logged here, yet eden holds {size:k}. Even an empty program uses some: "
    "the JVM allocates before main starts, and each thread's allocation buffer counts whole, the exit thread's too.",
    "exit_no_collection_heap": "No collection is logged, and {size:k} is in use. Even an empty program uses some: the "
    "JVM allocates before main starts, and each thread's allocation buffer counts whole.",
    "exit_startup": "On a plain launch JDK {jdk} allocates about {size:k} before main. An IDE or an agent adds to "
    "that.",
    "waited": "The pause lasted much longer than the CPU time that it used, so the JVM was mostly waiting: for a CPU "
    "(a container limit or a busy host), for swap, or for the log's disk.",
    "kernel": "More CPU time went to the kernel than to the collector, which points to page faults, swapping or "
    "transparent huge pages.",
    "full_is_slower": "It took {ratio:.1f} times as long as this log's typical young pause ({usual:seconds}).",
    "last_resort_single": "This is the last resort: a full collection that clears every soft reference and compacts "
    "fully.",
    "no_fixed_ratio": "A full collection is slower than a young one by no fixed ratio. It traces and moves all live "
    "data; a young one, only what survives in young.",
    "exit_old_unseen": "If no collection ran before this printout, old's {size:k} was allocated there directly, not "
    "promoted.",
    "error_alone": "The error does not say why. Give gcwhy the GC log of that run: it tells a leak from a heap that "
    "is too small.",
    "stall_alone": "A thread needed memory and none was free, so it waited for ZGC to free some. That is no pause, "
    "but a request on that thread waits all the same.",
    "straight_to_old_if_whole": "Old had grown from {before:k} to {after:k} since the record before. Unless records "
    "are missing here, {growth:k} was allocated directly in old.",
    "after_omission": "Part of the log just before this is missing or was not understood, so what led up to it is "
    "unknown.",
}
