from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

import gcwhy
from gcwhy.cli import gcwhy as command
from gcwhy.messages import language

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def path():
    return lambda name: DATA / f"{name}.log.gz"


@pytest.fixture(scope="session")
def log(path):
    return cache(lambda name: gcwhy.read(path(name))[0])


@pytest.fixture(scope="session")
def printed():
    """What a command prints. It runs in this process, which saves the second that starting one takes."""

    def run(*arguments, lang="en", columns=100):
        with language(lang):
            words, environment = list(map(str, arguments)), {"COLUMNS": str(columns), "LC_ALL": lang}
            done = CliRunner().invoke(command, words, env=environment, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


@pytest.fixture(scope="session")
def measured(path, tmp_path_factory):
    """H2's log beside a summary of native memory that shows 700 MB outside the heap."""
    summary = tmp_path_factory.mktemp("native") / "nmt.txt"
    summary.write_text(
        "Native Memory Tracking:\n\n"
        "Total: reserved=2000000KB, committed=978944KB\n"
        "-                 Java Heap (reserved=262144KB, committed=262144KB)\n"
        "-                    Thread (reserved=204800KB, committed=204800KB)\n"
        "-                     Other (reserved=512000KB, committed=512000KB)\n"
    )
    (run,) = gcwhy.read(path("h2-21-g1"), summary)
    return run
