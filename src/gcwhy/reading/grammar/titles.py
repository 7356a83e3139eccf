"""A pause's title is a kind and an open set of bracketed words: a new one must never lose the pause."""

import re
from typing import Any

from gcwhy.hotspot.causes import ERGONOMICS

BRACKETS = r"(?: ?\((?:[^()\[\]]|\([^()]*\))*\))*"

_KINDS = {"degenerated-gc": "degenerated", "incremental-gc": "young", "full-gc": "full"}
# Brackets that say what a pause did. The first of any others is its cause.
_QUALIFIER = re.compile(
    r"normal|concurrent (start|mode.*)|prepare mixed|mixed|partial|young|old|global|major|minor|initial-mark"
    r"|evacuation failure.*|to-space.*|promotion failed|unload classes|process weakrefs|update refs",
    re.IGNORECASE,
)
_FAILURES = {
    "concurrent mode failure": "concurrent-mode",
    "promotion failed": "promotion",
    "evacuation failure": "evacuation",
    "to-space": "evacuation",
}
_HAVE_CAUSES = {"young", "mixed", "full", "initial-mark", "remark"}
_COLLECTORS = {
    "zgc": {"mark-start", "mark-end", "relocate-start"},
    "shenandoah": {"init-mark", "final-mark", "init-update-refs", "final-update-refs", "degenerated"},
    "g1": {"mixed", "cleanup"},
}


def bracketed(text: str) -> list[str]:
    return re.findall(r"\(((?:[^()]|\([^()]*\))*)\)", text)


def slug(title: str) -> str:
    name = "-".join(title.lower().split())
    return _KINDS.get(name, name)


def pause_labels(kind: str, words: list[str]) -> dict[str, Any]:
    lowered = [word.lower() for word in words]
    if kind == "young" and ("mixed" in lowered or "partial" in lowered):
        kind = "mixed"
    cause = next((word for word in words if not _QUALIFIER.fullmatch(word)), None) if kind in _HAVE_CAUSES else None
    collector = next((name for name, kinds in _COLLECTORS.items() if kind in kinds), None)
    if not collector and cause:
        collector = "g1" if cause.startswith("G1 ") else "cms" if cause.startswith("CMS ") else None
        collector = "parallel" if cause == ERGONOMICS else collector
    return {
        "kind": kind,
        "cause": cause,
        "qualifiers": "; ".join(word for word in words if word != cause) or None,
        "failure": next((name for text, name in _FAILURES.items() if any(text in word for word in lowered)), None),
        "collector": collector,
    }
