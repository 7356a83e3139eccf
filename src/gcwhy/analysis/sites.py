"""The code behind the collections, from a recording's samples."""

import math
from dataclasses import dataclass

import polars as pl

from gcwhy.analysis.columns import per_run
from gcwhy.model import Run

MOST_SITES = 10
_LEAST_SHARE = 0.01
_CALLERS_SHOWN, _OUTSIDERS_SHOWN = 2, 3
GAP = "..."
_CHANCE = 0.001
_DOMAINS = (["com"], ["org"], ["net"], ["io"], ["cn"], ["de"])
_FOUNDATIONS = (["org", "apache"], ["org", "eclipse"], ["com", "google"], ["com", "alibaba"])
_LAMBDA = r"\.lambda\$(\w+)\$\d+$"
_MOSTLY = 0.8


@dataclass(frozen=True)
class Site:
    """One method, with the line and the class that account for most of its share."""

    method: str | None
    """The first frame outside the JDK, or the innermost if all are the JDK's. None where no stack was recorded."""
    line: int | None
    class_: str | None
    share: float
    bytes: int | None
    """An estimate, from the samples' weights."""
    samples: int
    stack: tuple[str, ...] = ()
    """The method and its callers outside the JDK, as `method:line`. `...` stands for frames that are left out."""
    held_by: tuple[str, ...] = ()
    """For an object that stays alive: the references that lead to it from a GC root."""


@per_run
def allocation_sites(run: Run) -> tuple[Site, ...]:
    """Who allocates most, by bytes."""
    if run.recording is None:
        return ()
    return ranked(run, _by_stack(run.recording.allocations), in_bytes=True)


def sites_of_classes(run: Run, classes: list[str]) -> tuple[Site, ...]:
    """Who allocates objects of these classes."""
    if run.recording is None:
        return ()
    return ranked(run, _by_stack(run.recording.allocations.filter(pl.col("class").is_in(classes))), in_bytes=True)


def sites_that_call(run: Run, method: str) -> tuple[Site, ...]:
    """Who allocates by way of this method of the JDK."""
    if run.recording is None:
        return ()
    stacks = run.recording.frames.filter(method=method)
    return ranked(run, _by_stack(run.recording.allocations.join(stacks, "stack", "semi")))


def callers(run: Run, kind: str) -> tuple[Site, ...]:
    """Who made the calls of one kind, by their number."""
    if run.recording is None:
        return ()
    calls = run.recording.calls.filter(pl.col("kind") == kind, pl.col("stack").is_not_null())
    return ranked(run, calls.with_columns(weight=1, samples=1))


def around_system_gc(run: Run, thread: str) -> tuple[Site, ...]:
    """The innermost method that the thread was in both before and after its calls."""
    assert run.recording
    seen = run.recording.calls.filter(kind="around-system-gc", thread=thread).drop_nulls("stack").with_row_index()
    frames = seen.join(run.recording.frames.filter(~pl.col("jdk")), "stack")
    methods = frames.group_by("method").agg(pl.n_unique("index"), pl.mean("depth"), pl.min("stack"))
    shared = methods.filter(pl.col("index") >= max(2, _MOSTLY * seen.height))
    if shared.is_empty():
        return ()
    method, count, _, stack = shared.sort("depth", pl.col("method").cast(pl.String)).row(0)
    depth = frames.filter(stack=stack, method=method)["depth"][0]
    above = _own_frames(run, stack, depth)[1:]
    return (Site(method, None, None, round(count / seen.height, 6), None, count, (method, *above)),)


def humongous_sites(run: Run) -> tuple[Site, ...]:
    """Who allocates objects of over half a region, by bytes."""
    if run.recording is None or not run.setup.region_bytes:
        return ()
    half = run.setup.region_bytes // 2
    sized = run.recording.calls.filter(pl.col("kind") == "large", pl.col("size_bytes") > half)
    if sized.height or not run.recording.throttled:
        return ranked(run, sized.with_columns(weight="size_bytes", samples=1), in_bytes=True)
    return ranked(run, _always_heavy(run.recording.allocations, half), in_bytes=True)


