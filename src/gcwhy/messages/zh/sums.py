MESSAGES = {
    "freed": "释放：{before} - {after} = {change}。",
    "grew": "总体上没有释放：堆从 {before} 变为 {after}，增加了 {change}。",
    "grew_copies": "堆从 {before} 变为 {after}，增加了 {change}：失败之前已经复制的对象被算了两次。",
    "promoted": "晋升：新生代减少 {before} - {after} = {left}，整个堆减少 {freed}，所以有 {left} - {freed} = "
    "{promoted} 进入了老年代。",
    "old_rose": "晋升：老年代从 {before} 变为 {after}。",
    "survived": "存活：Survivor 区的 {kept} + 晋升的 {promoted} = {total}。",
    "old_grew": "老年代不降反升：{after} - {before} = {growth}。Full GC 会把新生代的存活对象搬进老年代，"
    "搬进来的比老年代清掉的垃圾还多。",
    "left": "剩余：{capacity} 中的 {after}（{share:share}）。Full GC 之后的用量接近存活数据的大小。",
    "g1_young": "新生代原有 {before}，现在 Survivor 区有 {kept}，老年代增加了 {old}，其余是垃圾。",
    "g1_mixed": "老年代从 {before} 变为 {after}：这是被清空的老年代 Region 与复制进老年代的对象相抵后的结果。",
    "g1_humongous": "死亡的大对象释放了 {freed}，还剩 {after}。",
    "region": "一个 Region 是 {region}。这里各区的大小按整个 Region 计，所以加起来未必等于堆的用量。",
    "resized": "{space}的容量从 {before} 调整为 {after}。",
    "longest_phase": "耗时最长的部分是“{name}”，用了 {duration:seconds}（{share:share}）。",
    "cpu": "CPU：(user {user:.2f} + sys {sys:.2f}) / real {real:.2f} = 平均 {cores:.1f} 个核在忙。",
    "used": "“用量”不等于存活数据，它还包括垃圾，以及各线程分配缓冲区（TLAB）中没用完的部分。",
    "one_survivor": "两个 Survivor 区总有一个要空着用于复制，不计入容量，所以堆的容量比 -Xmx 小。",
    "young_capacity": "新生代的 {young:k} = Eden 区（{eden:k}）+ 一个 Survivor 区（{survivor:k}）。"
    "另一个要空着用于复制，所以新生代实际占 {whole:k}，而新对象只能用 Eden 区的 {eden:k}。",
    "heap_capacity": "堆的 {heap:k} = 新生代（{young:k}）+ 老年代（{old:k}）。加上空着的 Survivor "
    "区（{survivor:k}）共 {whole:k}。",
    "rounded": "{flag} 会向上取整到 2M 的倍数，即 {whole:k}，所以显示为 {whole:k} - {survivor:k} = {heap:k}。",
    "may_grow": "堆还可以扩容，最大到 {maximum:k}。",
    "rounded_to_m": "这里堆的大小向下取整到 M，所以差值可能有 1M 的误差。",
    "no_generations": "这条记录没有分代的数字，因此无法得知晋升量。使用 -Xlog:gc*（JDK 8 用 "
    "-XX:+PrintGCDetails）即可看到。",
    "exact": "{space}：{top} - {bottom} = {used:count} 字节 = {used:k}，占 {share}，显示为 {percent}%。",
    "young_used": "新生代已用的 {young:k} = Eden 区的 {eden:k} + From 区的 {survivor:k}（各自向下取整）。",
    "metaspace": "元空间实际占用 {committed:k} 内存（committed），{reserved:k} 只是预留的地址。它属于本地内存，"
    "既不在堆中，也不是直接内存。",
    "cycle_freed": "这个周期释放了 {freed}，同时应用又分配了约 {allocated}，所以堆从 {before} 变为 {after}。",
    "cycle_change": "堆从 {before} 变为 {after}。其间应用仍在分配，所以两者之差并不是释放量。",
    "cycle_released": "各并发阶段使堆的用量减少了 {freed}。",
    "cycle_live": "标记得到的存活数据为 {live}。",
    "cycle_paused": "周期历时 {duration:seconds}，其中应用停顿 {count} 次，合计 {paused:seconds}。",
}
