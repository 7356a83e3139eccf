import pytest

from gcwhy.reading import runs_in
from gcwhy.sources import Chunk

M = 1 << 20
VERBOSE = """\
[0.250s] GC(0) Using Serial GC
[0.250s] GC(0)   Memory: 8192M
[0.250s] GC(0)   Maximum young generation size: 21M
[0.250s] GC(0)   Maximum heap size: 64M
[0.250s] GC(0) Collect on allocation
[0.252s] GC(0)   Eden: 12.00M->0.00M
[0.252s] GC(0)   Survivor: 0.00M->0.50M
[0.252s] GC(0)   Old: 0.00M->2.00M
[0.252s] GC(0)   Free: 0.00M->9.50M
[0.252s] GC(0) {0}Incremental GC (Collect on allocation) 12.00M->2.50M 2.125ms
[0.900s] GC(1) java.lang.System.gc()
[0.910s] GC(1)   Eden: 4.00M->0.00M
[0.910s] GC(1)   Survivor: 0.50M->0.00M
[0.910s] GC(1)   Old: 2.00M->1.50M
[0.910s] GC(1)   Free: 5.50M->10.00M
[0.910s] GC(1) {0}Full GC (java.lang.System.gc()) 6.50M->1.50M 9.750ms
"""
BRACKETED = """\
[[7000000000 GC: before  epoch: 1  cause: CollectOnAllocation]
[Incremental GC (CollectOnAllocation) 12288K->2560K, 0.0021250 secs]
 [7002125000 GC: after   epoch: 1  cause: CollectOnAllocation  policy: adaptive  type: incremental
  collection time: 2125000 nanoSeconds]]
[[7990250000 GC: before  epoch: 2  cause: java.lang.System.gc()]
[Full GC (java.lang.System.gc()) 6656K->1536K, 0.0097500 secs]
 [8000000000 GC: after   epoch: 2  cause: java.lang.System.gc()  policy: adaptive  type: complete
  collection time: 9750000 nanoSeconds]]
"""
STAMPED = """\
[252 msec: Incremental GC (CollectOnAllocation) 12288K->2560K, 0.0021250 secs]
[910 msec: Full GC (JavaLangSystemGC) 6656K->1536K, 0.0097500 secs]
"""


def only(text, *words):
    return "".join(line for line in text.splitlines(keepends=True) if any(word in line for word in words))


def read(text):
    (run,) = runs_in([Chunk("out.log", text.encode())])
    return run


@pytest.mark.parametrize(
    ("text", "sized", "end"),
    [
        (VERBOSE.format("Pause "), True, 0.91),
        (VERBOSE.format(""), True, 0.91),
        (only(VERBOSE.format(""), " GC ("), True, 0.91),
        (BRACKETED, True, 8),
        (only(BRACKETED, "secs"), True, None),
        (only(BRACKETED, "epoch", "nano"), False, 8),
        (STAMPED, True, 0.91),
    ],
)
def test_every_form_gives_the_same_two_pauses(text, sized, end):
    run = read(text)
    assert (run.setup.vm, run.dialect, run.collector, run.jdk) == ("graalvm", "graalvm", "native-serial", None)
    assert run.pauses.select("kind", "duration_s").rows() == [("young", 0.002125), ("full", 0.00975)]
    assert run.pauses["cause"][1] == "System.gc()"
    sizes = [(12 * M, 2.5 * M), (6.5 * M, 1.5 * M)] if sized else [(None, None)] * 2
    assert run.pauses.select("heap_before_bytes", "heap_after_bytes").rows() == sizes
    assert run.pauses["heap_capacity_bytes"].count() == 0
    assert run.end == end
    assert not run.unread


def test_verbose_adds_the_spaces_and_the_limit():
    run = read(VERBOSE.format(""))
    first = run.pauses.row(0, named=True)
    assert (first["eden_before_bytes"], first["survivor_after_bytes"], first["promoted_bytes"]) == (
        12 * M,
        M / 2,
        2 * M,
    )
    assert (run.setup.heap_max_bytes, run.setup.memory_bytes) == (64 * M, 8192 * M)


def test_a_restart_is_a_new_run():
    for text in (VERBOSE.format(""), STAMPED):
        assert len(runs_in([Chunk("out.log", (text + text.replace("125", "126").replace("75", "76")).encode())])) == 2


def test_a_torn_pause_is_counted_as_unread():
    assert [place.line for place in read(STAMPED + "[Incremental GC (CollectOnAllocation) 122").unread] == [3]


def test_hotspot_full_gc_is_left_to_hotspot():
    assert read("[Full GC (System.gc())  6656K->1536K(19456K), 0.0097500 secs]\n").setup.vm == "hotspot"
