"""Advice on the space for classes and for compiled code."""

from gcwhy.analysis.columns import known
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.jvm import Advices, Jvm, size_flag
from gcwhy.hotspot import flag_families, releases
from gcwhy.messages import Message
from gcwhy.units import G, M

_LARGEST_CODE_CACHE = 2 * G
CLASS_LOADERS = Advice(Message("advice.classes.loaders"), command="jcmd PID VM.classloader_stats")


def _most_used(jvm: Jvm) -> float:
    """The printout at exit counts too: classes may have been loaded since the last collection that shows them."""
    printouts = jvm.run.arrays.printouts
    printed = printouts["used_bytes"][printouts.text("space").among("metaspace")]
    return max(float(known(sizes).max(initial=0)) for sizes in (jvm.case["metaspace_before_bytes"], printed))


def _set_size(jvm: Jvm, name: str) -> int:
    return jvm.flags.number(name) if name in jvm.flags else 0


def more_metaspace(jvm: Jvm) -> Advice:
    """A higher limit, and not none: a limit keeps a class leak from taking the machine."""
    name = "MaxPermSize" if jvm.surely(releases.PERMANENT_GENERATION) else "MaxMetaspaceSize"
    if not (reached := max(_most_used(jvm), _set_size(jvm, name))):
        return Cure(Message("advice.classes.no_limit"), remove=("-XX:MaxMetaspaceSize", "-XX:CompressedClassSpaceSize"))
    flag = size_flag(f"-XX:{name}=", max(2 * reached, 256 * M))
    return Cure(Message("advice.classes.limit", reached=reached), (flag,), ("-XX:CompressedClassSpaceSize",))


def class_metadata(jvm: Jvm, found: facts.ClassMetadata) -> Advices:
    permanent = jvm.surely(releases.PERMANENT_GENERATION)
    if found.kind == "limit":
        yield more_metaspace(jvm)
    if found.kind in ("leak", "limit"):
        yield Advice(Message("advice.classes.loaders_in_dump")) if permanent else CLASS_LOADERS
        return
    name = "PermSize" if permanent else "MetaspaceSize"
    size = max(2 * _most_used(jvm), 128 * M) * (2 if found.kind == "churn" else 1)
    size = max(size, 2 * _set_size(jvm, name))
    flags = [size_flag(f"-XX:{name}=", size)]
    # A lower limit would cap the threshold. One that is not known is left alone: it may be higher.
    if 0 < _set_size(jvm, f"Max{name}") < size:
        flags.append(size_flag(f"-XX:Max{name}=", size))
    yield Cure(Message("advice.classes.threshold"), tuple(flags))
    if found.kind == "churn":
        yield Advice(Message("advice.classes.reuse"))


def code_cache(jvm: Jvm, found: facts.CodeCache) -> Advices:
    """A collection starts each time compiled code has grown by a share of the cache, so a larger one needs fewer."""
    now = jvm.flags.number("ReservedCodeCacheSize")
    if now < _LARGEST_CODE_CACHE:
        flag = size_flag("-XX:ReservedCodeCacheSize=", min(max(4 * now, 256 * M), _LARGEST_CODE_CACHE))
        yield Cure(Message("advice.code_cache"), (flag,), flag_families.CODE_SEGMENTS)
    if not jvm.run.format.print_flags:  # JDK 8 lacks the command
        yield Advice(Message("advice.code_cache.look"), command="jcmd PID Compiler.codecache")
