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
