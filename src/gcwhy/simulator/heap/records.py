"""What a simulated heap reports: its collections, and the steps that lead through them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gcwhy.messages import Message


@dataclass(frozen=True, slots=True)
class Origin:
    """The objects of one type from one place in the program. `role` is "program", "jvm" or "unused"."""

    id: int
    name: str | Message | None  # what the program stored them in, such as `kept[i]`
    type: str | None
    line: int | None
    role: str = "program"
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """Objects of one origin and age in one space. Ages are kept in survivor spaces only."""

    origin: Origin
    count: int
    bytes: int
    age: int | None = None
    reachable: int | None = None  # how many the program can still reach; known while few objects are alive


@dataclass(frozen=True, slots=True)
class Move:
    """`source` and `target` are names of spaces; None for new objects and for freed ones.

    `why` is allocated, copied, aged, overflowed, compacted, stuck, freed, or weak, soft or phantom for a cleared
    referent. A young collection copies to "to"; the survivors then swap names.
    """

    origin: Origin
    count: int
    bytes: int
    source: str | None
    target: str | None
    why: str
    age: int | None = None


@dataclass(frozen=True, slots=True)
class SpaceState:
    name: str  # eden, from, to or old; on G1 eden, survivor, old or humongous
    address: int
    used: int
    capacity: int
    blocks: tuple[Block, ...] = ()  # they add up to `used`; given in steps only
    regions: int = 0  # how many of G1's it holds


class RegionState(NamedTuple):
    kind: str  # free, eden, survivor, old, archive, humongous, or continues for a humongous object's later regions
    used: int


@dataclass(frozen=True, slots=True)
class Regional:
    """What only G1 has. Its old and humongous spaces share one capacity: all that young does not take."""

    region_bytes: int
    committed: int
    humongous: SpaceState
    archive_regions: int  # among old's
    regions: tuple[RegionState, ...]  # the committed ones by address; given in steps only


@dataclass(frozen=True, slots=True)
class HeapState:
    eden: SpaceState
    from_space: SpaceState
    to_space: SpaceState
    old: SpaceState
    young_committed: int
    metaspace: int
    regional: Regional | None = None

    @property
    def spaces(self) -> tuple[SpaceState, ...]:
        if self.regional:
            return self.eden, self.from_space, self.old, self.regional.humongous
        return self.eden, self.from_space, self.to_space, self.old

    @property
    def regions(self) -> tuple[RegionState, ...]:
        return self.regional.regions if self.regional else ()

    @property
    def region_bytes(self) -> int | None:
        return self.regional.region_bytes if self.regional else None

    @property
    def young_used(self) -> int:
        return self.eden.used + self.from_space.used

    @property
    def young_capacity(self) -> int:
        return self.eden.capacity + self.from_space.capacity

    @property
    def used(self) -> int:
        return self.young_used + self.old.used + (self.regional.humongous.used if self.regional else 0)

    @property
    def capacity(self) -> int:
        return self.regional.committed if self.regional else self.young_capacity + self.old.capacity


@dataclass(frozen=True, slots=True)
class Tenuring:
    desired_survivor_bytes: int
    threshold: int
    max_threshold: int
    ages: dict[int, int]


@dataclass(frozen=True, slots=True)
class Collection:
    """One collection. Times are estimates."""

    kind: str  # young, mixed, full, initial-mark, remark or cleanup
    cause: str | None
    line: int | None  # of the Java source; None before and after main
    heap_before_bytes: int
    heap_after_bytes: int
    young_after_bytes: int
    old_after_bytes: int
    promoted_bytes: int
    freed_bytes: int
    text: Message  # the reasons and the effects as one paragraph
    outcome: str  # done; or, for a young collection, refused (it did nothing) or failed (old overflowed)
    # G1's young pause is normal, concurrent-start, prepare-mixed or mixed. A full one that is not plain is
    # last-resort, or on G1 upgraded (from a young pause that left no region free). CMS's remark may be precleaned.
    phase: str | None
    file: str | None
    start_s: float
    estimated_duration_s: float
    tenuring: Tenuring | None
    moves: tuple[Move, ...]
    reasons: tuple[Message, ...] = field(repr=False)  # why it ran
    effects: tuple[Message, ...] = field(repr=False)
    before: HeapState = field(repr=False)
    collected: HeapState = field(repr=False)  # before any resizing
    after: HeapState = field(repr=False)
    # What the pause does to a concurrent cycle: start, undo (start and call off) or abort.
    cycle: str | None = field(repr=False)
    # How Serial's full collection is logged. Up to JDK 12 it is "inside" the young pause before it; later it
    # "follows" as a pause of its own. On JDK 8 it may be "alone" in a pause that is headed as a young one.
    nesting: str | None = field(repr=False)
    precedes_full: bool = field(repr=False)


@dataclass(frozen=True, slots=True)
class Output:
    text: str
    stream: str  # out or err


@dataclass(frozen=True, slots=True)
class Step:
    """`kind` is start, allocate, output, collect, concurrent, error, exit, or fold for steps that are left out."""

    kind: str
    line: int | None
    title: Message
    heap: HeapState  # after the step
    reasons: tuple[Message, ...] = ()
    moves: tuple[Move, ...] = ()
    effects: tuple[Message, ...] = ()
    event: int | None = None  # for collect: the index of the collection
    output: str | None = None  # for output and fold: the program's text
    file: str | None = None
    thread: str | None = None
