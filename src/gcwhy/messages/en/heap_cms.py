MESSAGES = {
    "step.sweep": "Concurrent sweep: old {before:k} -> {after:k}",
    "initial_mark": "This pause marks what the GC roots and young refer to. Concurrent marking does the rest while "
    "the program runs.",
    "remark": "This pause marks what the program changed during concurrent marking.",
    "sweep": "While the program runs, old's garbage is freed in place. Nothing moves, so old fragments: of {free} "
    "free, the largest piece is {hole}.",
    "explicit": "Under ExplicitGCInvokesConcurrent, System.gc() runs a cycle in place of a full collection.",
    "fragmented": "Old has {free:k} free, but in pieces of at most {hole}, because CMS does not compact.",
    "failure": "Concurrent mode failure: old ran out of room before the cycle had ended. The cycle is abandoned, and "
    "Serial Old compacts the whole heap with one thread.",
    "interrupted": "Concurrent mode interrupted: the cycle that was under way is abandoned.",
    "compacts": "CMS has no full collection of its own, so Serial Old compacts the whole heap with one thread.",
    "grows_to_maximum": "As promotion was not safe, old grows at once from {before:k} to its maximum, {after:k}.",
    "note.timing": "CMS's cycle runs beside the program, so where its pauses fall, and whether it ends in time, rests "
    "on timing. Real runs may differ from this one, and from each other.",
}
