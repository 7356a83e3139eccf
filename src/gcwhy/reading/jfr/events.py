"""The events that are read, and their fields. Nothing else is decoded: no environment variable, no system property.

Each row is a table's name, the event's, and the path to each column. Every table also gets `time`.
"""

_ID = {"gc_id": "gcId"}
_TIMED = {"duration_s": "duration"}
_SUMMARY = {**_ID, "when": "when"}
_CODE = {"stack": "stackTrace"}
_THREAD = {"thread": "eventThread.javaName"}
_ALLOCATED = {**_CODE, "class": "objectClass.name"}

EVENTS: dict[str, tuple[str, dict[str, str]]] = {
    # The JVM and its machine
    "jvm": (
        "JVMInformation",
        {"version": "jvmVersion", "arguments": "jvmArguments", "started_ms": "jvmStartTime", "pid": "pid"},
    ),
    "collectors": (
        "GCConfiguration",
        {"old": "oldCollector", "parallel_workers": "parallelGCThreads", "concurrent_workers": "concurrentGCThreads"},
    ),
    "heap_limits": (
        "GCHeapConfiguration",
        {"heap_min_bytes": "minSize", "heap_initial_bytes": "initialSize", "heap_max_bytes": "maxSize"},
    ),
    "young_limits": ("YoungGenerationConfiguration", {"young_max": "maxSize"}),
    "cpu": ("CPUInformation", {"cpus": "hwThreads"}),
    "machine": ("PhysicalMemory", {"memory_bytes": "totalSize"}),
    "container": ("ContainerConfiguration", {"cpus": "effectiveCpuCount", "memory_bytes": "memoryLimit"}),
    # Collections
    "collections": (
        "GarbageCollection",
        {**_ID, **_TIMED, "collector": "name", "cause": "cause", "paused_s": "sumOfPauses"},
    ),
    "pauses": ("GCPhasePause", {**_ID, **_TIMED, "name": "name"}),
    "phases": ("GCPhasePauseLevel1", {**_TIMED, "name": "name"}),
    "concurrent": ("GCPhaseConcurrent", {**_ID, **_TIMED, "name": "name"}),
    "g1_types": ("G1GarbageCollection", {**_ID, "type": "type"}),
    "thresholds": ("YoungGarbageCollection", {**_ID, "tenuring_threshold": "tenuringThreshold"}),
    "ages": ("TenuringDistribution", {**_ID, "age": "age", "bytes": "size"}),
    "copied": ("EvacuationInformation", {**_ID, "copied": "bytesCopied"}),
    "cpu_times": ("GCCPUTime", {"user_s": "userTime", "sys_s": "systemTime", "real_s": "realTime"}),
    "evacuation": ("EvacuationFailed", _ID),
    "promotion": ("PromotionFailed", _ID),
    "concurrent-mode": ("ConcurrentModeFailure", _ID),
    "heap": ("GCHeapSummary", {**_SUMMARY, "heap": "heapUsed", "heap_capacity": "heapSpace.committedSize"}),
    "g1_heap": (
        "G1HeapSummary",
        {
            **_SUMMARY,
            "eden": "edenUsedSize",
            "eden_capacity": "edenTotalSize",
            "survivor": "survivorUsedSize",
            "regions": "numberOfRegions",
        },
    ),
    "parallel_heap": (
        "PSHeapSummary",
        {
            **_SUMMARY,
            "eden": "edenSpace.used",
            "eden_capacity": "edenSpace.size",
            "survivor": "fromSpace.used",
            "survivor_capacity": "fromSpace.size",
            "old_capacity": "oldObjectSpace.size",
        },
    ),
    "metaspace": (
        "MetaspaceSummary",
        {**_SUMMARY, "metaspace": "metaspace.used", "metaspace_capacity": "metaspace.committed"},
    ),
    # Other stops
    "safepoints": ("SafepointBegin", {**_TIMED, "safepoint": "safepointId"}),
    "operations": (
        "ExecuteVMOperation",
        {
            **_TIMED,
            "safepoint": "safepointId",
            "stops": "safepoint",
            "operation": "operation",
            "thread": "caller.javaName",
            "thread_id": "caller",
        },
    ),
    "stalls": ("ZAllocationStall", {**_TIMED, **_CODE, **_THREAD, "size_bytes": "size"}),
    "metaspace_errors": ("MetaspaceOOM", {}),
    "dump_reasons": ("DumpReason", {"reason": "reason"}),
    # The application's code
    "new_buffers": ("ObjectAllocationInNewTLAB", {**_ALLOCATED, "weight_bytes": "tlabSize"}),
    "outside_buffers": ("ObjectAllocationOutsideTLAB", {**_ALLOCATED, "weight_bytes": "allocationSize"}),
    "samples": ("ObjectAllocationSample", {**_ALLOCATED, "weight_bytes": "weight", "thread_id": "eventThread"}),
    "system_gc": ("SystemGC", {**_CODE, **_THREAD}),
    "old_objects": (
        "OldObjectSample",
        {
            **_CODE,
            "allocated": "allocationTime",
            "object": "object",
            "class": "object.type.name",
            "length": "arrayElements",
            "root": "root.type",
        },
    ),
    # Memory outside the heap
    "tracked": ("NativeMemoryUsage", {"category": "type", "bytes": "committed"}),
    "resident": ("ResidentSetSize", {"bytes": "size"}),
    "direct": ("DirectBufferStatistics", {"bytes": "memoryUsed"}),
}

IN_TICKS = ("duration_s", "paused_s")
TEXTS = (
    *("version", "arguments", "old", "collector", "cause", "name", "type", "when", "operation", "thread", "reason"),
    *("class", "root", "category"),
)
"""The columns that hold strings. All the others are whole numbers."""
