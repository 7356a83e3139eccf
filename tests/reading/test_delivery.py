"""Logs as shippers, consoles and posts deliver them. No pause may be invented, and none lost without a word."""

import re
import textwrap
from collections import Counter
from random import Random

import pytest
from reading.logs import events, run_of, runs_of, text_of

CLOCKED = [
    "jdk8-parallel-details-date",
    "jdk8-cms-details-date",
    "jdk8-g1-details-date",
    "jdk8-serial-everything",
    "jdk17-g1-gc",
    "jdk21-g1-gcstar",
    "jdk21-g1-utctime",
]


def lines_of(name):
    return text_of(name).splitlines(keepends=True)


def details(*runs):
    columns = "kind", "cause", "duration_s", "heap_before_bytes", "heap_after_bytes", "young_after_bytes"
    return [row for run in runs for row in run.pauses.select(columns).rows()]


@pytest.mark.parametrize(
    "name", [*CLOCKED, "jdk8-g1-details-nostamps", "jdk8-parallel-verbose", "jdk11-g1-nodecorators"]
)
def test_every_line_twice(name):
    run, whole = run_of("".join(line * 2 for line in lines_of(name)), lines_per_chunk=501), run_of(text_of(name))
    assert (details(run), run.phases.height, run.omissions) == (details(whole), whole.phases.height, ())


