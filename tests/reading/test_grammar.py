import pytest

from gcwhy.reading.grammar import (
    KEYS,
    State,
    common,
    concurrent,
    headers,
    legacy,
    lookalikes,
    notices,
    printouts,
    read_line,
    unified,
)

WITH_ID = (*unified.RULES, *concurrent.RULES)
RULES = (
    *WITH_ID,
    *common.RULES,
    *notices.RULES,
    *lookalikes.RULES,
    *headers.RULES,
    *printouts.OPENERS,
    *printouts.ROWS,
    *legacy.RULES,
)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.sample.strip()[:40])
def test_each_sample_is_read_by_its_own_rule_and_no_other(rule):
    line = "GC(7) " * (rule in WITH_ID) + rule.sample
    own = rule.read(rule.sample, 0)
    assert own is not None
    assert any(key in line for key in KEYS)
    facts, _ = read_line(line, State())
    assert [fact.table for fact in facts] == [fact.table for fact in own]
    assert all(mine.labels.items() <= fact.labels.items() for mine, fact in zip(own, facts, strict=True))


@pytest.mark.parametrize(
    "line",
    [
        "2027-01-02 10:00:00 INFO [GC Daemon] Pause requested 12ms",
        "[main] Using Parallel streams",
        "\tat java.lang.OutOfMemoryError.<init>(OutOfMemoryError.java:48)",
        "} catch (java.lang.OutOfMemoryError e) {",
        "     Subphase: Pause Mark Try Complete         0.000 / 0.000         0.002 / 0.003     ms",
        "Pause Full GC (G)                 =    0.018 s (a =     8909 us) (n =     2)",
        "    2 Full GCs",
    ],
)
def test_lookalikes_say_nothing(line):
    assert read_line(line, State())[0] == []
