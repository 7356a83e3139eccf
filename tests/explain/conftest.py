import subprocess

import pytest
from explain.helpers import DATA


@pytest.fixture(scope="session")
def classes(jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    subprocess.run([jdk(8) / "javac", "-d", folder, *DATA.glob("*.java")], check=True)
    return folder