@pytest.mark.parametrize("name", CLOCKED)
def test_batches_that_were_sent_again(name):
    lines, random = lines_of(name), Random(name)
    for size in (3, 20, len(lines) // 6):
        batches = [lines[start : start + size] for start in range(0, len(lines), size)]
        again = random.sample(range(len(batches) - 4), min(12, len(batches) // 3))
        run = run_of("".join("".join(batch) * (2 if n in again else 1) for n, batch in enumerate(batches)))
        assert [row[:3] for row in events(run)] == [row[:3] for row in events(run_of(text_of(name)))]


@pytest.mark.parametrize("name", CLOCKED)
@pytest.mark.parametrize("joined", [True, False])
def test_an_overlap_that_begins_and_ends_anywhere(name, joined):
    text, random = text_of(name), Random(name)
    truth = Counter(events(run_of(text)))
    for _ in range(5):
        end = random.randrange(len(text) // 3, len(text) // 2)
        parts = text[:end], text[end - random.choice([400, 3000, end // 2]) % end :]
        run = run_of("".join(parts)) if joined else run_of(*parts)
        found = Counter(events(run))
        assert not {row[:3] for row in found} - {row[:3] for row in truth}
        assert found == truth or (run.omissions and found.total() <= truth.total())


@pytest.mark.parametrize("name", ["jdk8-g1-details-date", "jdk8-g1-details-nostamps"])
def test_lost_lines_give_no_pause_the_details_of_the_next(name):
    lines = lines_of(name)
    whole = run_of(text_of(name))
    truth = whole.pauses.filter(kind="young").head(5)
    for head, following in zip(truth["end_line"][:-1], truth["line"][1:], strict=True):
        for lost in (range(head, following), range(head, following + 5)):
            run = run_of("".join(line for row, line in enumerate(lines) if row not in lost))
            assert set(details(run)) < set(details(whole))
            assert run.unread


@pytest.mark.parametrize(
    "name", ["jdk8-parallel-details-date", "jdk8-serial-details-nostamps", "jdk8-cms-details-date", "jdk17-g1-gc"]
)
@pytest.mark.parametrize("width", [60, 72, 80, 101])
def test_lines_that_a_post_or_a_terminal_broke(name, width):
    lines = text_of(name).splitlines()[3:40]
    truth = details(run_of("\n".join(lines)))
    at_spaces = [part for line in lines for part in textwrap.wrap(line, width, break_on_hyphens=False)]
    at_a_column = [line[start : start + width] for line in lines for start in range(0, len(line), width)]
    for broken in (at_spaces, at_a_column):
        assert details(run_of("\n".join(broken))) == truth


def test_the_halves_of_two_jvms_records_make_no_pause():
    young = "[PSYoungGen: 189K->25K(189K)] 227K->64K(629K), 0.046 secs]\n"
    full = "[PSYoungGen: 163K->0K(189K)] [ParOldGen: 318K->318K(440K)] 482K->318K(629K), 0.277 secs]\n"
    head = "[GC (Allocation Failure) "
    run = run_of(f"1.000: {head}{young}2.576: {head}2.643: [Full GC (Ergonomics) {young}{full}")
    assert (run.pauses.height, [place.line for place in run.unread]) == (1, [2, 3])


@pytest.mark.parametrize(
    "names",
    [
        ("jdk17-g1-gc", "jdk21-g1-gc"),
        ("jdk21-g1-gcstar", "jdk11-g1-gcstar"),
        ("jdk8-serial-details-date", "jdk8-parallel-details-date"),
    ],
)
def test_two_jvms_on_one_console_with_no_pid(names):
    # The second is an hour older.
    old = re.sub(r"(?<=[\[ ])(\d+)(?=\.\d{3}(s\]|: ))", lambda found: str(int(found[1]) + 3600), text_of(names[1]))
    old = re.sub(r"GC\((\d+)\)", lambda found: f"GC({int(found[1]) + 500})", old)
    texts = [
        text[: re.search(r"(?m)^.*Heap$|\Z", text).start()]
        for text in (text_of(names[0]), old[old.index("\n", len(old) // 5) + 1 :])
    ]
    lines = [(n / text.count("\n"), line) for text in texts for n, line in enumerate(text.splitlines(keepends=True))]
    runs = runs_of("".join(line for _, line in sorted(lines)))
    assert sorted(map(details, runs), key=str) == sorted((details(run_of(text)) for text in texts), key=str)
    assert all("mixed" in [each.kind for each in run.omissions] for run in runs)


@pytest.mark.parametrize("dated", [True, False])
def test_the_pieces_of_replicas_stay_apart(dated):
    def piece(pod, first):
        for n in range(first, first + 10):
            uptime = 5 * n + (n * pod) % 3
            date = (
                f"[2026-10-24T12:{(uptime + 2 * pod) // 60:02}:{(uptime + 2 * pod) % 60:02}.000+0000]" if dated else ""
            )
            yield f"{date}[{uptime}.000s] GC({n}) Pause Young (Any Cause) 9M->1M(30M) {pod}.{n:03}ms\n"

    files = {
        f"{pod}/gc.log.{n}": "".join(piece(pod, 10 * n)) for pod in range(4) for n in range(3) if (pod, n) != (2, 0)
    }
    runs = runs_of(*files.values(), names=list(files))
    assert sorted([file[0] for file in run.files] for run in runs) == [["0"] * 3, ["1"] * 3, ["2"] * 2, ["3"] * 3]


def test_two_jvms_that_no_clock_tells_apart_are_said_to_be_mixed():
    lines = [line for line in lines_of("jdk8-parallel-details-nostamps") if "[GC" in line]
    run = run_of("".join(line for pair in zip(lines[:20], lines[-20:], strict=True) for line in pair))
    assert [each.kind for each in run.omissions] == ["mixed"]


def test_quick_pauses_that_are_nearly_alike_all_count():
    line = "31.663: [GC (Allocation Failure) [PSYoungGen: {}K->32K(1536K)] 9454K->{}K(15872K), 0.0003903 secs]\n"
    assert run_of(line.format(1088, 8430) + line.format(1056, 8446)).pauses.height == 2


@pytest.mark.parametrize(("second", "count"), [("6990.7K", 3), ("6980.0K", 2)], ids=["another pause", "a copy"])
def test_quick_g1_pauses_that_differ_only_in_their_sizes(second, count):
    record = (
        "{}: [GC pause (G1 Evacuation Pause) (young), 0.0004207 secs]\n"
        "   [Eden: 1024.0K(1024.0K)->0.0B(1024.0K) Survivors: 1024.0K->1024.0K Heap: {}(16.0M)->5966.7K(16.0M)]\n"
    )
    parts = [("1.585", "6980.0K"), ("1.585", second), ("1.586", "7000.0K")]
    assert run_of("".join(record.format(*each) for each in parts)).pauses.height == count


def test_a_late_stamp_on_a_starved_machine_is_no_restart():
    line = "{}: [GC (Allocation Failure) 1056K->64K(1536K), {} secs]\n"
    run = run_of(line.format("192.639", "0.0915") + line.format("193.131", "0.5754") + line.format("193.338", "0.0481"))
    assert run.pauses.height == 3


def test_zgcs_two_markings_under_one_id_are_one_jvms():
    line = "[{}.{}00s] GC({}) Y: Pause Mark Start 0.010ms\n"
    assert not run_of("".join(line.format(n, part, n) for n in range(20) for part in (1, 2))).omissions


def test_a_break_with_a_blank_line_or_an_indent():
    record = "[GC (Allocation Failure) [DefNew: 8000K->1000K(9216K), 0.003 secs] 8000K->7000K(19456K), 0.0031 secs]\n"
    for broken in (record.replace(", 0.0031", ",\n\n0.0031"), record.replace("31 secs", "31\n     secs")):
        assert details(run_of(broken)) == details(run_of(record))


@pytest.mark.parametrize("name", ["jdk8-g1-details-date", "jdk21-g1-gcstar"])
def test_details_with_no_head_are_unread(name):
    lines = lines_of(name)[: run_of(text_of(name)).pauses["line"][3] - 1]
    first = run_of("".join(lines)).pauses["line"][0]
    run = run_of("".join(line for line in lines[first:] if "GC(0) Pause" not in line))
    assert (run.pauses.height, len(run.unread)) == (2, 1)


def test_the_end_of_a_line_alone_is_unread():
    run = run_of("Pause) 24M->3M(256M) 4.1ms\nGC(5) Pause Young (Any Cause) 24M->3M(256M) 4.2ms\n")
    assert (run.pauses.height, [place.line for place in run.unread]) == (1, [1])


def test_a_number_that_ends_foreign_text_joins_no_size():
    run = run_of("0.162: [GC Policy: 2 (87) filler size: 9\n 6106K->6098K(16448K), 0.0142468 secs]\n")
    assert run.pauses["heap_before_bytes"].to_list() == [6106 << 10]
