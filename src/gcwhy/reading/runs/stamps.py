"""Makes every stamp mean the same: the end of its event, with `wall` in UTC."""

import numpy as np

from gcwhy.reading.facts import Facts, Table, line_of

_EPOCH_LIKE = 1e9  # `timemillis` looks like `uptimemillis`, but no JVM has run for 31 years
# A figure past these is two numbers run together. The rest are sizes and counts.
_MOST = {"duration": 1e7, "gc": 2.0**31 - 1, "wall": 1e10, "zone": 86_399}
_MOST |= dict.fromkeys(("host", "bottom", "top", "end"), np.inf)
_LARGEST = 2.0**48


def settle_stamps(facts: Facts) -> None:
    for table in facts.values():
        _to_utc(table)
        _forget_absurd(table)
    _from_statistics(facts)
    _set_aside_unmeasured(facts)
    pauses, starts = facts["pause"], facts["start"]
    if len(pauses) and len(starts) and ("uptime" in starts or "wall" in starts):
        _stamp_legacy_pauses(pauses, starts)
    concurrent = facts["concurrent"]
    if (early := concurrent.having("stamped_at_start")).any():
        for name in {"uptime", "wall"} & concurrent.columns.keys():
            concurrent[name][early] += concurrent["duration"][early]


def _from_statistics(facts: Facts) -> None:
    """PrintSafepointStatistics gives the safepoints, or only their names where the log times them more exactly."""
    if (rows := facts.pop("vm_operation", None)) is None:
        return
    if "safepoint" in facts:
        # Rows that were held back and printed in a batch do not stand beside their own safepoints.
        stops = facts["safepoint"]
        following = np.minimum(np.searchsorted(stops.at, rows.at), len(stops) - 1)
        own = abs(stops["uptime"][following] - stops["duration"][following] - rows["uptime"]) < 0.005
        facts.setdefault("operation", rows.take(own))
        return
    rows.columns["duration"] = rows["reach"] + rows["cleanup"] + rows["duration"]
    rows.columns["uptime"] = rows["uptime"] + rows["duration"]
    facts["safepoint"] = rows


def _forget_absurd(table: Table) -> None:
    for name in table.columns.keys() - {"at", "fact", "raw"}:
        if (absurd := table.columns[name] > np.float64(_MOST.get(name, _LARGEST))).any():
            table.columns[name][absurd] = np.nan
    if "wall" in table:
        table["wall"][table["wall"] < 0] = np.nan


def _set_aside_unmeasured(facts: Facts) -> None:
    for name in {"pause", "stall", "safepoint", "concurrent"} & facts.keys():
        if (lost := np.isnan(facts[name]["duration"])).any():
            if name == "pause":
                at = np.union1d(facts["unread"].at, facts[name].at[lost])
                facts["unread"] = Table({"at": at, "fact": np.zeros(len(at), np.int32)}, [{}])
            facts[name] = facts[name].take(~lost)


def _to_utc(table: Table) -> None:
    if "zone" in table:
        zone, minutes = table.columns["zone"], table.columns.pop("zone_minutes", np.float32("nan"))
        hours = np.where(np.isnan(minutes), np.trunc(zone / 100), zone)
        table.columns["zone"] = hours * 3600 + np.where(np.isnan(minutes), zone - hours * 100, minutes) * 60
        table.columns["wall"] -= np.nan_to_num(table["zone"])
    if "uptime" in table and (dated := table["uptime"] > _EPOCH_LIKE).any():
        table.columns["wall"] = np.where(dated, table["uptime"], table["wall"])
        table["uptime"][dated] = np.nan
        if np.isnan(table["uptime"]).all():
            del table.columns["uptime"]


def _stamp_legacy_pauses(pauses: Table, starts: Table) -> None:
    if "uptime" in starts:
        _drop_torn(starts)
    own = np.searchsorted(starts.at, pauses.at) - 1
    legacy = pauses.having("dialect", "legacy")
    for name in {"uptime", "wall", "zone"} & starts.columns.keys():
        stamp = starts[name][own] + (0 if name == "zone" else pauses["duration"])
        pauses.columns[name] = np.where(legacy, stamp, pauses[name])


def _drop_torn(starts: Table) -> None:
    """Forgets an uptime that lost its first digits to another thread's output or to the start of the file."""
    uptime = starts["uptime"]
    sunk = (uptime[1:-1] < uptime[:-2] / 2) & (uptime[2:] >= uptime[:-2]) & (uptime[2:] < 2 * uptime[:-2])
    uptime[1:-1][sunk] = np.nan
    if len(uptime) > 2 and line_of(starts.at[0]) == 1 and np.isnan(starts["wall"][0]):
        first, second, last = uptime[0], uptime[1], uptime[min(len(uptime), 20) - 1]
        digits = 10 ** len(str(int(np.nan_to_num(first))))
        # With the next stamp's leading digits it would fit; as it stands it is far from all the rest.
        if second >= digits and second - first > 10 * (last - second) > (second - first) % digits:
            uptime[0] = np.nan
