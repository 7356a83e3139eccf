"""Starts `gcwhy serve` as a user would."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

PATIENCE_S = 120
"""Only a failure waits this long. A busy machine can be many times slower than an idle one."""


class App:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.origin, self.port, self.token = f"http://{parts.netloc}", parts.port, parts.query.removeprefix("token=")
        self.client = httpx.Client(base_url=self.origin, trust_env=False, timeout=PATIENCE_S)

    def url(self, path, **query):
        return str(httpx.URL(self.origin + path, params={"token": self.token, **query}))

    def ask(self, path, method="GET", *, content=None, json=None, headers=None, **query):
        return self.client.request(method, self.url(path, **query), content=content, json=json, headers=headers)

    def wait_for(self, log, after=0, **query):
        while (news := self.ask(f"/logs/{log}/news", **query).json())["version"] == after:
            pass
        return news

    def drop(self, files):
        """Gives the id of the log once it has been read. `files` maps names to bytes."""
        drop = self.ask("/drops", "POST").json()["drop"]
        for name, data in files.items():
            self.ask(f"/drops/{drop}", "PUT", content=data, name=name).raise_for_status()
        log = self.ask(f"/drops/{drop}", "POST").json()["log"]
        self.wait_for(log)
        return log


@contextmanager
def running(*arguments, temporary, stdin=subprocess.DEVNULL):
    """The test fails if the server writes a traceback."""
    command = [sys.executable, "-m", "gcwhy", "serve", *map(str, arguments)]
    env = {**os.environ, "LC_ALL": "C.UTF-8", "TMPDIR": str(temporary)}
    with (
        (temporary / "stderr").open("w") as errors,
        subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=errors, text=True, env=env) as process,
    ):
        try:
            app = App(process)
            with app.client:
                yield app
        finally:
            process.terminate()
    assert "Traceback" not in (complaints := (temporary / "stderr").read_text()), complaints
