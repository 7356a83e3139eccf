"""Each prior is at work: with it at zero, some prediction changes. So zeroing one in the table fails here."""

import warnings
from contextlib import contextmanager
from dataclasses import astuple
from operator import attrgetter
from time import process_time
from types import ModuleType
from typing import get_origin

import polars as pl
import pytest

from gcwhy.hotspot.flags import Flags
from gcwhy.prediction import priors, whatif
from gcwhy.prediction.fitting import fits_of, model_for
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


@contextmanager
def priors_read():
    """Collects the name of each prior that is looked up."""
    names = set()

    class Watched(ModuleType):
        def __getattribute__(self, name):
            names.add(name)
            return super().__getattribute__(name)

    priors.__class__ = Watched
    try:
        yield names
    finally:
        priors.__class__ = ModuleType


class Case:
    """A question, with the priors that its fit and its answer read. One that is not read cannot change either."""

    def __init__(self, run, flags):
        self.run, self.flags, began = run, flags, process_time()
        self.title = f"{run.collector} {flags}".lower().replace("maxgcpause", "goal")
        fits_of(run).clear()
        with priors_read() as self.fit_reads:
            self.model = model_for(run, Flags())
        with priors_read() as self.answer_reads:
            self.usual = self.predicted(refit=False)
        self.seconds = process_time() - began

    def predicted(self, *, refit):
        fits = fits_of(self.run)
        fits.clear()
        if not refit:
            fits[()] = self.model
            self.model._replayed.cache_clear()
            vars(self.model).pop("_cycle_load", None)
        try:
            result = whatif(self.run, self.flags)
        finally:
            fits.clear()  # other tests share these runs
        return result.predicted and astuple(result.predicted)

    def changed_by(self, prior):
        if prior not in self.fit_reads | self.answer_reads:
            return False
        try:
            with warnings.catch_warnings(action="error"):
                return self.predicted(refit=prior in self.fit_reads) != self.usual
        except ArithmeticError, ValueError, RuntimeWarning:  # a doubt of zero cannot be fitted at all
            return True


@pytest.fixture(scope="module")
def cases(log, measured):
    """The quickest first."""
    small = log("h2-21-serial")
    large = small.with_tables(pauses=small.pauses.with_columns(metaspace_after_bytes=pl.lit(200 * M, pl.Int64)))
    made = {"measured": measured, "many-classes": large}
    return sorted((Case(made.get(name) or log(name), flags) for name, flags in CASES), key=attrgetter("seconds"))


def test_a_prediction_repeats_exactly(cases):
    for case in cases[:3]:
        assert case.predicted(refit=True) == case.predicted(refit=False) == case.usual


def test_each_prior_says_where_it_came_from():
    assert {name for name in vars(priors) if name.isupper()} - {"M"} == set(priors.__annotations__)
    origins = {get_origin(kind) for kind in priors.__annotations__.values()}
    assert origins == {priors.Measured, priors.Fitted, priors.Judged}


@pytest.mark.parametrize(("prior", "value"), ZEROED)
def test_zeroing_a_prior_changes_a_prediction(cases, request, monkeypatch, prior, value):
    assert getattr(priors, prior) != value
    monkeypatch.setattr(priors, prior, value)
    words = [word for part in request.node.callspec.id.split(".")[1:] for word in part.split("_")]
    likeliest_first = sorted(cases, key=lambda case: not any(word in case.title for word in words))
    assert any(case.changed_by(prior) for case in likeliest_first)
