import json
import os
from datetime import UTC, datetime

import pytest
from sources.forms import JVM_LINES, SECOND, STAMP, docker, read

from gcwhy.errors import LimitError
from gcwhy.sources import limits, read_chunks
from gcwhy.sources.wrappers import WRAPPERS


def texts(content, **options):
    return {stream: [line.text.decode() for line in lines] for stream, lines in read(content, **options).items()}


@pytest.mark.parametrize("wrapper", WRAPPERS, ids=lambda wrapper: wrapper.sample)
def test_each_wrapper_reads_its_sample(wrapper):
    assert list(texts(wrapper.sample + "\n").values()) == [["TEXT\n"]]


@pytest.mark.parametrize(
    ("prefix", "stream", "offset"),
    [
        (f"{STAMP} stderr F ", "", 0.123456789),
        ("2026-03-04T13:06:07.5+08:00 stdout F ", "", 0.5),
        ("2026-03-04T05:06:07Z ", "", 0),
        (f"[pod/shop/app] {STAMP} ", "pod/shop/app", 0.123456789),
        (f"shop-1  | {STAMP} ", "shop-1", 0.123456789),
        (f"{STAMP} shop.1.abc@node    | ", "shop.1.abc@node", 0.123456789),
        ("2026-03-03T21:06:07-0800 host1 java[812]: ", "host1 java[812]", 0),
        ("2026-03-04T05:06:07.250000+00:00 host1 java: ", "host1 java", 0.25),
        ("Wed 2026-03-04 05:06:07 UTC host1 start.sh[812]: ", "host1 start.sh[812]", 0),
        ("<14>1 2026-03-04T05:06:07.25Z host1 java 812 - - \ufeff", "host1 java 812", 0.25),
        ("<14>1 - host1 java 812 - - ", "host1 java 812", None),
        ("INFO   | jvm 2    | 2026/03/04 05:06:07.250 | ", "jvm 2", 0.25),
        ("jvm 1    | ", "jvm 1", None),
        ("INFO|812/0|shop|26-03-04 05:06:07|", "812/0", 0),
        ("2026-03-04T05:06:07+00:00 app[web.1]: ", "app[web.1]", 0),
        ("2026-13-44T05:06:07Z ", "", None),
        ("2026-03-04T05:06:09Z host1 docker[9]: shop-1  | 2026-03-04T05:06:07Z ", "host1 docker[9] shop-1", 0),
    ],
)
def test_stream_and_clock(prefix, stream, offset):
    clock = None if offset is None else pytest.approx(SECOND + offset, abs=1e-6)
    assert read(f"{prefix}  GC(0)\n") == {stream: [(b"  GC(0)\n", 1, clock)]}


def test_the_jvms_own_lines_are_never_taken_for_wrapped():
    streams = texts("other | x\n" + "\n".join(JVM_LINES) + "\n")
    assert streams == {"other": ["x\n"], "": [f"{line}\n" for line in JVM_LINES]}


@pytest.mark.parametrize(
    ("date", "year", "month"),
    [("Dec 31", 2025, 12), ("Jan  1", 2026, 1), ("<30>Jan 02", 2026, 1), ("12月 31", 2025, 12)],
)
def test_syslog_takes_its_year_from_the_file(tmp_path, date, year, month):
    path = tmp_path / "messages"
    path.write_text(f"{date} 05:06:07 host1 java[812]: GC(0)\n", "utf-8")
    os.utime(path, (SECOND, SECOND))
    [chunk] = read_chunks([path])
    assert chunk.clock.tolist() == [datetime(year, month, int(date[-2:]), 5, 6, 7, tzinfo=UTC).timestamp()]


def test_a_month_in_another_language_gives_no_clock():
    assert read("févr. 04 05:06:07 host1 java[812]: GC(0)\n") == {"host1 java[812]": [(b"GC(0)\n", 1, None)]}


def test_interleaved_jvms_keep_their_line_numbers():
    streams = read("Attaching to a, b\na | 1\nb | 2\na | 3\nplain\nb |\n")
    assert {name: [line.number for line in lines] for name, lines in streams.items()} == {
        "": [1, 5],
        "a": [2, 4],
        "b": [3, 6],
    }


