MESSAGES = {
    "eden_full": "Eden 区满了：共 {eden:k}，已用 {used:k}。",
    "eden_short": "Eden 区只剩 {eden:k} - {used:k} = {free:k}，说明要分配的对象比这更大。",
    "startup_share": "第一次 GC 时，Eden 区里不全是程序自己的对象：main 方法执行前，JVM、agent 和 IDE "
    "的启动器已经创建了一批对象。",
    "tenure_at_once": "MaxTenuringThreshold=0，存活对象不进 Survivor 区，直接晋升到老年代。",
    "overflow": "存活对象有 {survived:k}，Survivor 区只有 {survivor:k}，至少 {excess:k} "
    "没到年龄也只能进老年代（过早晋升）。",
    "overflow_whole": "Survivor 区只放了 {kept:k}：对象不能拆开存放，放不下的会整个进入老年代。",
    "promoted_from_eden": "经历过 GC 的对象最多 {aged:k}，所以至少 {least:k} 是从 Eden 区直接晋升的：Survivor "
    "区放不下的对象会通过分配担保进入老年代。",
    "promoted_all_new": "新生代里都是新对象，所以这 {least:k} 是从 Eden 区直接晋升的：Survivor "
    "区放不下的对象会通过分配担保进入老年代。",
    "aged_out": "Survivor 区放得下全部存活对象，所以晋升是因为对象年龄达到了阈值 {threshold}。",
    "aged_out_unknown": "Survivor 区放得下全部存活对象，所以晋升是因为对象年龄达到了阈值。",
    "estimate": "日志里没有预计晋升量，这个值是按 HotSpot 的算法算出来的：历次晋升大小的平均值加 3 倍偏差。",
    "archived": "老年代一开始就有的 {size:k} 来自 CDS（类数据共享）归档，较新的 JDK 启动时会把它直接加载到老年代。",
    "old_at_start": "还没发生 GC，老年代就用了 {size:k}。较新的 JDK 会从 CDS 归档加载约 1M，"
    "其余是直接进入老年代的大对象。",
    "straight_to_old": "期间没有 GC，老年代却从 {before:k} 涨到 {after:k}，说明有 {growth:k} 是直接在老年代分配的。",
    "as_one_object": "假设这是单个对象，它没进 Eden 区的原因是：{rule}",
    "old_as_overflow": "上一次 Full GC 没能清空 Eden 区，新对象只好分配到老年代。",
    "old_rule_parallel": "大对象直接进入老年代：在 Parallel 收集器下，条件是 Eden 区剩余空间放不下，且对象不小于 Eden "
    "区的一半。Eden 区满了又清不掉时（Full GC 之后，或 GC 被 GCLocker 挡住）也会这样。",
    "old_rule": "大对象直接进入老年代：条件是对象比整个 Eden 区还大，或达到 PretenureSizeThreshold。Eden "
    "区满了又清不掉时（Full GC 之后，或 GC 被 GCLocker 挡住）也会这样。",
    "promotion_failed": "晋升失败（promotion failed）：老年代放不下要晋升的对象，Young GC 做不完，只能再做一次 Full "
    "GC。",
    "promotion_failed_sizes": "晋升失败（promotion failed）：新生代有 {young:k}，老年代共 {capacity:k}、已用 {old:k}，"
    "晋升到一半就没空间了，只能再做一次 Full GC。",
    "bigger_than_eden": "Young GC 清空 Eden 区后还是放不下，说明对象比整个 Eden 区（{eden:k}）还大，"
    "而老年代当时也没有足够的空间。",
    "bigger_than_eden_unsized": "Young GC 清空 Eden 区后还是放不下，说明对象比整个 Eden 区还大，"
    "而老年代当时也没有足够的空间。",
    "scavenge_first": "这只是后面那次 Full GC 的第一步：Parallel 收集器在 Full GC 前会先做一次 Young "
    "GC（ScavengeBeforeFullGC）。",
    "too_big_for_old": "也就是说它超过了 Eden 区的一半（{half:k}）。Parallel 收集器会先试着把这种大对象放进老年代，"
    "但老年代只剩 {free:k}，放不下。",
    "under_half": "对象小于 Eden 区的一半（{half:k}），否则 Parallel 收集器会让它直接进入老年代，不触发 GC。",
    "under_half_or_old_full": "对象要么小于 Eden 区的一半（{half:k}），要么老年代（剩余 {free:k}）也放不下，否则 "
    "Parallel 收集器会让它直接进入老年代，不触发 GC。",
    "after_promotion_failure": "刚才的 Young GC 晋升失败，所以紧接着触发了 Full GC。",
    "precaution": "刚才的 Young GC 成功了，但老年代剩余空间已经小于下一次的预计晋升量，空间分配担保不成立，"
    "于是提前做一次 Full GC。",
    "young_skipped": "本该做 Young GC，但空间分配担保失败（老年代可能放不下要晋升的对象），Parallel 收集器直接改做 "
    "Full GC。",
    "no_young_first": "前面没有 Young GC，说明是老年代空间不足：放不下要晋升的对象，或者放不下某个大对象。",
    "young_refused": "这次 Young GC 其实什么都没做：空间分配担保失败（老年代可能放不下存活对象）时，Serial "
    "收集器会直接放弃。",
    "young_left_out": "本该做 Young GC，实际改做了 Full GC。",
    "turned_full": "这次停顿从 Young GC 开始，随后升级为整堆回收，所以算作 Full GC。",
    "after_refusal": "刚才的 Young GC 因空间分配担保失败而放弃，改做这次 Full GC。",
    "tight": "上一次 Full GC 后还有 {left:k} 留在新生代。老年代太满，空间分配担保不成立，所以没有尝试 Young GC。",
    "pretenured": "前面没有 Young GC，说明对象达到了 PretenureSizeThreshold（{threshold:k}），要直接进入老年代，"
    "而老年代放不下。",
    "no_young_first_serial": "前面没有 Young GC：可能是空间分配担保失败，"
    "也可能是大对象要直接进入老年代（PretenureSizeThreshold）。",
    "unmet_or_grown": "Serial 收集器在 Young GC 后紧接着做 Full GC 有三种情况：空间分配担保失败；"
    "晋升使老年代占满或扩容；Eden 区仍然放不下对象。从这份日志看不出是哪一种。",
    "stays_in_young": "老年代按当时的容量放不下，所以还有 {left:k} 留在新生代。",
    "last_resort": "这是抛出 OOM 前的最后一次尝试。上一次 Full GC 没腾出足够空间，这一次会清除所有软引用并彻底整理堆；"
    "第一次 Full GC 则会保留最近用过的软引用。",
    "attempts": "下面这几次 GC 是同一次内存分配连续触发的：{kinds:list}。",
    "soft_freed": "比上一次 Full GC 多回收了 {freed}：要么是只剩软引用的对象，要么是上次为减少移动而留在原地的垃圾。",
    "soft_little": "只回收了 {freed}，说明几乎没有软引用对象可清。",
    "out_of_memory_sizes": "随后抛出 OutOfMemoryError。一个对象不能跨区存放，而 Eden 区只剩 {eden:k}，老年代只剩 "
    "{capacity:k} - {live:k} = {free:k}，都放不下。",
    "out_of_memory": "随后抛出 OutOfMemoryError：堆共 {capacity}，GC 后仍占用 {live}，放不下新对象。",
    "error_follows": "这次停顿之后，日志中出现了 OutOfMemoryError（{detail}）。",
    "outcome_unseen": "这时放得下，程序就继续运行；还放不下就抛出 OutOfMemoryError。GC 日志本身不记录 OOM。",
    "heap_was": "停顿开始时堆共 {capacity}，已用 {used}（{share:share}）。",
    "mostly_live": "GC 后大部分空间仍被占用：要么堆太小，装不下存活对象，要么有内存泄漏。",
    "mostly_garbage": "GC 后空出了不少空间，说明存活对象放得下，问题在于垃圾回收不及时，或者某次分配特别大。",
    "g1_humongous": "Region 大小是 {region:bytes}，所以这个 Humongous 大对象超过了 {half:bytes}。",
    "g1_eden": "G1 根据停顿时间目标把 Eden 区定为 {eden}，现在用完了。",
    "g1_starts_marking": "这次停顿还启动了并发标记，用来找出老年代中的垃圾。",
    "g1_occupancy": "老年代加 Humongous 大对象共 {old}，占整个堆的 {share:share}。",
    "g1_threshold": "老年代（含正在分配的 Humongous 大对象）占整堆的比例超过 InitiatingHeapOccupancyPercent（IHOP，"
    "默认 45%）时，G1 启动并发标记。",
    "g1_threshold_set": "老年代（含正在分配的 Humongous 大对象）占整堆的比例超过 "
    "InitiatingHeapOccupancyPercent（IHOP，当前为 {percent}%）时，G1 启动并发标记。",
    "g1_threshold_adaptive": "老年代（含正在分配的 Humongous 大对象）超过 IHOP 阈值时，G1 启动并发标记。"
    "阈值默认从整堆的 45% 开始，之后自适应调整。",
    "g1_threshold_initial": "老年代（含正在分配的 Humongous 大对象）超过 IHOP 阈值时，G1 启动并发标记。阈值从整堆的 "
    "{percent}% 开始，之后自适应调整。",
    "g1_prepare_mixed": "并发标记已结束，找到了值得回收的老年代 Region，接下来做 Mixed GC。",
    "g1_mixed": "同时回收了上次并发标记中垃圾最多的一部分老年代 Region。G1 就是这样在不做 Full GC "
    "的情况下回收老年代的。",
    "g1_pinned": "有对象被 native 代码固定（pinned），所在的 Region 无法清空。这不是内存不足。",
    "g1_evacuation_failed": "转移失败（Evacuation Failure）：没有空闲 Region 来存放存活对象，这些对象只能留在原地，"
    "所在的 Region 直接转为老年代。这个过程很慢，接下来还可能触发 Full GC。",
    "g1_full": "G1 正常情况下不应出现 Full GC：只有 Young GC 和 Mixed GC 都腾不出空间时才会退化到这一步。",
    "g1_full_after_failures": "它之前的 {pauses} 次停顿中有 {failures} 次转移失败。",
    "g1_full_during_marking": "当时并发标记还没做完，没来得及腾出空间。",
    "g1_no_run_of_regions": "当时还有 {free} 空闲，但 Humongous 大对象需要连续的 Region，找不到足够长的一段。",
    "cms_remark": "重新标记要扫描整个新生代（当时有 {young:k}），新生代越满，停顿越长。",
    "cms_occupancy": "老年代共 {capacity:k}，已用 {old:k}（{share:share}）。",
    "cms_threshold": "已达到 CMSInitiatingOccupancyFraction（{percent}%）。",
    "cms_triggers": "CMS GC 的触发条件有：老年代使用率超过阈值或预计即将占满、元空间需要回收、外部显式触发。"
    "日志没有写明是哪一种。",
    "cms_fragmented": "老年代还剩 {free:k}，比整个新生代都大，说明是内存碎片导致放不下。CMS 使用标记-清除算法，"
    "不整理碎片。",
    "cms_mode_failure": "并发模式失败（concurrent mode failure）：CMS 还没回收完，老年代就满了。JVM 只好放弃并发回收，"
    "STW 并用单线程回收整个堆。",
    "cms_interrupted": "正在进行的 CMS 并发回收被这次 GC 打断。",
    "cms_turned_full": "空间分配担保失败，或者老年代放不下新对象，于是退化为单线程的 Full GC。",
    "brief_pause": "这款收集器的常规 STW 停顿很短，主要工作都与应用线程并发执行。",
    "part_of_cycle": "所属周期：{cycle}。",
    "failed_request": "此前有一次 {size:bytes} 的内存分配失败。",
    "degenerated": "并发周期还没结束，空闲内存就用完了，剩下的工作只能在这次 STW 停顿中完成。",
    "degenerated_outside": "内存耗尽时还没有启动并发周期，整个周期都在这次 STW 停顿中完成。",
    "full_after_degenerated": "前面的 Degenerated GC 回收得太少，于是升级为 Full GC，整理整个堆。",
    "cycle": "并发周期与应用线程同时运行，只有几次短暂的 STW。周期耗时不等于停顿时间。",
    "cycle_g1": "G1 并发标记老年代的存活对象。标记本身只能释放全是垃圾的 Region，其余要靠之后的 Mixed GC。",
    "cycle_cms": "CMS 对老年代做并发标记和并发清除，只有初始标记和重新标记两个阶段会 STW。",
    "cycle_aborted": "这个周期中途被取消。",
    "stalls": "期间发生 {count:count} 次分配阻塞（Allocation Stall），最长 {longest:seconds}。它不算 STW 停顿，"
    "但被阻塞线程上的请求同样会变慢。",
    "pauses_unprinted": "这份日志没有记录每次停顿，改用 -Xlog:gc* 才能看到。",
    "exit_survivor": "From 区的 {size:k} 是最后一次 Young GC 的存活对象。",
    "exit_eden": "最后一次 GC 清空了 Eden 区，这 {size:k} 都是之后新分配的。",
    "exit_collected": "From 区有 {size:k}，说明发生过 GC，只是这段日志里没有记录。",
    "exit_no_collection": "没有发生 GC，Eden 区却已用了 {size:k}。空程序也是如此：JVM 启动时会创建对象，"
    "而且每个线程（包括执行退出的线程）的 TLAB 都按整块计入。",
    "exit_no_collection_heap": "没有发生 GC，堆已用 {size:k}。空程序也是如此：JVM 启动时会创建对象，而且每个线程的 "
    "TLAB 都按整块计入。",
    "exit_startup": "直接用 java 命令启动时，JDK {jdk} 在 main 方法之前约分配 {size:k}；从 IDE 启动或挂了 agent "
    "会更多。",
    "waited": "停顿时间（real）远大于 CPU 时间（user + sys），说明 JVM 大部分时间在等待：CPU "
    "不够（容器限流或宿主机繁忙）、发生了 swap，或者写 GC 日志被磁盘 I/O 阻塞。",
    "kernel": "sys 时间比 user 还高，常见原因是缺页、swap 或透明大页（THP）。",
    "full_is_slower": "耗时是这份日志中一次普通 Young GC（{usual:seconds}）的 {ratio:.1f} 倍。",
    "last_resort_single": "这是抛出 OOM 前的最后一次尝试：这次 Full GC 会清除所有软引用并彻底整理堆。",
    "no_fixed_ratio": "Full GC 比 Young GC 慢多少没有固定倍数：Full GC 要对整个堆做可达性分析并移动存活对象，Young GC "
    "只处理新生代的存活对象。",
    "exit_old_unseen": "如果之前确实没发生过 GC，老年代的 {size:k} 就是直接分配的，不是晋升上来的。",
    "error_alone": "只看这条报错无法确定原因。把那次运行的 GC 日志交给 gcwhy，就能区分是内存泄漏还是堆太小。",
    "stall_alone": "线程要分配对象却没有空闲内存，只能等 ZGC 回收。这不算 STW 停顿，但该线程上的请求同样会变慢。",
    "straight_to_old_if_whole": "自上一条记录以来，老年代从 {before:k} 涨到了 {after:k}。如果中间没有遗漏记录，就有 "
    "{growth:k} 直接分配在了老年代。",
    "after_omission": "这之前有一段日志缺失或无法识别，因此看不出它的前因。",
}
