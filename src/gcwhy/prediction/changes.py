"""The flags that a run would have: new ones over the current ones, as the JVM would combine them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flag_families import NO_AGEING, YOUNG_SIZE, left_behind
from gcwhy.hotspot.flags import COLLECTORS, Flags
from gcwhy.messages import Message
from gcwhy.prediction.model import Fitted
from gcwhy.prediction.refusals import MEASURE
from gcwhy.prediction.results import Refusal
from gcwhy.prediction.settings import HEAP, MODELLED, SHARES_OF_MEMORY, in_bytes, modelled
from gcwhy.prediction.threads import collector_of

_SHARES = {share for shares in SHARES_OF_MEMORY.values() for share in shares}
_IDLE = ("Print", "Unlock", "HeapDump", "UseGCLog", "GCLog", "NumberOfGCLog")  # these change no collection


class Proposed(NamedTuple):
    flags: Flags
    remove: tuple[str, ...]
    """The beginnings of the current flags that have to go."""
    notes: list[Message]


def changed(model: Fitted, new: Flags, remove: Iterable[str] = ()) -> Proposed:
    """Each new flag overrides only itself, except that another collector starts from its own defaults."""
    notes: list[Message] = []
    removed = tuple(remove)
    current = model.flags.without(removed)
    if new.collector not in (None, collector_of(model.flags).name):
        removed = tuple(dict.fromkeys((*removed, *leftovers(model.stated, new.collector))))
        current = _for_other_collector(model, current.without(removed), new, notes)
    flags = _with_heap(model, current, new, model.given.without(removed), notes)
    differing = [name for name, value in new.values.items() if model.flags.values.get(name) != value]
    read = (*MODELLED[collector_of(flags).name], *_SHARES, *COLLECTORS)
    if ignored := [new.spell(name) for name in differing if name not in read and not name.startswith(_IDLE)]:
        notes.append(Message("whatif.unmodelled", flags=ignored))
    if "NewRatio" in differing and "NewSize" in flags:
        notes.append(Message("whatif.size_beats_ratio"))
    elif "MaxHeapSize" in differing and "MaxNewSize" in flags and "MaxNewSize" not in new:
        notes.append(Message("whatif.young_stays", young=flags.number("MaxNewSize")))
    return Proposed(flags, removed, notes)


def check_modelled(model: Fitted, new: Flags, flags: Flags) -> None:
    """Refuses a question in which nothing that the model reads would change, though something else would."""
    name = collector_of(flags).name
    same = name == collector_of(model.flags).name and modelled(flags, name) == modelled(model.flags, name)
    others = (each for each in new.values if each not in (*MODELLED[name], *_SHARES, *COLLECTORS))
    ignored = [
        each for each in others if not each.startswith(_IDLE) and model.flags.values.get(each) != new.values[each]
    ]
    if same and ignored:
        raise Refusal(Message("whatif.only_unmodelled", flags=[new.spell(each) for each in ignored]), MEASURE)


def leftovers(stated: Flags, new: str | None) -> tuple[str, ...]:
    """What to remove on leaving the collector for `new`."""
    old = collector_of(stated)
    gone = left_behind(stated if stated.values.keys() - set(HEAP) else None, old.name, new)
    # CMS chooses these for itself, and JDK 8's header lists them as if they had been set.
    return tuple(dict.fromkeys((*gone, *YOUNG_SIZE, *NO_AGEING))) if old.sweeps else gone


def _for_other_collector(model: Fitted, current: Flags, new: Flags, notes: list[Message]) -> Flags:
    if new.collector not in model.collectors:
        names = [traits(name).title for name in model.collectors]
        raise Refusal(Message("whatif.other_collector", collector=traits(new.collector).title, known=names), MEASURE)
    kept = {name: value for name, value in current.values.items() if name in HEAP or name in model.stated}
    current = replace(current, values=kept)
    by_flag = traits(new.collector).stalls and (current.jdk or 0) in releases.ZGC_GENERATIONAL_BY_FLAG
    if by_flag and not current.merged(new).on("ZGenerational"):
        notes.append(Message("whatif.generational"))
    return current


def _with_heap(model: Fitted, current: Flags, new: Flags, given: Flags, notes: list[Message]) -> Flags:
    """A share of memory sizes the heap only where no -Xmx or -Xms is `given`."""
    values = dict(current.values)
    for name, shares in SHARES_OF_MEMORY.items():
        asked = [share for share in shares if share in new and new.values[share] != values.get(share)]
        if asked and (name in given or name in new):
            (size,) = Flags({name: current.merged(new).number(name)}).spelled()
            notes.append(Message("whatif.size_beats_share", share=new.spell(asked[0]), size=size))
        elif asked:
            values.pop(name, None)
            notes.append(Message("whatif.share_needs_no_size", share=new.spell(asked[0])))
    flags = in_bytes(replace(current, values=values).merged(new), model.setup.memory_bytes)
    if "MaxHeapSize" not in flags:
        raise UsageError(Message("whatif.no_memory"))
    most = flags.number("MaxHeapSize")
    initial = flags.number("InitialHeapSize") or min(model.flags.number("InitialHeapSize"), most) or most
    if initial > most and "InitialHeapSize" not in new:
        notes.append(Message("whatif.lower_initial", initial=initial, maximum=most))
        initial = most
    least = min(flags.number("MinHeapSize") or initial, initial)
    return flags.merged(Flags({"InitialHeapSize": initial, "MinHeapSize": least}))
