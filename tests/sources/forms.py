"""Ways to save, wrap and pack a log, and a plain view of what comes back."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import tempfile
import zipfile
from compression import zstd
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gcwhy.sources import Chunk, read_chunks

STAMP = "2026-03-04T05:06:07.123456789Z"
SECOND = datetime(2026, 3, 4, 5, 6, 7, tzinfo=UTC).timestamp()

JVM_LINES = [
    "[0.003s][info][gc] Using G1",
    "[2026-03-04T05:06:07.123+0000][812][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->3M(256M) 4.1ms",
    "[1.702s][trace] GC(0) |   0|0x0000000707000000, 0x0000000708000000|  0%| F|  |TAMS 0x0000000707000000| Untracked ",
    "GC(0) |   0|0x0000000707000000|  0%| F|",
    "2026-03-04T05:06:07.123+0000: 0.215: [GC (Allocation Failure) [PSYoungGen: 6K->1K(9K)] 6K->4K(19K), 0.002 secs] ",
    "2026-03-04T05:06:07.123-0800: 2026-03-04T05:06:07.123-0800: [Full GC 1K->1K(2K), 0,01 secs]",
    "2026-03-04 05:06:07 GC log file created gc.log.1",
    "CommandLine flags: -XX:+PrintGC -Dpath=C:\\new\\u0041",
    "Application time: 0.0012 seconds",
    "{Heap before GC invocations=1 (full 0):",
    "  eden space 8192K,  26% used [0x00000000ff600000, 0x00000000ff829140)",
    "- age   1:     521928 bytes,     521928 total",
    ": 5431K->509K(9216K), 0.0031 secs]",
    "}",
    "",
    '<gc-start id="3" type="scavenge" timestamp="2026-03-04T05:06:07.123">',
    "Heap",
]
LOG = "".join(f"{line}\n" for line in JVM_LINES).encode()


def docker(text, channel="stdout", time=STAMP):
    record = json.dumps({"log": text, "stream": channel, "time": time}, separators=(",", ":"), ensure_ascii=False)
    return record.replace(">", "\\u003e").replace("<", "\\u003c")


def _pieces(line, size=19):
    return [line[start : start + size] for start in range(0, len(line), size)]


WRAPS = {
    "cri": lambda line: [f"{STAMP} stdout F {line}"],
    "cri-pieces": lambda line: [*(f"{STAMP} stdout P {piece}" for piece in _pieces(line)), f"{STAMP} stdout F "],
    "docker": lambda line: [docker(line + "\n")],
    "docker-tty": lambda line: [docker(line + "\r\n")],
    "docker-pieces": lambda line: [docker(piece) for piece in _pieces(line + "\n")],
    "docker-spaced": lambda line: [json.dumps({"log": line + "\n", "stream": "stdout", "time": STAMP})],
    "fluent-bit": lambda line: [json.dumps({"time": STAMP, "log": line, "kubernetes": {"pod_name": "shop"}})],
    "kubectl": lambda line: [f"[pod/shop-7d9f/app] {line}"],
    "timestamps": lambda line: [f"{STAMP} {line}"],
    "compose": lambda line: [f"\x1b[36mshop-1  | \x1b[0m{line}"],
    "swarm": lambda line: [f"shop_web.1.k3x9q0w8e7r6t5y4u3i2o1p0a@node-1.example.org    | {line}"],
    "rfc3164": lambda line: [f"Mar  4 05:06:07 host1 java[812]: {line}"],
    "rfc5424": lambda line: [f'<14>1 {STAMP} host1 java 812 - [a b="c\\"]"] {line}'],
    "journal": lambda line: [f"2026-03-04T05:06:07+0000 host1 java[812]: {line}"],
    "journal-json": lambda line: [json.dumps({"_PID": "812", "MESSAGE": line, "__REALTIME_TIMESTAMP": "1"})],
    "loki": lambda line: [
        json.dumps({"labels": {"pod": "shop"}, "line": line, "timestamp": STAMP}).replace(">", "\\u003e")
    ],
    "filebeat": lambda line: [json.dumps({"@timestamp": STAMP, "log": {"file": {"path": "/gc.log"}}, "message": line})],
    "tanuki": lambda line: [f"INFO   | jvm 1    | 2026/03/04 05:06:07 | {line}"],
}

SAVES = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf16be-bom": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf16le": lambda text: text.encode("utf-16-le"),
    "utf16be": lambda text: text.encode("utf-16-be"),
    "utf32": lambda text: text.encode("utf-32"),
    "hole": lambda text: bytes(5003) + text.encode(),
    "hole-utf16le": lambda text: bytes(5002) + text.encode("utf-16-le"),
    "hole-utf16be": lambda text: bytes(5002) + text.encode("utf-16-be"),
    "holes": lambda text: text.replace("\n", "\n\0\0\0\0\0\0\0").encode(),
    "nbsp": lambda text: text.replace(" ", "\u00a0").encode(),
}


class _Pipe(io.BytesIO):
    """A zip written to this states each member's size after its content."""

    def seek(self, *_):
        raise OSError


