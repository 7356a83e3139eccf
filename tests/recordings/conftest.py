import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
from recordings.helpers import SECRET

import gcwhy


@pytest.fixture
def read(tmp_path):
    def read(data, warnings=None):
        (tmp_path / "app.jfr").write_bytes(data)
        (run,) = gcwhy.read(tmp_path / "app.jfr", warn=pytest.fail if warnings is None else warnings.append)
        return run

    return read


@pytest.fixture(scope="session")
def shop(jdk, tmp_path_factory):
    """Gives the command that runs Shop.java, with a secret in every place where people keep one."""
    folder = tmp_path_factory.mktemp("shop")
    subprocess.run([jdk(8) / "javac", "-d", folder, Path(__file__).with_name("Shop.java")], check=True)

    def command(release, *flags, rounds=6000, rest_ms=1):
        # JDK 8's first compiler would refill allocation buffers without telling Flight Recorder.
        quick = ["-XX:TieredStopAtLevel=1", *(["-XX:-FastTLABRefill"] if release == 8 else [])]
        secrets = [f"-Ddb.url={SECRET}", f"-Dopts=a -XX:{SECRET}=1 -X{SECRET}"]
        java = [jdk(release) / "java", "-Xmx48m", *quick, *secrets, *flags]
        return [*java, "-cp", folder, "Shop", str(rounds), str(rest_ms), SECRET]

    return command


@pytest.fixture(scope="session")
def recorded(shop, tmp_path_factory):
    """Gives the recording and the GC log of one run."""
    folder = tmp_path_factory.mktemp("recorded")

    @cache
    def record(release, collector):
        recording, log = folder / f"{release}-{collector}.jfr", folder / f"{release}-{collector}.log"
        logging = [f"-Xloggc:{log}", "-XX:+PrintGCDetails"] if release == 8 else [f"-Xlog:gc*:file={log}"]
        start = f"-XX:StartFlightRecording=settings=profile,path-to-gc-roots=true,filename={recording}"
        command = shop(release, f"-XX:+Use{collector}GC", start, *logging)
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "DB_URL": SECRET})
        return recording, log

    return record
