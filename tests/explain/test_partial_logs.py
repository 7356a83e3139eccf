"""Where the log has lost something, explain says so and draws no conclusion across it."""

from explain.helpers import LESSONS, everything, pasted, pointed, said

from gcwhy.explain import explain_pause, explain_runs

TORN = "[GC (Allocation Failure) [DefNew: 8#92K->1024K(9216K), 0.00"


def test_nothing_is_concluded_across_an_unread_record(tmp_path):
    lines = (LESSONS / "no-room.log").read_text().splitlines()
    (whole,) = pasted(tmp_path, "\n".join(lines))
    last = whole.pauses.height
    at = whole.pauses["line"][-1] - 1
    (torn,) = pasted(tmp_path, "\n".join([*lines[:at], TORN, *lines[at:]]))
    before, after = said(explain_pause(whole, last)), said(explain_pause(torn, last))
    assert "after_omission" in after.keys() - before.keys()
    assert before.keys() - after.keys()
    assert explain_runs([torn]).runs[0].omissions


def test_a_moment_beside_an_unread_record_is_not_cleared(tmp_path):
    line = "[{}.000s][info][gc] GC({}) Pause Young (Normal) (G1 Evacuation Pause) 70M->10M(128M) 5.000ms\n"
    text = "".join(line.format(10 * number, number) for number in range(1, 9))
    assert explain_runs(pasted(tmp_path, text), at=41.0).runs[0].answer.verdict == "no"
    torn = text.replace(
        "GC(4) Pause Young (Normal) (G1 Evacuation Pause) 70M->10M(128M) 5.000ms", "GC(4) Pause Full 70M->1"
    )
    assert explain_runs(pasted(tmp_path, torn), at=41.0).runs[0].answer.verdict == "unknown"


def test_a_paste_that_begins_inside_a_record_names_the_failure(tmp_path):
    text = (
        "(concurrent mode failure): 900K->200K(900K), 2.0 secs] 1300K->200K(1400K), [Metaspace: 9K->9K(11K)], 2.1 secs]"
    )
    assert any("cms_mode_failure" in said(each) for each in everything(pasted(tmp_path, text)))


def test_the_line_that_names_an_evacuation_failure_is_shown(tmp_path):
    text = (
        "[1.000s][info][gc] GC(3) To-space exhausted\n"
        "[1.000s][info][gc] GC(3) Pause Young (Normal) (G1 Evacuation Pause) 120M->118M(128M) 5.000ms"
    )
    assert "To-space exhausted" in dict(pointed(everything(pasted(tmp_path, text))[0]))


def test_parnew_is_not_taken_for_proof_of_cms(tmp_path):
    text = "[GC (Allocation Failure) [ParNew: 8192K->1024K(9216K), 0.0030 secs] 8192K->3000K(19456K), 0.0031 secs]"
    assert "Serial Old" in dict(pointed(everything(pasted(tmp_path, text))[0]))["ParNew"]