def zipped(members, method=zipfile.ZIP_DEFLATED, *, piped=False, zip64=False):
    buffer = _Pipe() if piped else io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            with archive.open(name, "w", force_zip64=zip64) as file:
                file.write(content)
    return buffer.getvalue()


def tarred(members, layout=tarfile.PAX_FORMAT):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=layout) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


PACKS = {
    "gz": gzip.compress,
    "gz-frames": lambda data: gzip.compress(data[:50]) + gzip.compress(data[50:]),
    "bz2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "zstd": zstd.compress,
    "zstd-frames": lambda data: zstd.compress(data[:50]) + zstd.compress(data[50:]),
    "tar": lambda data: tarred({"gc.log": data}),
    "tar-long-name": lambda data: tarred({"a" * 200: data}, tarfile.GNU_FORMAT),
    "zip": lambda data: zipped({"gc.log": data}),
    "zip-stored": lambda data: zipped({"gc.log": data}, zipfile.ZIP_STORED),
    "zip-bzip2": lambda data: zipped({"gc.log": data}, zipfile.ZIP_BZIP2),
    "zip-lzma": lambda data: zipped({"gc.log": data}, zipfile.ZIP_LZMA),
    "zip64": lambda data: zipped({"gc.log": data}, zip64=True),
    "zip-piped": lambda data: zipped({"gc.log": data}, piped=True),
    "zip64-piped": lambda data: zipped({"gc.log": data}, piped=True, zip64=True),
    "zip-stored-piped": lambda data: zipped({"gc.log": data}, zipfile.ZIP_STORED, piped=True),
}


class Line(NamedTuple):
    text: bytes
    number: int
    clock: float | None


def by_stream(chunks):
    """Each (file, stream)'s lines, after checking what `Chunk` promises."""
    streams = {}
    for chunk in (item for item in chunks if isinstance(item, Chunk)):
        lines = streams.setdefault((chunk.file, chunk.stream), [])
        assert chunk.data and b"\r" not in chunk.data and b"\0" not in chunk.data
        assert not lines or lines[-1].text.endswith(b"\n")
        texts = chunk.data.splitlines(keepends=True)
        first = lines[-1].number + 1 if lines else 1
        numbers = range(first, first + len(texts)) if chunk.lines is None else chunk.lines.tolist()
        clock = [None] * len(texts) if chunk.clock is None else [t if t == t else None for t in chunk.clock.tolist()]
        lines += [Line(*line) for line in zip(texts, numbers, clock, strict=True)]
    return streams


def read(content, warnings=None, **options):
    """Each stream's lines. A warning fails the test unless there is a list for it."""
    said = [] if warnings is None else warnings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        streams = by_stream(read_chunks([path], warn=said.append, **options))
    assert warnings is not None or not said
    return {
        (file.removeprefix(str(path)).removeprefix("/") + " " + stream).strip(): lines
        for (file, stream), lines in streams.items()
    }


def text_of(content, warnings=None, **options):
    return b"".join(line.text for lines in read(content, warnings, **options).values() for line in lines)
