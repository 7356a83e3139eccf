MESSAGES = {
    "rate.none": "steadily",
    "rate.second": "by {size:bytes} a second",
    "rate.minute": "by {size:bytes} a minute",
    "rate.hour": "by {size:bytes} an hour",
    "rate.day": "by {size:bytes} a day",
    "floor": "Collecting the old generation still left {size:bytes}.",
    "left": "The last collection left {size:bytes}.",
    "leak.filled": "The live set grew {rate}, from {first:bytes} to {last:bytes}, until it filled the heap.",
    "leak.relieved": "{text} Later it fell to {live:bytes}: a large job ended, or an OutOfMemoryError killed the "
    "thread that held the data.",
    "leak.short": "The live set grew {rate}, from {first:bytes} to {last:bytes}. In so short a log, a cache that is "
    "still filling would look the same.",
    "leak.runs_out": "The live set grew {rate}, from {first:bytes} to {last:bytes}. At that rate it fills the "
    "{room:bytes} it can have in another {left:seconds}.",
    "leak.outgrows": "The live set grew {rate}, from {first:bytes} to {last:bytes}. At that rate it outgrows the "
    "present {room:bytes} in another {left:seconds}.",
    "leak.steady": "It rose by {rise:bytes} in step with the work done, and did not level off as a warm-up does.",
    "undecided": "What collections leave rose {rate}, from {first:bytes} to {last:bytes} of a {heap:bytes} heap. The "
    "old generation has not been collected since, so that may be garbage.",
    "undecided.once": "What collections leave rose {rate}, from {first:bytes} to {last:bytes} of a {heap:bytes} heap. "
    "The old generation has been collected once since, and most of the rise stayed.",
    "small.heap": "Live data takes {live:bytes}, {share:share} of the {limit:bytes} heap, which leaves the collector "
    "too little room.",
    "small.old": "Live data takes {live:bytes}, {share:share} of the {limit:bytes} old generation, which leaves the "
    "collector too little room.",
    "small.floors": "{count:count} collections of the old generation each left {least:bytes} to {most:bytes}.",
    "small.peaks": "{text} That is at its peaks; it is usually {usual:bytes}.",
    "small.sampled": "The old generation stayed over {share:share} full through {count:count} full collections. That "
    "is a leak or too small a heap; a GC log would tell which.",
    "resizing.churn": "The heap moved between {low:bytes} and {high:bytes}, and shrank sharply {count:count} times.",
    "resizing.growth": "The heap started too small. Growing from {low:bytes} to {high:bytes} took {count:count} full "
    "collections and {cost:seconds}.",
    "oversized": "In {span:seconds} the live set never passed {live:bytes}, yet the heap holds {heap:bytes}.",
    "oom.heap": "The Java heap ran out.",
    "oom.classes": "The space for class metadata ran out. The heap is not at fault.",
    "oom.direct": "Direct buffer memory ran out. It lies outside the heap.",
    "oom.threads": "The system refused a new thread. The heap is not at fault.",
    "oom.array": "The program asked for an array longer than the JVM allows.",
    "oom.other": "The JVM ran out of memory.",
    "oom.thrown": "{error} ({count:count} {count:plural|time|times}).",
    "meta.leak": "Class metadata grew {rate}, from {first:bytes} to {last:bytes}: classes are loaded and never "
    "unloaded.",
    "meta.limit": "Metaspace hit its limit, and the JVM ran {count:count} last-resort "
    "{count:plural|collection|collections} to make room.",
    "meta.churn": "Class metadata, not the heap, ran short {count:count} times: the application keeps loading classes.",
    "meta.startup": "Loading classes set off {count:count} full {count:plural|collection|collections}, which took "
    "{cost:seconds}.",
    "meta.loading": "The JVM is still starting: class metadata grew from {first:bytes} to {last:bytes}, and keeps "
    "setting off collections. Only a longer log can show whether that ends.",
    "code.full": "The code cache, not the heap, set off {count:count} full {count:plural|collection|collections}, "
    "which took {cost:seconds}.",
    "code.exhausted": "The code cache filled up, and the JIT compiler was turned off. "
    "What is not yet compiled runs many times slower.",
    "code.cycles": "The code cache, not the heap, set off {count:count} concurrent {count:plural|cycle|cycles}.",
    "full": "{count:count} full {count:plural|collection|collections} stopped the application for {cost:seconds}.",
    "full.some": "{count:count} of the {all:count} full collections {count:plural|was|were} for want of heap, and "
    "stopped the application for {cost:seconds}.",
    "full.futile": "{text} {count:count} of those freed next to nothing, typically {freed:bytes}.",
    "full.worst": "It took the heap from {before:bytes} to {after:bytes}.",
    "small.young": "{text} The young generation takes the other {young:bytes}.",
    "leak.filled_old": "The live set grew {rate}, from {first:bytes} to {last:bytes}, until it filled the old "
    "generation.",
    "leak.loading": "{text} This soon after the start, a job that needs more memory than it has would look the same.",
}
