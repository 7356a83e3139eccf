MESSAGES = {
    "several": "{first} {more:count} more {more:plural|flag needs|flags need} a look.",
    "over_memory": "The heap may grow to {heap:bytes} on a machine with {memory:bytes}, so the JVM will swap "
    "or be killed.",
    "wide_references": "A {heap:bytes} heap loses compressed references, and may hold less than one of 31 GB.",
    "serial": "Serial collects a {heap:bytes} heap with one of {cpus:count} CPUs.",
    "threads": "{workers:count} GC threads share {cpus:count} CPUs.",
    "g1_young": "A young generation of fixed size keeps G1 from meeting its pause goal.",
    "occupancy": "Without UseCMSInitiatingOccupancyOnly, CMS also starts cycles by its own estimates.",
    "explicit": "DisableExplicitGC leaves ExplicitGCInvokesConcurrent with nothing to do.",
    "always_tenure": "Every object that survives one young collection is promoted.",
    "no_tlab": "Without TLABs, all threads contend for every allocation.",
    "obsolete": "JDK {jdk} ignores {flag}.",
}
