"""What the words in a record mean: kinds of collection, bracketed qualifiers, phases and spaces."""

from gcwhy.messages import Message, catalogue

_QUALIFIERS = {
    "normal": "normal",
    "young": "young",
    "old": "old",
    "global": "global",
    "major": "major",
    "minor": "young",
    "mixed": "mixed",
    "partial": "mixed",
    "prepare mixed": "prepare_mixed",
    "concurrent start": "concurrent_start",
    "initial-mark": "concurrent_start",
    "concurrent mode failure": "concurrent_mode",
    "concurrent mode interrupted": "interrupted",
    "promotion failed": "promotion",
    "evacuation failure: pinned": "pinned",
    "unload classes": "unload",
    "process weakrefs": "weak",
}
# Each meaning, and the phases that have it, without their "Concurrent" or "Phase 1".
_PHASES = {
    "mark": "mark|marking|marking phase|mark live objects|mark from roots|par mark|mark continue",
    "roots": "scan root regions|root region scan|marking roots|mark roots",
    "root_wait": "root region scan waiting",
    "finish_marking": "finalize marking|rescan (parallel)|rescan (non parallel)|root rescan|grey object rescan",
    "preclean": "preclean|precleaning",
    "abortable": "abortable preclean",
    "sweep": "sweep",
    "reset": "reset|reset after collect|cleanup for next mark|clear claimed marks|mark free|reset relocation set"
    "|clear next bitmap|reset metadata|post compact|full gc epilog|destroy detached pages",
    "plan": "compute new object addresses|summary phase|prepare compaction|prepare for compaction|forward",
    "adjust": "adjust pointers|adjust roots|update references|update thread roots|init update refs|remap roots"
    "|thread roots|strong roots|final roots",
    "move": "move objects|compaction phase|compact heap",
    "copy": "evacuate collection set|parallel time|object copy|evacuation|relocate|scavenge",
    "prepare": "pre evacuate collection set|pre compact",
    "remembered": "merge heap roots|remembered set scanning|update rs|scan rs",
    "rebuild": "rebuild remembered sets|rebuild remembered sets and scrub regions",
    "finish": "post evacuate collection set",
    "other": "other",
    "cards": "clear ct",
    "code": "code root fixup|code root purge|code root migration",
    "references": "reference processing|weak refs processing|gc ref proc|weak references|weak roots|weak processing"
    "|process non strong|process non strong references|softreference|weakreference|finalreference"
    "|phantomreference|jni weak reference",
    "unload": "class unloading|unloading|purge metaspace",
    "tables": "scrub symbol table|scrub string table|scrub symbol & string tables",
    "select": "select relocation set|prepare relocation set",
    "cleanup": "cleanup|reclaim empty regions",
    "fill": "coalescing and filling",
    "young_part": "defnew|parnew|asparnew|scavenge before remark",
    "old_part": "tenured|cms|ascms",
}
_PHASE_MEANINGS = {name: key for key, names in _PHASES.items() for name in names.split("|")}


def _kind_key(kind: str) -> str | None:
    key = kind.replace("-", "_")
    return key if f"kind.{key}" in catalogue("terms") else None


def kind_name(kind: str, *, cycle: bool = False) -> Message:
    key = _kind_key(f"cycle-{kind}" if cycle else kind)
    return Message(f"terms.kind.{key}") if key else Message("terms.kind_unknown", kind=kind)


def kind_meaning(kind: str, *, cycle: bool = False) -> Message:
    key = _kind_key(f"cycle-{kind}" if cycle else kind)
    return Message(f"terms.does.{key}") if key else Message("terms.does_unknown")


def event_name(kind: str, cause: str | None, *, cycle: bool = False) -> Message:
    name = kind_name(kind, cycle=cycle)
    return Message("explain.with_cause", kind=name, cause=cause) if cause else name


def qualifier_key(word: str, kind: str | None) -> str | None:
    lowered = word.lower()
    key = _QUALIFIERS.get(lowered)
    if not key and lowered.startswith(("evacuation failure", "to-space")):
        key = "evacuation"
    if not key and kind == "degenerated":
        key = "outside" if lowered == "outside of cycle" else "degenerated_at"
    return key


def qualifier_meaning(word: str, kind: str | None) -> Message:
    return Message(f"terms.word.{qualifier_key(word, kind) or 'unknown'}")


def phase_meaning(name: str) -> Message | None:
    words = name.lower().split(": ")[-1].replace("-", " ")
    words = words.removeprefix("as").removeprefix("cms concurrent ").removeprefix("concurrent ")
    key = _PHASE_MEANINGS.get(words)
    return Message(f"terms.phase.{key}") if key else None