@pytest.mark.parametrize("size", [1, 1 << 20])
def test_pieces_are_joined_around_the_other_channel(size):
    content = (
        "2026-03-04T05:06:07Z stdout P [GC 1K\n"
        "2026-03-04T05:06:08Z stderr F oops\n"
        "2026-03-04T05:06:09Z stdout F ->1K(2K)]\n"
        "2026-03-04T05:06:10Z stdout P [Full\n"
    )
    expected = [(b"oops\n", 2, SECOND + 1), (b"[GC 1K->1K(2K)]\n", 1, SECOND), (b"[Full", 4, SECOND + 3)]
    assert read(content, chunk_bytes=size) == {"": expected}


def test_pieces_of_two_pods_are_kept_apart():
    content = f"a | {STAMP} stdout P a1\nb | {STAMP} stdout P b1\na | {STAMP} stdout F a2\nb | {STAMP} stdout F b2\n"
    assert texts(content) == {"a": ["a1a2\n"], "b": ["b1b2\n"]}


def test_json_escapes():
    text = 'a\\n "q" \\u003e -> 启动 \x1b[0m/\t😀","stream":"x'
    for record in (docker(text + "\n"), json.dumps({"log": text + "\n", "stream": "stdout", "time": STAMP})):
        assert texts(record + "\n") == {"": [text.replace("\x1b[0m", "") + "\n"]}


def test_a_torn_json_record_does_not_take_the_next_with_it():
    assert texts('{"log":"GC(0) 1M-\\u003e\n' + docker("next\n") + "\n") == {"": ["GC(0) 1M->\n", "next\n"]}


@pytest.mark.parametrize("title", ["", docker("x\n").replace(":", ": ", 1) + "\n"])
def test_a_record_written_onto_a_torn_one_is_kept(title):
    assert texts(title + '{"log":"GC(0' + docker("GC(1) 1M->1M\n") + "\n")[""][-1].endswith("GC(1) 1M->1M\n")


def test_docker_records_pasted_with_indentation():
    assert texts("    " + docker("1M->1M\n") + "\n") == {"": ["1M->1M\n"]}


def test_journal_json():
    fields = {"__REALTIME_TIMESTAMP": "1772600767250000", "_HOSTNAME": "h", "SYSLOG_IDENTIFIER": "java", "_PID": "8"}
    records = [
        json.dumps({**fields, "MESSAGE": "one\ntwo"}, separators=(", ", " : ")).replace("{", "{ "),
        json.dumps({"MESSAGE": list(b"\x1b[1mthree\r"), **fields}),
    ]
    clock = SECOND + 0.25
    expected = [(b"one\n", 1, clock), (b"two\n", 1, clock), (b"three\n", 2, clock)]
    assert read("\n".join(records) + "\n") == {"h java[8]": expected}


def test_a_line_over_a_progress_bar_stays_in_its_stream():
    assert texts("a | [Stage 1]\rGC(0)\n") == {"a": ["[Stage 1]\n", "GC(0)\n"]}


def test_gbk_in_a_wrapped_log_spares_the_lines_around_it():
    assert texts("a | 启动\na | GC(0)\n".encode("gbk"))["a"][1] == "GC(0)\n"


def test_a_system_logs_many_processes_do_not_count_as_jvms(monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 10)
    noise = "".join(f"Mar  4 05:06:07 h CRON[{pid}]: session opened\n" for pid in range(1000))
    jvm = "".join(f"Mar  4 05:06:07 h java[7]: {line}\n" for line in JVM_LINES)
    streams = texts(noise + jvm)
    assert streams["h java[7]"] == [f"{line}\n" for line in JVM_LINES]
    assert len(streams) < 100
    assert texts(noise + jvm, chunk_bytes=5000) == streams
    with pytest.raises(LimitError, match="more than 10 JVMs"):
        read(noise.replace("session opened", "GC(0) Pause Full"))


def test_unfinished_lines_count_towards_the_stream_limit(monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 10)
    with pytest.raises(LimitError, match="more than 10 JVMs"):
        read("".join(f"pod{n} | {STAMP} stdout P \n" for n in range(100)))


def test_pieces_count_towards_the_line_limit(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    with pytest.raises(LimitError, match="has a line longer than"):
        read(f"{STAMP} stdout P 0123456789\n" * 200)
