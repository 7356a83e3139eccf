MESSAGES = {
    "pretenured.yes": "{size:k} 达到了 PretenureSizeThreshold（{threshold:k}），因此该对象应分配在老年代。",
    "pretenured.no": "{size:k} 不会直接进入老年代。",
    "exceeds_eden.yes": "{size:k} 比整个 Eden 区（{eden:k}）还大，只有老年代放得下。",
    "exceeds_eden.no": "清空后的 Eden 区（{eden:k}）放得下 {size:k}。",
    "guarantee.yes": "老年代还能容纳 {free:k}，足以放下预计晋升量（{estimate:k}）或整个新生代（{young:k}），"
    "空间分配担保成立，可以进行新生代回收。",
    "guarantee.no": "老年代只能再容纳 {free:k}，既小于预计晋升量（{estimate:k}），也小于整个新生代（{young:k}），"
    "空间分配担保不成立，不能进行新生代回收。",
    "after_failure": "晋升失败后，只有 Full GC 才能重新整理堆。",
    "young_suffices": "Young GC 已经腾出足够的空间，不需要 Full GC。",
    "old_collects.unmet": "Eden 区仍然放不下 {size:k}，因此接着进行 Full GC。",
    "old_collects.full": "老年代只剩 {free:bytes}，因此接着进行 Full GC。",
    "old_collects.yes": "老年代为容纳晋升对象扩容了 {growth:k}，因此接着进行 Full GC。",
    "old_collects.no": "老年代无需扩容就容纳了晋升对象，因此不进行 Full GC。",
    "threshold.lowered": "年龄不超过 {age} 的存活对象累计 {total:k}，超过目标值 {desired:k}，"
    "因此下次回收时年龄达到 {age} 的对象就会晋升。",
    "threshold.maximum": "晋升阈值为最大值 {age}。",
    "threshold.kept": "晋升阈值保持为 {age}。",
    "threshold.overflow": "Survivor 区装不下存活对象，因此晋升阈值现为 {age}。",
    "threshold.young_costs": "新生代回收比 Full GC 更耗时，因此晋升阈值现为 {age}。",
    "threshold.full_costs": "Full GC 比新生代回收更耗时，因此晋升阈值现为 {age}。",
    "old_grows": "老年代从 {before:k} 扩容到 {after:k}，目标是保持 {share:share} 的空闲。",
    "old_shrinks": "老年代只用了 {used:k}，因此从 {before:k} 缩小到 {after:k}。",
    "young_follows": "新生代随老年代的大小调整（NewRatio={ratio}），变为 {size:k}。",
    "eden_adapts": "GC 约占 {cost:share} 的时间；该比例高于 {goal:share} 时，自适应策略会扩大 Eden 区，否则缩小。",
    "in_eden.yes": "{size:k} 不到 Eden 区的一半（{half:k}），因此先回收，再把它放进 Eden 区。",
    "in_eden.no": "{size:k} 达到了 Eden 区的一半（{half:k}），因此不急于回收，先尝试放进老年代。",
    "scavenge.yes": "老年代空闲 {free:k}，大于预计晋升量（{estimate:k}）或整个新生代（{young:k}），"
    "因此尝试新生代回收。",
    "scavenge.no": "老年代空闲 {free:k}，既不大于预计晋升量（{estimate:k}），也不大于整个新生代（{young:k}），"
    "因此跳过新生代回收，改做 Full GC。",
    "full_after.yes": "老年代空闲 {free:k}，小于下次新生代回收的预计晋升量 {estimate:k}，"
    "因此预防性地进行一次 Full GC。并没有什么失败：Ergonomics 只是这项决策的名称。",
    "full_after.no": "老年代空闲 {free:k}，足以容纳下次新生代回收的预计晋升量 {estimate:k}，因此不进行 Full GC。",
    "cms.occupancy": "老年代使用率 {share:share}，超过了 CMSInitiatingOccupancyFraction（{threshold:share}），"
    "开始一轮并发收集。",
    "cms.bootstrap": "老年代使用率 {share:share}。CMS 还没有统计数据时，到 {threshold:share} 就会启动，"
    "除非加上 -XX:+UseCMSInitiatingOccupancyOnly。",
    "cms.foreseen": "老年代使用率 {share:share}，CMS 预计再不开始就来不及了。",
    "cms.unsafe": "下一次 Young GC 可能晋升失败，所以开始一轮并发收集。",
    "cms.waits": "老年代使用率 {share:share}，没有超过 {threshold:share}，暂不收集。",
}
