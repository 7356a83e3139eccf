"""Rewrites jvm/flag_names.txt from real JVMs: python scripts/record_flag_names.py FOLDER_OF_JDKS"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from gcwhy.hotspot.releases import RELEASES

UNLOCK = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"]
KINDS = {"bool": "bool", "double": "double", "ccstr": "text", "ccstrlist": "text"}


def main() -> None:
    releases: dict[tuple[str, str], list[int]] = defaultdict(list)
    for release in RELEASES:
        java = Path(sys.argv[1], str(release), "bin", "java")
        table = subprocess.run([java, *UNLOCK, "-XX:+PrintFlagsFinal", "-version"], capture_output=True, text=True)
        for kind, name in re.findall(r"^ *(\w+) (\w+) +:?=", table.stdout, re.MULTILINE):
            releases[name, KINDS.get(kind, "int")].append(release)
    rows = [f"{name} {kind} {' '.join(map(str, found))}\n" for (name, kind), found in sorted(releases.items())]
    (Path(__file__).parents[1] / "src/gcwhy/hotspot/flag_names.txt").write_text("".join(rows))


if __name__ == "__main__":
    main()
