"""JSON as log stores export it, and the quick way through regular wrappers."""

import json
from datetime import UTC, datetime

import pytest
from sources.forms import JVM_LINES, LOG, SECOND, STAMP, WRAPS, read, text_of

from gcwhy.sources import templates

EVENTS = [
    {"logStreamName": stream, "timestamp": int(SECOND * 1000) + n, "message": line, "eventId": "7"}
    for n, line in enumerate(JVM_LINES)
    for stream in ("a", "b")
]


def texts(content, **options):
    return {name: b"".join(line.text for line in lines) for name, lines in read(content, **options).items() if name}


@pytest.mark.parametrize("indent", [None, 2, 4])
@pytest.mark.parametrize("shape", [lambda events: events, lambda events: {"events": events, "next": "x"}])
@pytest.mark.parametrize("size", [1000, 1 << 20])
def test_an_array_indented_or_on_one_line(indent, shape, size):
    content = json.dumps(shape(EVENTS), indent=indent).replace(">", "\\u003e")
    assert texts(content + "\n", chunk_bytes=size) == {"a": LOG, "b": LOG}


def test_an_indented_record_has_its_time_and_the_number_of_its_text():
    first = read(json.dumps(EVENTS, indent=2))["a"][0]
    assert (first.number, first.clock) == (5, SECOND)


def test_the_newest_line_first():
    assert texts("".join(json.dumps(event) + "\n" for event in reversed(EVENTS))) == {"a": LOG, "b": LOG}


def test_the_pairs_of_lokis_api():
    values = [[str(int(SECOND) * 10**9 + n), line] for n, line in enumerate(JVM_LINES)]
    lines = read(json.dumps({"data": {"result": [{"stream": {"app": "shop"}, "values": values}]}}) + "\n")[""]
    assert b"".join(line.text for line in lines if line.clock == SECOND) == LOG


@pytest.mark.parametrize(
    "wraps", [[name] for name in WRAPS] + [["timestamps", "kubectl"], ["tanuki", "docker"]], ids=str
)
def test_templates_give_what_the_general_way_gives(monkeypatch, wraps):
    records = []
    for n, line in enumerate(JVM_LINES * 32):
        # As containerd writes it, with no zeros at the end.
        stamp = datetime.fromtimestamp(SECOND + n * 9000.1234, UTC).strftime("%Y-%m-%dT%H:%M:%S.%f").rstrip("0") + "1Z"
        parts = [line]
        for wrap in wraps:
            parts = [record for part in parts for record in WRAPS[wrap](part)]
        records += [part.replace(STAMP, stamp).replace("shop", f"shop{n % 2}") + "\n" for part in parts]
    quick = read("".join(records))
    monkeypatch.setattr(templates.Templates, "unwrapped", lambda *_: [])
    general = read("".join(records))
    assert quick.keys() == general.keys()
    for name, lines in general.items():
        assert [line[:2] for line in quick[name]] == [line[:2] for line in lines]
        assert [line.clock or 0 for line in quick[name]] == pytest.approx(
            [line.clock or 0 for line in lines], abs=1e-5, rel=0
        )


def test_the_error_in_a_json_logs_stack_trace():
    record = {"message": "failed", "stack_trace": "java.lang.OutOfMemoryError: Metaspace\n\tat a.b"}
    assert text_of(json.dumps(record) + "\n") == b"failed\njava.lang.OutOfMemoryError: Metaspace\n"


def test_an_arrow_copied_from_a_web_page():
    assert text_of("9K-&gt;1K\n") == b"9K->1K\n"


@pytest.mark.parametrize("odd", ['a "b" <c> & d\te/f', "C:\\u003e\\", "堆"])
def test_dockers_escapes_among_gc_lines(odd):
    lines = [*JVM_LINES, odd, *JVM_LINES]
    records = "".join(f"{record}\n" for line in lines for record in WRAPS["docker"](line))
    assert text_of(records).decode().splitlines() == lines
