MESSAGES = {
    "layout": "G1 divides the heap into {count:count} regions of {region:k}. Eden may take {eden:count} of them for "
    "now, as many as G1 expects to collect within its pause goal. An object over {half:k} is humongous.",
    "layout_fixed": "G1 divides the heap into {count:count} regions of {region:k}. The flags fix young at "
    "{eden:count} of them, so the pause goal sizes nothing. An object over {half:k} is humongous.",
    "humongous": "{name} ({size:k}) is over half a region, so it is humongous: it skips eden and takes {count:count} "
    "whole {count:plural|region|regions} of its own.",
    "humongous_crosses": "With it, old and humongous regions would hold {old:k}, over the threshold of {threshold:k} "
    "({share:share} of the heap; InitiatingHeapOccupancyPercent). So a young pause comes first, to start a marking.",
    "already_marking": "It would start a marking, but one is still running.",
    "eden_full": "Eden has filled its {count:count} {count:plural|region|regions}.",
    "no_free_region": "Eden needs another region, and none is free.",
    "no_run": "The object needs {count:count} free {count:plural|region|regions} in a row. There are {free:count}, "
    "and the longest run is {run:count}.",
    "preventive": "Only {free:count} {free:plural|region is|regions are} free. G1 collects early, while there is "
    "still room for what should survive.",
    "young_in_vain": "The young pause left no room for {size}, so G1 falls back on a full collection.",
    "upgraded": "The young pause left no region free, so G1 follows it with a full collection.",
    "never_fits": "{size:k} is more than the whole heap ({heap:k}).",
    "no_room": "All {count:count} regions hold live data. G1 allocates only in a free one, so even {size} finds no "
    "room.",
    "eager_reclaim": "Nothing refers to {count:count} humongous {count:plural|array|arrays} of primitives, which a "
    "young pause can free without a marking (eager reclaim).",
    "evacuation_failed": "Evacuation failure (To-space exhausted): no free region was left for {size} of live "
    "objects. Their regions become old as they are, garbage and all.",
    "over_threshold": "Old and humongous regions hold {old:k}, over the threshold of {threshold:k} ({share:share} of "
    "the heap), so the next young pause starts a marking.",
    "marking_starts": "Concurrent marking starts, to find the garbage in old while the program runs.",
    "undone": "Old and humongous regions now hold {old:k}, within the threshold, so the marking is called off "
    "(Concurrent Undo Cycle).",
    "remark": "Concurrent marking has ended. This pause completes it, and clears weak references to garbage.",
    "cleanup": "This pause ends the marking cycle. Regions with nothing alive are free by now.",
    "candidates": "{count:count} old {count:plural|region is|regions are} worth evacuating. Mixed collections begin "
    "after one more young pause.",
    "no_candidates": "No old region has enough garbage for a mixed collection.",
    "prepare_mixed": "The next pause will be a mixed one.",
    "mixed": "With young, it evacuates the {count:count} old {count:plural|region|regions} with the most garbage: "
    "hence Garbage First. {left:count} more wait.",
    "aborted": "The marking that was under way is abandoned.",
    "eden_resized": "The next eden is {count:count} {count:plural|region|regions}, going by the pause goal and the "
    "free regions.",
    "grows": "Pauses take more of the time than GCTimeRatio allows, so the heap grows from {before:count} to "
    "{after:count} regions.",
    "resized": "The heap goes from {before:count} to {after:count} regions, to keep its free share between "
    "MinHeapFreeRatio and MaxHeapFreeRatio.",
    "note.timing": "Marking runs beside the program, so where its pauses fall, and whether a humongous object finds "
    "it still running, rests on timing. Real runs may differ from this one, and from each other.",
    "note.sizing": "G1 sizes eden and the heap by measured times, which are estimated here. A real run may have a few "
    "more or fewer young pauses.",
}
