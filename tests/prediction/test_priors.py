"""Each prior is at work: with it at zero, some prediction changes. So zeroing one in the table fails here."""

import warnings
from dataclasses import astuple
from typing import get_origin

import polars as pl
import pytest

from gcwhy.prediction import priors, whatif
from gcwhy.prediction.fitting import fits_of
from gcwhy.units import M

CASES = [
    ("heavy-21-g1", "-Xms128m -Xmx128m -XX:MaxGCPauseMillis=8"),
    ("pages-25-serial-young12m", "-Xms64m -Xmx64m -Xmn40m"),
    ("heavy-8-parallel", "-Xms1g -Xmx1g"),
    ("ledger-21-g1", "-Xms96m -Xmx96m -Xmn64m"),
    ("pages-25-serial-young12m", "-Xmn128m"),
    ("h2-21-serial", "-XX:+UseG1GC -Xms160m -Xmx160m"),
    ("h2-21-serial", "-XX:+UseZGC"),
    ("lucene-21-g1", "-Xms64m -Xmx64m"),
    ("clojure-11-cms", "-XX:+UseSerialGC"),
    ("clojure-11-cms", "-Xms64m -Xmx64m -Xmn40m"),
    ("sessions-8-parallel", "-XX:+UseG1GC -Xms72m -Xmx72m -Xmn32m -XX:ParallelGCThreads=1"),
    ("brief-17-g1", "-Xms1g -Xmx1g"),
    ("humongous-25-g1", "-XX:G1HeapRegionSize=8m"),
    ("heap-too-small-8-parallel", "-Xms1g -Xmx1g"),
    ("measured", "-Xmx1g"),
    ("many-classes", "-Xmx1g"),
]


def zeroed(value):
    """Each way to zero one number in a prior, with that number's name."""
    if isinstance(value, dict):
        return [(f".{key}{name}", value | {key: row}) for key in value for name, row in zeroed(value[key])]
    if isinstance(value, tuple):
        return [(f".{field}", value._replace(**{field: 0})) for field in value._fields]
    return [("", 0)]


ZEROED = [
    pytest.param(name, value, id=name + part)
    for name in priors.__annotations__
    for part, value in zeroed(getattr(priors, name))
]


def predicted(run, flags):
    fits_of(run).clear()
    try:
        result = whatif(run, flags)
    finally:
        fits_of(run).clear()  # other tests share these runs
    return result.predicted and astuple(result.predicted)


@pytest.fixture(scope="module")
def runs(log, measured):
    small = log("h2-21-serial")
    large = small.with_tables(pauses=small.pauses.with_columns(metaspace_after_bytes=pl.lit(200 * M, pl.Int64)))
    made = {"measured": measured, "many-classes": large}
    return {name: made.get(name) or log(name) for name, _ in CASES}


@pytest.fixture(scope="module")
def usual(runs):
    return {(name, flags): predicted(runs[name], flags) for name, flags in CASES}


def test_each_prior_says_where_it_came_from():
    assert {name for name in vars(priors) if name.isupper()} - {"M"} == set(priors.__annotations__)
    origins = {get_origin(kind) for kind in priors.__annotations__.values()}
    assert origins == {priors.Measured, priors.Fitted, priors.Judged}


@pytest.mark.parametrize(("prior", "value"), ZEROED)
def test_zeroing_a_prior_changes_a_prediction(runs, usual, monkeypatch, prior, value):
    def changes(name, flags):
        try:
            with warnings.catch_warnings(action="error"):
                return predicted(runs[name], flags) != usual[name, flags]
        except ArithmeticError, ValueError, RuntimeWarning:  # a doubt of zero cannot be fitted at all
            return True

    assert getattr(priors, prior) != value
    monkeypatch.setattr(priors, prior, value)
    telling = next((case for case in CASES if changes(*case)), None)
    assert telling
    CASES.insert(0, CASES.pop(CASES.index(telling)))  # neighbouring priors tend to show in the same case
