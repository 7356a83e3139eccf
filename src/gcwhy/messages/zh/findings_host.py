MESSAGES = {
    "times": "一次 {duration:seconds} 的停顿中，user={user:.2f}，sys={sys:.2f}。",
    "kernel": "在 {count:count} 次停顿（共 {cost:seconds}）中，GC 线程花在内核里的时间比回收本身还多。",
    "starved": "停顿期间，GC 线程只有 {share:share} 的时间拿到了 CPU，等待了 {lost:seconds}。",
    "blocked": "在 {count:count} 次停顿中，GC 线程空等了 {lost:seconds}。是机器拖住了它们，调整堆参数没有用。",
    "blocked.slow": "堆中只有 {used:bytes}，一次停顿却用了 {longest:seconds}。回收器不会这么慢：是机器拖住了它，"
    "多半是内存交换。",
    "reach": "线程停到安全点最长用了 {longest:seconds}，累计 {cost:seconds}。停顿时间不包含这部分。",
    "stops": "{count:count} 个与 GC 无关的安全点共让应用停顿 {cost:seconds}。",
    "stops.named": "最长的是 {operation}，耗时 {longest:seconds}。",
}
