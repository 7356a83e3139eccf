"""Sets up .venv and runs lint, types, the import rules and the tests. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
STEPS = [
    ["python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-cache"],
    ["pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]],
]

if __name__ == "__main__":
    if not TOOLS.exists():
        venv.create(TOOLS.parent, with_pip=True)
    for tool, *arguments in STEPS:
        print("==", tool, *arguments, flush=True)
        if status := subprocess.call([TOOLS / tool, *arguments], cwd=ROOT):
            sys.exit(status)
