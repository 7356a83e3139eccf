MESSAGES = {
    "several": "{first}另有 {more:count} 个参数值得检查。",
    "over_memory": "堆最大可达 {heap:bytes}，而机器只有 {memory:bytes} 内存，JVM 会发生交换或被系统终止。",
    "wide_references": "{heap:bytes} 的堆无法使用压缩指针，能容纳的对象可能还不如 31 GB 的堆。",
    "serial": "Serial 只用 {cpus:count} 个 CPU 中的一个来回收 {heap:bytes} 的堆。",
    "threads": "{workers:count} 个 GC 线程争用 {cpus:count} 个 CPU。",
    "g1_young": "固定新生代大小会让 G1 无法达成停顿目标。",
    "occupancy": "未开启 UseCMSInitiatingOccupancyOnly 时，CMS 还会按自己的估算启动周期。",
    "explicit": "DisableExplicitGC 使 ExplicitGCInvokesConcurrent 不起作用。",
    "always_tenure": "对象只要活过一次新生代回收就会晋升。",
    "no_tlab": "关闭 TLAB 后，每次分配都要在线程之间竞争。",
    "obsolete": "JDK {jdk} 会忽略 {flag}。",
}
