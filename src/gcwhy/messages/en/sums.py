MESSAGES = {
    "freed": "Freed: {before} - {after} = {change}.",
    "grew": "Nothing was freed on balance: the heap went from {before} to {after}, up {change}.",
    "grew_copies": "The heap went from {before} to {after}, up {change}: what had been copied before the failure now "
    "counts twice.",
    "promoted": "Promoted: young fell by {before} - {after} = {left}, the heap by {freed}, so {left} - {freed} = "
    "{promoted} moved to old.",
    "old_rose": "Promoted: old went from {before} to {after}.",
    "survived": "Survived: {kept} in the survivor space + {promoted} promoted = {total}.",
    "old_grew": "Old grew: {after} - {before} = {growth}. A full collection moves young's live objects into old, and "
    "they outweighed the garbage that it removed there.",
    "left": "Left: {after} of {capacity} ({share:share}). After a full collection, that is close to the live data.",
    "g1_young": "Of {before} in young, {kept} is now in survivor regions and old grew by {old}. The rest was garbage.",
    "g1_mixed": "Old went from {before} to {after}: the emptied old regions, set against what was copied into old.",
    "g1_humongous": "Dead humongous objects gave back {freed}; {after} remain.",
    "region": "A region is {region}. Sizes of spaces here count whole regions, so they need not add up to the heap's.",
    "resized": "The capacity of {space} changed from {before} to {after}.",
    "longest_phase": "The longest part was “{name}”, with {duration:seconds} ({share:share}).",
    "cpu": "CPU: ({user:.2f} user + {sys:.2f} sys) / {real:.2f} real = {cores:.1f} cores busy.",
    "used": "“Used” is not live data. It includes garbage, and the unfilled part of each thread's allocation buffer "
    "(TLAB).",
    "one_survivor": "The capacities leave out one of the two survivor spaces, which must stay empty for copying. So "
    "the heap's is less than -Xmx.",
    "young_capacity": "Young's {young:k} is eden ({eden:k}) + one survivor space ({survivor:k}). The other stays "
    "empty for copying, so young really takes {whole:k}. New objects get only eden's {eden:k}.",
    "heap_capacity": "The heap's {heap:k} is young ({young:k}) + old ({old:k}). With the empty survivor space "
    "({survivor:k}) it is {whole:k}.",
    "rounded": "{flag} is rounded up to a multiple of 2M, {whole:k}. So it shows as {whole:k} - {survivor:k} = "
    "{heap:k}.",
    "may_grow": "The heap may still grow, to {maximum:k}.",
    "rounded_to_m": "The heap's sizes are rounded down to whole M here, so a difference can be off by 1M.",
    "no_generations": "This record does not show the generations, so promotion is unknown. -Xlog:gc* (JDK 8: "
    "-XX:+PrintGCDetails) shows them.",
    "exact": "In {space}: {top} - {bottom} = {used:count} bytes = {used:k}. That is {share}, printed as {percent}%.",
    "young_used": "Young's {young:k} in use is eden's {eden:k} + the from-space's {survivor:k}, each rounded down.",
    "metaspace": "Metaspace takes {committed:k} of memory (committed); the {reserved:k} is only reserved addresses. "
    "It is native memory, apart from both the heap and direct buffers.",
    "cycle_freed": "The cycle freed {freed} while the application allocated about {allocated}, so the heap went from "
    "{before} to {after}.",
    "cycle_change": "The heap went from {before} to {after}. The difference is not what was freed, since the "
    "application went on allocating.",
    "cycle_released": "Its concurrent phases lowered the heap's use by {freed}.",
    "cycle_live": "Marking found {live} alive.",
    "cycle_paused": "Of the cycle's {duration:seconds}, the application was stopped for {paused:seconds}, in {count} "
    "{count:plural|pause|pauses}.",
}
