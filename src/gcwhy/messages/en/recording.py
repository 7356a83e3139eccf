MESSAGES = {
    "unreadable": "{file} is a Flight Recorder file, but no chunk of it is complete enough to read. Dump the "
    "recording again: jcmd PID JFR.dump filename=app.jfr",
    "damaged": "{file} is cut short or damaged in the chunk at byte {offset:count}. What could be read is used.",
    "incomplete": "Part of the recording {file} is cut off or damaged, so collections may be missing.",
    "version": "{file} is in version {version} of Flight Recorder's format. gcwhy reads the recordings of OpenJDK "
    "8u262 and of JDK 9 and later, not those of Oracle JDK 7 and 8. Give it that JVM's GC log instead.",
    "huge_chunk": "{file} has a chunk of over {limit:bytes}, which is more than gcwhy reads.",
    "heading.allocation": "Who allocates most",
    "heading.classes": "Classes that grow",
    "heading.largest": "The largest classes. Give a second histogram, taken later, to see what grows",
    "heading.native": "The process's memory",
    "heading.crash": "The crash",
    "column.share": "share",
    "column.size": "size",
    "column.method": "method",
    "column.class": "class",
    "column.growth": "growth",
    "column.rate": "per minute",
    "column.instances": "objects",
    "column.area": "area",
    "area.heap": "heap",
    "area.metaspace": "class metadata",
    "area.code": "compiled code",
    "area.threads": "threads",
    "area.gc": "the collector's tables",
    "area.direct": "direct buffers",
    "area.jvm": "the rest of the JVM",
    "area.untracked": "untracked memory",
    "area.resident": "resident in all",
    "area.limit": "limit",
    "unknown_method": "(no stack recorded)",
    "site": "{place}: {share:share}, {count:count} {count:plural|sample|samples}",
    "site_of_class": "{place} allocates {name}: {share:share}, {count:count} {count:plural|sample|samples}",
    "called_by": "called from {callers}",
    "held_by": "held by {path}",
    "class_grew": "{name} by {size:bytes} ({count:count} objects)",
    "classes_grew": "The classes that grew most: {classes:list}.",
    "no_class_grew": "No class grew over the {count} histograms.",
    "histograms_grew": "Over {count} class histograms the heap's objects grew from {first:bytes} to {last:bytes}. If "
    "the application had warmed up and its load was steady, that is a leak.",
    "find_holder": "Record the JVM to see where these objects are allocated and what holds them.",
    "survivors": "Objects that {method} allocated all through the recording are still in the heap. The heap's figures "
    "do not yet show whether they leak.",
    "no_paths": "The recording does not say what holds these objects. gcwhy record PID --leak does.",
    "by_class": "Too few surviving objects were sampled with their stacks, so these are the methods that allocate the "
    "growing classes.",
    "no_stacks": "The recording names the surviving classes, but its settings left out their stacks. Record with "
    "gcwhy record PID --leak, or with settings=profile.",
    "few_survivors": "The recording has {count:count} {count:plural|sample|samples} of surviving objects, too few to "
    "name what leaks. Record for longer while the heap grows: gcwhy record PID --for 10m --leak",
    "few_allocations": "The recording has {count:count} {count:plural|sample|samples} of allocation, too few to name "
    "who allocates. Record with gcwhy record PID, or with settings=profile.",
    "no_humongous": "The recording's samples do not show who allocates the humongous objects. gcwhy record PID "
    "records every one.",
    "humongous_share": "At least {share:share} of all that is allocated is in humongous objects, of over {half:bytes}. "
    "They bypass the young generation, though they have forced few collections so far.",
    "no_system_gc": "The recording holds no call of System.gc(). Record for long enough to catch one.",
    "no_survivors": "The recording has no samples of surviving objects. Record with gcwhy record PID --leak. Under "
    "Shenandoah, newer JDKs take no such samples.",
    "histograms_grew_a_little": "Over {count} class histograms the heap's objects grew from {first:bytes} to "
    "{last:bytes}. That is too little to call a leak, so watch for longer.",
    "unproven": "The old generation was not collected during the recording, so these objects may be garbage. gcwhy "
    "record PID --leak tells, and finds what holds them.",
    "no_collections": "This recording's settings left out the GC events. Give the GC log with it, or record with gcwhy "
    "record PID.",
    "one_array": "Much of the growth is one array, which is replaced by a larger one each time it fills.",
    "weak_survivors": "Few surviving objects were sampled, so the method below is only a lead. To be sure, record for "
    "longer while the heap grows: gcwhy record PID --for 10m --leak",
    "system_gc_around": "Just before and after the calls, that thread was in the method below. Start looking there.",
    "system_gc_thread": "The thread “{thread}” makes the calls. Only JDK 17 and later record the calling method.",
    "crash": "The crash file gives the reason as {reason}.",
    "crash.no_reason": "The lines at the head of the crash file that give the reason are missing.",
    "crash.frame": "The frame at fault: {frame}",
    "crash.thread": "The thread: {thread}",
    "crash.library": "The fault is in native code, not in the heap. Update or replace that library; the crash file's "
    "“Java frames” show who called it.",
    "crash.jvm": "GC flags will not cure this. Move to the JDK's latest update, and look for Unsafe or JNI in the "
    "crash file's “Java frames”.",
    "native.refused": "The JVM crashed because the system refused it memory, not because its heap was full: {reason}.",
    "native.sizes": "At the crash: {parts:list}.",
    "native.make_room": "Give the machine more memory or swap, or lower -Xms and -Xmx, and see what else runs there.",
    "native.full": "The process takes {used:bytes} of the {limit:bytes} that it may have ({share:share}), with "
    "{outside:bytes} outside the heap. At the limit it is killed, with no OutOfMemoryError.",
    "native.no_room": "The heap may grow to {heap:bytes}, and {outside:bytes} is in use outside it. Together they "
    "pass the limit of {limit:bytes}, so the process will be killed before its heap is full.",
    "native.grew": "Outside the heap, {area} grew by {growth:bytes}, to {size:bytes}. -Xmx does not limit that.",
    "native.grows": "Outside the heap, {area} grew by {growth:bytes} ({rate:bytes} a minute), to {size:bytes}. -Xmx "
    "does not limit that.",
    "native.calm": "The JVM takes {outside:bytes} outside the heap. A container's limit must cover that as well as "
    "-Xmx.",
    "native.part": "{area} {size:bytes}",
    "native.parts": "Where the memory is: {parts:list}.",
    "native.fit_heap": "Limit the heap to {size:bytes}, which leaves room for the rest and a tenth to spare.",
    "native.raise_limit": "To keep the heap as it is, raise the limit to {size:bytes}.",
    "native.track": "Restart with native memory tracking, to see which part it is.",
    "native.fix.direct": "Look for direct buffers that are kept or never released, as in Netty. "
    "-XX:MaxDirectMemorySize turns the kill into an OutOfMemoryError that shows who allocates them.",
    "native.fix.threads": "Each thread has a stack. Look for a thread pool that has no bound or is never shut down.",
    "native.fix.metaspace": "Look for class loaders that are never dropped, or classes generated without end.",
    "native.fix.jvm": "Restart with -XX:NativeMemoryTracking=detail; jcmd PID VM.native_memory detail then shows "
    "which part of the JVM takes it.",
    "native.fix.untracked": "The JVM did not allocate this. Look for native libraries, zip streams that are never "
    "closed, and mapped files. With glibc, try MALLOC_ARENA_MAX=2.",
    "native.heap_limit": "a heap of up to {size:bytes}",
    "native.machine": "{size:bytes} in the machine or container",
    "native.free": "{size:bytes} left for the system to give",
    "native.neighbours": "This JVM held only {size:bytes}, so other processes took the memory. Stop or move some, or "
    "give the machine more memory or swap.",
    "native.other_limit": "Memory was free, so a limit refused it. Check ulimit -v, vm.max_map_count and "
    "vm.overcommit_memory, and whether this is a 32-bit JVM.",
    "native.thread_limit": "The system refused a thread. Check ulimit -u and the container's limit on processes. "
    "Docker before 20.10.10 also refuses threads to newer images.",
}
