from functools import cache
from pathlib import Path

import pytest

import gcwhy

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def path():
    return lambda name: DATA / f"{name}.log.gz"


@pytest.fixture(scope="session")
def log(path):
    return cache(lambda name: gcwhy.read(path(name))[0])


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
