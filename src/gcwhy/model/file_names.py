"""Short names for files that still tell them apart."""

import re
from collections import Counter
from collections.abc import Iterable


def short_names(files: Iterable[str]) -> dict[str, str]:
    """Each file's name with as many of its folders as it takes: `a/gc.log` and `b/gc.log`, but a lone `gc.log`."""
    steps = {file: re.split(r"[/\\]", file) for file in files}
    names: dict[str, str] = {}
    for depth in range(1, max(map(len, steps.values()), default=0) + 1):
        endings = {file: "/".join(parts[-depth:]) for file, parts in steps.items()}
        counts = Counter(endings.values())
        names = {file: ending for file, ending in endings.items() if counts[ending] == 1} | names
    return {file: names.get(file, file) for file in steps}
