import io
import json

import pytest
from explain.helpers import DATA, everything, pasted, recorded
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gcwhy.errors import InputError, UsageError
from gcwhy.explain import event_tables, explain_runs
from gcwhy.render.events import write_events
from gcwhy.render.wrapping import hanging

G1 = DATA / "jdk21-g1-uptimemillis.log.gz"
TIMEOUT = """\
[2027-03-01T14:00:00.010+0800][0.010s][info][gc] Using G1
[2027-03-01T14:00:30.005+0800][30.005s][info][gc] GC(0) Pause Young (G1 Evacuation Pause) 24M->4M(64M) 5.000ms
[2027-03-01T14:03:07.400+0800][187.400s][info][gc] GC(1) Pause Full (System.gc()) 60M->50M(64M) 3200.000ms
[2027-03-01T14:05:00.000+0800][300.000s][info][gc] GC(2) Pause Young (G1 Evacuation Pause) 60M->52M(64M) 5.000ms"""


def events(runs, **options):
    out = io.BytesIO()
    write_events(out, event_tables(runs, explain_runs(runs, **options), only_explained=bool(options)), {})
    return json.loads(out.getvalue().decode("ascii"))["events"]


def test_json_lists_every_pause_of_every_run_in_order():
    runs = [recorded("jdk21-g1-uptimemillis"), recorded("jdk8-cms-details-date")]
    found = events(runs)
    assert [event["event"] for event in found] == list(range(1, len(found) + 1))
    for name in ("kind", "cause", "line", "freed_bytes", "promoted_bytes", "heap_after_bytes"):
        assert [event[name] for event in found] == [value for run in runs for value in run.pauses[name]]
    assert all(event["text"] for event in found)
    assert 0 < sum("Freed: " in event["text"] for event in found) <= 6


def test_zgc_without_pauses_lists_its_cycles():
    run = recorded("jdk17-zgc-gc")
    assert [event["cause"] for event in events([run])] == run.cycles["cause"].to_list() != []


def test_events_are_numbered_across_runs():
    runs = [recorded("jdk21-g1-uptimemillis"), recorded("jdk8-cms-details-date")]
    (event,) = events(runs, event=runs[0].pauses.height + 2)
    assert (event["run"], event["line"]) == (2, runs[1].pauses["line"][1])
    with pytest.raises(UsageError, match="There is no collection 0"):
        explain_runs(runs, event=0)


def test_a_long_log_gets_the_few_events_that_matter():
    run = recorded("jdk21-g1-uptimemillis")
    found = everything([run])
    chosen = run.pauses[[each.event - 1 for each in found if each.event]]
    assert len(found) <= 6
    assert chosen["duration_s"].max() == run.pauses["duration_s"].max()
    assert "evacuation" in chosen["failure"]
    assert sum(tally.count for tally in explain_runs([run]).runs[0].tallies) == run.pauses.height


@pytest.mark.parametrize(
    ("at", "verdict", "event"),
    [("14:03:07", "yes", 2), ("185", "yes", 2), ("14:03:14", "perhaps", 2), ("31s", "no", 1), ("100", "no", None)],
)
def test_was_gc_behind_a_timeout(tmp_path, at, verdict, event):
    (run,) = explain_runs(pasted(tmp_path, TIMEOUT), at=at).runs
    assert run.answer.verdict == verdict
    assert [each.event for each in run.explanations] == ([event] if event else [])


def test_moments_that_the_log_cannot_answer(tmp_path):
    runs = pasted(tmp_path, TIMEOUT)
    assert explain_runs(runs, at=305).runs[0].answer.verdict == "unknown"
    assert explain_runs([recorded("jdk17-zgc-gc")], at=0.5).runs[0].answer.stopped_s is None
    with pytest.raises(InputError, match=r"outside the log.*14:05:00\+0800"):
        explain_runs(runs, at="16:00")


def test_stalls_count_as_delays():
    (run,) = explain_runs([recorded("allocation-stall-jdk25-zgc-gen")], at=0.3, within=0.1).runs
    assert run.answer.verdict == "yes"
    assert run.answer.stalled_s > 100 * run.answer.stopped_s


def test_one_line_on_standard_input(cli):
    line = "[GC (Allocation Failure) [PSYoungGen: 6815K->352K(9216K)] 6815K->6496K(19456K), 0.0037347 secs]"
    (event,) = json.loads(cli("explain", "-", "--json", stdin=line).stdout)["events"]
    assert (event["promoted_bytes"], event["freed_bytes"]) == (6144 * 1024, 319 * 1024)
    assert "is not an error" in event["text"]


def test_pointers_stand_under_their_fields(cli):
    lines = cli("explain", "-", stdin="GC(3) Pause Full (System.gc()) 77M->5M(132M) 5.907ms").stdout.splitlines()
    row = next(index for index, line in enumerate(lines) if "77M->" in line)
    mark = lines[row + 1][lines[row].index("77M") :]
    assert mark[1:4] == "~~ "
    assert any(line.split()[:2] == [mark[0], "77M"] and "before" in line for line in lines)


@pytest.mark.parametrize("code", ["en", "zh"])
def test_output_fits_the_terminal(cli, code):
    output = cli("explain", G1, "--lang", code, env={"COLUMNS": "80"}).stdout
    assert max(map(cell_len, output.splitlines())) in range(76, 81)
    assert ("转移失败" in output) == (code == "zh")


@pytest.mark.parametrize(
    "options", [["--event", "999"], ["--event", "1", "--at", "1"], ["--at", "noon"], ["--within", "1s"]]
)
def test_bad_options(cli, options):
    done = cli("explain", G1, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("gcwhy: ")


@given(
    st.lists(
        st.sampled_from(["新生代", "回收，", "（8192K）", "Eden ", "区。", "a - b ", "“用量”"]), min_size=1, max_size=60
    )
)
def test_wrapping_keeps_the_text_and_chinese_punctuation(words):
    text = "".join(words)
    lines = hanging(text, 30, "  - ")
    assert "".join("".join(lines)[4:].split()) == "".join(text.split())
    assert all(cell_len(line) <= 30 and line[4] not in "，。）”" and line[-1] not in "（“" for line in lines)


@pytest.mark.parametrize(
    ("error", "says"), [("Java heap space", "tells a leak from"), ("Metaspace", "The heap is not at fault")]
)
def test_an_error_pasted_alone_is_explained(cli, tmp_path, error, says):
    (tmp_path / "paste.txt").write_text(f'Exception in thread "main" java.lang.OutOfMemoryError: {error}\n')
    assert says in " ".join(cli("explain", tmp_path / "paste.txt").stdout.split())
