"""Sets up .venv and runs lint, types, the import rules and the tests. Other arguments go to pytest.

With --oldest it runs only the tests, in an environment of its own that has each library at the oldest version that
pyproject.toml allows.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINT = [["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports", "--no-cache"]]


def oldest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [requirement.replace(">=", "==") for requirement in project["dependencies"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--oldest", action="store_true")
    options, for_pytest = parser.parse_known_args()

    name = ".venv-oldest" if options.oldest else ".venv"
    tools = ROOT / name / ("Scripts" if os.name == "nt" else "bin")
    if not tools.exists():
        subprocess.check_call([sys.executable, "-m", "venv", tools.parent])
    install = ["python", "-m", "pip", "install", "--quiet", "--editable"]
    steps = [[*install, ".[test]", *oldest_versions()]] if options.oldest else [[*install, ".[dev]"], *LINT]
    # Hundreds of tests start gcwhy anew, which takes three times as long without compiled bytecode.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}

    def start(tool: str, *arguments: str) -> subprocess.Popen[bytes]:
        print("==", tool, *arguments, flush=True)
        return subprocess.Popen([tools / tool, *arguments], cwd=ROOT, env=environment)

    for step in steps:
        if status := start(*step).wait():
            return status
    # With no cache, mypy keeps one core busy for over a minute, so it runs beside the tests.
    running = [] if options.oldest else [start("mypy")]
    running.append(start("pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", *for_pytest))
    return max(abs(each.wait()) for each in running)


if __name__ == "__main__":
    sys.exit(main())
