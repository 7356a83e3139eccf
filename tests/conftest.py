import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gcwhy.messages import Message, catalogue

settings.register_profile(
    "quick", max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def every_message_exists():
    """A message is worded only if it is shown, so a wrong key would otherwise hide until a user met it."""
    make = Message.__init__

    def checked(self, key, /, **arguments):
        topic, name = key.split(".", 1)
        assert name in catalogue(topic), f"no message {key}"
        make(self, key, **arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Message, "__init__", checked)
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs the command as a user would, and gives the finished process."""

    def run(*arguments, stdin=None, cwd=None, env=None):
        return subprocess.run(
            [sys.executable, "-m", "gcwhy", *map(str, arguments)],
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env={**os.environ, "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "COLUMNS": "100", **(env or {})},
            timeout=120,
        )

    return run


@pytest.fixture(scope="session")
def jdk():
    """Gives the bin folder of a JDK release. GCWHY_JDKS names a folder with one JDK per release: 8/, 11/ and so on."""

    def find(release):
        if "GCWHY_JDKS" not in os.environ:
            pytest.skip("set GCWHY_JDKS to test against real JVMs")
        return Path(os.environ["GCWHY_JDKS"], str(release), "bin")

    return find


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "firefox"} & set(item.fixturenames):
            item.add_marker("browser")
