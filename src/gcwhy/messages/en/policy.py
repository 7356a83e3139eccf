MESSAGES = {
    "pretenured.yes": "{size:k} reaches PretenureSizeThreshold ({threshold:k}), so the large object goes straight to "
    "old.",
    "pretenured.no": "{size:k} is not pretenured.",
    "exceeds_eden.yes": "{size:k} is more than all of eden ({eden:k}), so only old can hold it.",
    "exceeds_eden.no": "{size:k} fits in an empty eden ({eden:k}).",
    "guarantee.yes": "The promotion guarantee holds: old can take {free:k} more, enough for the promotion estimate "
    "({estimate:k}) or for all of young ({young:k}), so a young collection is safe.",
    "guarantee.no": "The promotion guarantee fails: old can take only {free:k} more, less than both the promotion "
    "estimate ({estimate:k}) and all of young ({young:k}), so a young collection is not safe.",
    "after_failure": "Only a full collection can tidy up after a promotion failure.",
    "young_suffices": "The young collection was enough, so no full collection follows.",
    "old_collects.unmet": "Eden still cannot take {size:k}, so a full collection follows.",
    "old_collects.full": "Old has only {free:bytes} free, so a full collection follows.",
    "old_collects.yes": "Old had to grow by {growth:k} for promotion, so a full collection follows.",
    "old_collects.no": "Old took the promotion without growing, so no full collection follows.",
    "threshold.lowered": "The dynamic age rule: survivors up to age {age} total {total:k}, over the target of "
    "{desired:k}, so the next collection promotes from age {age}.",
    "threshold.maximum": "The tenuring threshold is at its maximum, {age}.",
    "threshold.kept": "The tenuring threshold stays at {age}.",
    "threshold.overflow": "The survivor space is too small for what survives, so the tenuring threshold is now {age}.",
    "threshold.young_costs": "Young collections cost more time than full ones, so the tenuring threshold is now {age}.",
    "threshold.full_costs": "Full collections cost more time than young ones, so the tenuring threshold is now {age}.",
    "old_grows": "Old grows from {before:k} to {after:k}, aiming to keep {share:share} of it free.",
    "old_shrinks": "Old holds only {used:k}, so it shrinks from {before:k} to {after:k}.",
    "young_follows": "Young follows old's size (NewRatio={ratio}) and becomes {size:k}.",
    "eden_adapts": "GC takes about {cost:share} of the time; adaptive sizing grows eden while that is over "
    "{goal:share}, and shrinks it otherwise.",
    "in_eden.yes": "{size:k} is under half of eden ({half:k}), so it is worth a collection to place it there.",
    "in_eden.no": "{size:k} is at least half of eden ({half:k}), so old is tried before any collection.",
    "scavenge.yes": "Old has {free:k} free, more than the promotion estimate ({estimate:k}) or all of young "
    "({young:k}), so a young collection is attempted.",
    "scavenge.no": "Old has {free:k} free, no more than either the promotion estimate ({estimate:k}) or all of young "
    "({young:k}), so the young collection is skipped for a full one.",
    "full_after.yes": "Old has {free:k} free, less than the {estimate:k} that the next young collection is expected "
    "to promote, so a full collection follows as a precaution. Nothing failed: Ergonomics names this decision.",
    "full_after.no": "Old has {free:k} free, enough for the {estimate:k} that the next young collection is expected "
    "to promote, so no full collection follows.",
    "cms.occupancy": "Old is {share:share} full, over CMSInitiatingOccupancyFraction ({threshold:share}), so a cycle "
    "starts.",
    "cms.bootstrap": "Old is {share:share} full. Until it has timed a cycle, CMS starts one at {threshold:share}, "
    "unless -XX:+UseCMSInitiatingOccupancyOnly is set.",
    "cms.foreseen": "Old is {share:share} full, and CMS expects it to fill before a later cycle could end.",
    "cms.unsafe": "The next young collection might not be able to promote, so a cycle starts.",
    "cms.waits": "Old is {share:share} full, within {threshold:share}, so no cycle starts.",
}
