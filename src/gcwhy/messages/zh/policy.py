MESSAGES = {
    "pretenured.yes": "大对象直接进入老年代：{size:k} 达到了 PretenureSizeThreshold（{threshold:k}）。",
    "pretenured.no": "{size:k} 没有达到直接进入老年代的阈值。",
    "exceeds_eden.yes": "{size:k} 比整个 Eden 区（{eden:k}）还大，只能放进老年代。",
    "exceeds_eden.no": "清空后的 Eden 区（{eden:k}）放得下 {size:k}。",
    "guarantee.yes": "空间分配担保成立：老年代还能容纳 {free:k}，"
    "放得下预计晋升量（{estimate:k}）或整个新生代（{young:k}），可以做 Young GC。",
    "guarantee.no": "空间分配担保失败：老年代只能再容纳 {free:k}，"
    "预计晋升量（{estimate:k}）和整个新生代（{young:k}）都放不下，不能做 Young GC。",
    "after_failure": "晋升失败后，只有 Full GC 才能重新整理堆。",
    "young_suffices": "Young GC 已经腾出足够的空间，不需要 Full GC。",
    "old_collects.unmet": "Eden 区还是放不下 {size:k}，于是接着做 Full GC。",
    "old_collects.full": "老年代只剩 {free:bytes}，于是接着做 Full GC。",
    "old_collects.yes": "为了容纳晋升的对象，老年代扩容了 {growth:k}，于是接着做 Full GC。",
    "old_collects.no": "老年代不用扩容就放下了晋升的对象，不需要 Full GC。",
    "threshold.lowered": "动态年龄判定：年龄 {age} 及以下的对象累计 {total:k}，"
    "超过了 Survivor 区的目标值 {desired:k}，所以下次 GC 时年龄达到 {age} 的对象就会晋升。",
    "threshold.maximum": "晋升年龄阈值为最大值 {age}。",
    "threshold.kept": "晋升年龄阈值保持 {age} 不变。",
    "threshold.overflow": "Survivor 区装不下存活对象，晋升年龄阈值调整为 {age}。",
    "threshold.young_costs": "Young GC 的开销比 Full GC 大，晋升年龄阈值调整为 {age}。",
    "threshold.full_costs": "Full GC 的开销比 Young GC 大，晋升年龄阈值调整为 {age}。",
    "old_grows": "为了保持 {share:share} 的空闲，老年代从 {before:k} 扩容到 {after:k}。",
    "old_shrinks": "老年代只用了 {used:k}，从 {before:k} 缩容到 {after:k}。",
    "young_follows": "新生代按 NewRatio={ratio} 随老年代调整为 {size:k}。",
    "eden_adapts": "GC 时间约占 {cost:share}。高于 {goal:share} 时，自适应调节策略会扩大 Eden 区，否则缩小。",
    "in_eden.yes": "{size:k} 不到 Eden 区的一半（{half:k}），所以先做 GC，再把它放进 Eden 区。",
    "in_eden.no": "{size:k} 达到了 Eden 区的一半（{half:k}），所以不做 GC，先试着直接放进老年代。",
    "scavenge.yes": "老年代空闲 {free:k}，放得下预计晋升量（{estimate:k}）或整个新生代（{young:k}），可以做 Young GC。",
    "scavenge.no": "老年代只剩 {free:k}，预计晋升量（{estimate:k}）和整个新生代（{young:k}）都放不下，"
    "所以跳过 Young GC，直接做 Full GC。",
    "full_after.yes": "老年代只剩 {free:k}，而下次 Young GC 预计要晋升 {estimate:k}，所以提前做一次 Full GC。"
    "Ergonomics 指的就是这种预判，并不表示出了错。",
    "full_after.no": "老年代还剩 {free:k}，够下次 Young GC 晋升（预计 {estimate:k}），不需要 Full GC。",
    "cms.occupancy": "老年代使用率 {share:share}，超过了 CMSInitiatingOccupancyFraction（{threshold:share}），"
    "开始一轮并发收集。",
    "cms.bootstrap": "老年代使用率 {share:share}。CMS 还没有统计数据时，到 {threshold:share} 就会启动，"
    "除非加上 -XX:+UseCMSInitiatingOccupancyOnly。",
    "cms.foreseen": "老年代使用率 {share:share}，CMS 预计再不开始就来不及了。",
    "cms.unsafe": "下一次 Young GC 可能晋升失败，所以开始一轮并发收集。",
    "cms.waits": "老年代使用率 {share:share}，没有超过 {threshold:share}，暂不收集。",
}
