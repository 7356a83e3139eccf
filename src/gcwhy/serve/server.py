"""Starts the app on a loopback port, and clears up after it."""

import os
import secrets
import shutil
import signal
import socket
import stat
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.serve.allocator import keep_freed_memory
from gcwhy.serve.app import make_app
from gcwhy.serve.logs import Library
from gcwhy.serve.uploads import Uploads
from gcwhy.sources.folders import unreadable

_HOST = "127.0.0.1"
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise UsageError(Message("serve.no_port", port=port, reason=os.strerror(error.errno or 0))) from error


def _rereadable(path: str, uploads: Uploads) -> str:
    """A log is read more than once, so what comes down a pipe is saved first."""
    try:
        if path != "-" and not stat.S_ISFIFO(Path(path).stat().st_mode):
            return path
    except OSError as error:
        raise unreadable(path, error) from error
    saved = uploads.folder(uploads.begin()) / ("stdin" if path == "-" else Path(path).name)
    with sys.stdin.buffer if path == "-" else Path(path).open("rb") as pipe, saved.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return str(saved)


def serve(paths: Sequence[str], port: int, announce: Callable[[str], None]) -> None:
    """Runs until a signal ends it. `announce` is given the address, with its token, once the port is open."""
    keep_freed_memory()
    with _listen(port) as listener, TemporaryDirectory(prefix="gcwhy-", ignore_cleanup_errors=True) as folder:
        token, uploads, library = secrets.token_urlsafe(24), Uploads(Path(folder)), Library()
        if paths:
            library.add([_rereadable(path, uploads) for path in paths], named=True).start()
        app = make_app(token, library, uploads)
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=1)
        )
        # Uvicorn passes each signal on once it has stopped, and the default action would leave the uploads behind.
        for number in _ENDING_SIGNALS:
            signal.signal(number, server.handle_exit)
        announce(f"http://{_HOST}:{listener.getsockname()[1]}/?token={token}")
        server.run([listener])
