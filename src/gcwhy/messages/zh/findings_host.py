MESSAGES = {
    "times": "这次停顿 user={user:.2f}，sys={sys:.2f}，real={real:.2f}。",
    "paging": "有 {count:count} 次停顿（共 {cost:seconds}），GC 线程大部分时间在等，sys 还高于 user。这是典型的 swap "
    "特征。",
    "kernel": "有 {count:count} 次停顿（共 {cost:seconds}），GC 线程没闲着，但 sys 高于 user。"
    "常见原因是缺页或透明大页（THP）。",
    "starved": "STW 期间 GC 线程只有 {share:share} 的时间抢到了 CPU，白等了 {lost:seconds}。",
    "blocked": "有 {count:count} 次停顿，GC 线程空等了 {lost:seconds}。问题出在宿主机，与堆无关。",
    "blocked.slow": "堆里只有 {used:bytes}，一次停顿却用了 {longest:seconds}。收集器不会这么慢，问题出在宿主机，"
    "多半是 swap。",
    "alone": "有 {count:count} 次较长的{kind}只用了一个线程，共停顿 {cost:seconds}。",
    "alone.cpus": "机器至少有 {cpus:count} 个 CPU，却有 {count:count} 次较长的{kind}只用了一个线程，共停顿 "
    "{cost:seconds}。",
    "alone.full": " Full GC ",
    "alone.young": " Young GC ",
    "alone.initial-mark": "初始标记",
    "alone.remark": "重新标记",
    "reach": "线程进入安全点最慢用了 {longest:seconds}，累计 {cost:seconds}。GC 停顿时间不含这部分。",
    "stops": "{count:count} 次与 GC 无关的安全点共让应用停顿 {cost:seconds}。",
    "stops.named": "最长的是 {operation}，用了 {longest:seconds}。",
    "stops.one": "{text}其中大部分来自同一次停顿。",
}