def _always_heavy(allocations: pl.DataFrame, half: int) -> pl.DataFrame:
    """A throttled sample has no size, but weighs at least as much as its object. Other samples can be heavy too.

    So a stack counts if all its samples are heavy, and they are too many for that to be chance.
    """
    heavy = pl.col("weight_bytes") > half * pl.col("samples")
    usual = allocations.select(heavy.mean()).item()
    if not usual or usual == 1:
        return _by_stack(allocations.clear())
    arrays = allocations.filter(pl.col("class").cast(pl.String).str.ends_with("[]"))
    stacks = arrays.group_by("stack", "class").agg(
        pl.col("samples").sum(),
        all=heavy.all(),
        seen=pl.len(),
        least=(pl.col("weight_bytes") // pl.col("samples")).min(),
    )
    enough = pl.col("seen") >= math.log(_CHANCE) / math.log(usual)
    return stacks.filter("all", enough).with_columns(weight=pl.col("least") * pl.col("samples"))


def _by_stack(allocations: pl.DataFrame) -> pl.DataFrame:
    return allocations.group_by("stack", "class").agg(pl.col("samples").sum(), weight=pl.col("weight_bytes").sum())


@per_run
def _blamed_frames(run: Run) -> pl.DataFrame:
    """For each stack, its first frame outside the JDK, or else its innermost."""
    assert run.recording
    candidates = run.recording.frames.filter(~pl.col("jdk") | (pl.col("depth") == 0))
    rank = pl.col("depth").cast(pl.Int32) + pl.when("jdk").then(2**16).otherwise(0)
    blamed = candidates.group_by("stack").agg(pl.col("method", "line").min_by(rank))
    return blamed.with_columns(in_source=pl.col("method").cast(pl.String).str.replace(_LAMBDA, ".$1"))


def with_site_names(run: Run, rows: pl.DataFrame) -> pl.DataFrame:
    """`site` is the method together with its lambdas, or the class where there is no stack."""
    if "site" in rows.columns:
        return rows
    rows = rows.join(_blamed_frames(run), "stack", "left", maintain_order="left")
    return rows.with_columns(site=pl.coalesce("in_source", pl.col("class").cast(pl.String)))


def ranked(run: Run, rows: pl.DataFrame, *, in_bytes: bool = False) -> tuple[Site, ...]:
    """`rows` have a `stack`, a `class`, a `weight` and a number of `samples`."""
    if not (total := float(rows["weight"].sum())):
        return ()
    rows = with_site_names(run, rows)
    weights = _heaviest_first(rows, "site").head(MOST_SITES).filter(pl.col("weight") >= _LEAST_SHARE * total)
    sites = []
    for name, weight in weights.rows():
        own = rows.filter(pl.col("site").eq_missing(name))
        heaviest = _heaviest_first(own, "method", "line", "class").drop("weight").head(1)
        method, line, class_name = heaviest.row(0)
        main = own.join(heaviest, heaviest.columns, "semi", nulls_equal=True)
        site = Site(
            method=method,
            line=line,
            class_=class_name,
            share=round(weight / total, 6),
            bytes=int(weight) if in_bytes else None,
            samples=int(own["samples"].sum()),
            stack=_own_frames(run, _heaviest_first(main, "stack")["stack"][0]),
            held_by=_usual_path(main),
        )
        sites.append(site)
    return tuple(sites)


def _heaviest_first(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    sums = rows.group_by(keys).agg(pl.col("weight").sum())
    return sums.sort(-pl.col("weight"), *(pl.col(key).cast(pl.String) for key in keys), nulls_last=True)


def _own_frames(run: Run, stack: int | None, depth: int = 0) -> tuple[str, ...]:
    """The nearest callers, and where each other library comes in. So a site deep in one leads to the application."""
    assert run.recording
    own = pl.col("stack").eq_missing(stack), ~pl.col("jdk"), pl.col("depth") >= depth
    frames = run.recording.frames.filter(own).sort("depth")
    shown: list[str] = []
    owners: set[str] = set()
    for index, (method, line) in enumerate(frames.select("method", "line").rows()):
        if index <= _CALLERS_SHOWN or (_owner(method) not in owners and len(owners) <= _OUTSIDERS_SHOWN):
            shown.append(f"{method}:{line}" if line else method)
            owners.add(_owner(method))
        elif shown[-1] != GAP:
            shown.append(GAP)
    return tuple(shown[:-1] if shown and shown[-1] == GAP else shown)


def _owner(method: str) -> str:
    """Whose code it is: `org.hibernate`, `org.apache.lucene` or `shop`."""
    package = method.split(".")[:-2]
    return ".".join(package[: 3 if package[:2] in _FOUNDATIONS else 2 if package[:1] in _DOMAINS else 1])


def _usual_path(rows: pl.DataFrame) -> tuple[str, ...]:
    paths = [tuple(path) for path in rows["held_by"].drop_nulls().to_list()] if "held_by" in rows.columns else []
    return max(sorted(set(paths), key=lambda path: (len(path), path)), key=paths.count, default=())
