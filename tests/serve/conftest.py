from pathlib import Path

import pytest
from serve.running import running

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def app(temporary):
    with running(temporary=temporary) as started:
        yield started


@pytest.fixture(scope="session")
def leak():
    return EXAMPLES / "leak-jdk8-parallel.log"


@pytest.fixture(scope="session")
def healthy():
    return EXAMPLES / "healthy-jdk11-g1.log"
