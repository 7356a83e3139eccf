"""Whichever verb is asked, one log has the same counts, the same live set and the same causes."""

from functools import cache
from pathlib import Path

import polars as pl
import pytest

import gcwhy
from gcwhy.explain import event_tables
from gcwhy.fleet.logs import Log, examine
from gcwhy.hotspot.causes import find_cause, meaning

TESTS = Path(__file__).parent
LOGS = sorted(path for area in (".", "findings", "prediction") for path in TESTS.glob(f"{area}/data/*.log.gz"))
every_log = pytest.mark.parametrize("path", LOGS, ids=lambda path: path.name)


@cache
def run_in(path):
    return gcwhy.read(path)[0]


def explained(run):
    return pl.concat(event_tables([run], gcwhy.explain_runs([run])))


@every_log
def test_counts_and_live_set(path, tmp_path):
    run = run_in(path)
    (analysed,) = gcwhy.analyze([run]).runs
    pauses, live = analysed.summary.pauses, analysed.summary.live_bytes
    (member,) = examine(Log("log", (str(path),))).jvms
    predicted = gcwhy.whatif(run, "-Xmx1g")
    now, modelled = predicted.now, run.between(*predicted.window) if predicted.window else run

    assert member.live_bytes == now.live_bytes == gcwhy.report([run]).runs[0].whole.summary.live_bytes == live
    assert [each.id for each in member.findings] == [each.id for each in analysed.findings]
    if pauses:
        assert member.pause_count == gcwhy.export([run], tmp_path / "pauses.csv") == pauses.count
        assert member.full_count == pauses.full_count
        assert now.full_pauses == modelled.summary.pauses.full_count
        assert gcwhy.check([run], max_full=0).results[0].value == pauses.full_count
        assert (explained(run)["kind"] == "full").sum() == pauses.full_count


@pytest.mark.parametrize(
    "name", ["sessions-17-g1-young64m", "sessions-17-g1", "sessions-17-serial", "sessions-8-parallel"]
)
def test_a_prediction_holds_the_live_set_that_analyze_gives(name):
    run = run_in(TESTS / "prediction" / "data" / f"{name}.log.gz")
    predicted = gcwhy.whatif(run, "-Xmx1g").predicted.live_bytes
    assert run.summary.live_bytes == pytest.approx(46 * 2**20, rel=0.3)  # what the program keeps
    assert predicted.low <= run.summary.live_bytes <= predicted.high


def test_full_collections_that_the_heap_did_not_cause_are_never_blamed_on_it():
    innocent = 0
    for run in map(run_in, LOGS):
        full = run.pauses.filter(kind="full")
        causes = [find_cause(name) for name in full["cause"]]
        if causes and all(cause and cause.trigger != "heap" for cause in causes):
            innocent += 1
            assert str(meaning(full["cause"][0])) in gcwhy.explain_pause(run, full["number"][0]).text
            alarms = [finding for finding in run.findings if finding.severity != "info"]
            assert not {"heap-too-small", "full-gc"} & {each.id for each in alarms if not each.caused_by}
            is_full = (run.pauses["kind"] == "full").to_numpy()
            of_full = [each for each in alarms if each.pauses is not None and each.pauses[is_full].any()]
            assert not any("-Xmx" in flag for each in of_full[:1] for advice in each.advice for flag in advice.flags)
    assert innocent >= 4
