from pathlib import Path

import pytest

from gcwhy.simulator import Source, simulate

PROGRAMS = Path(__file__).parents[2] / "examples" / "programs"


@pytest.fixture(scope="session")
def programs():
    return PROGRAMS


@pytest.fixture(scope="session")
def example():
    """Simulates one of the example programs under the flags on its second line."""

    def run(name, more="", **options):
        path = PROGRAMS / f"{name}.java"
        flags = path.read_text().splitlines()[1].split()[1:]
        if flags[0] == "--jdk":
            options, flags = {"jdk": int(flags[1])} | options, flags[2:]
        return simulate(path, [*flags, *more.split()], **options)

    return run


@pytest.fixture(scope="session")
def main():
    """Simulates these statements as the body of main, which is line 2."""

    def run(body, flags="-XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m", members="", **options):
        text = f"class Main {{ {members} public static void main(String[] args) {{\n{body}\n}} }}"
        return simulate(Source("Main.java", text), flags, **options)

    return run
