import json
import random

import pytest
from findings.made_logs import DATA, QUICK, read, recorded, young_pauses
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from gcwhy import InputError
from gcwhy.checking import check
from gcwhy.comparison import compare

LEAK, HEALTHY = DATA / "leak-oom.jdk8-parallel.log.gz", DATA / "healthy-sawtooth.jdk17-parallel.log.gz"
ONE_RECORD = "[12.345s][info][gc] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 70M->10M(128M) 5.000ms\n"


@pytest.mark.parametrize(("language", "first"), [("en", "✗ Memory leak"), ("zh", "✗ 内存泄漏")])
def test_the_screen_opens_with_the_verdict_and_fits(cli, language, first):
    lines = cli(LEAK, "--lang", language, env={"COLUMNS": "80"}).stdout.splitlines()
    assert lines[0].startswith(first)
    assert max(map(cell_len, lines)) <= 80
    assert len(lines) <= 40


def test_many_runs_give_one_screen(cli, tmp_path):
    runs = [noisy(seed, count=40, scale=200 if seed == 12 else 1) for seed in range(24)]
    (tmp_path / "gc.log").write_text("".join(runs))
    screen = cli(tmp_path / "gc.log").stdout
    assert "Long pauses" in screen.splitlines()[0]
    assert "run 13, the worst of 24; 1 needs attention" in screen
    assert len(screen.splitlines()) <= 50
    assert cli(tmp_path / "gc.log", "--run", 2).stdout.startswith("✓ Healthy")


def test_json_has_the_figures_and_flat_findings(cli):
    (run,) = json.loads(cli(LEAK, "--json").stdout)["runs"]
    assert (run["jdk"], run["collector"], run["pauses"]["count"], run["pauses"]["full_count"]) == (
        8,
        "parallel",
        379,
        272,
    )
    assert [(finding["id"], finding["caused_by"]) for finding in run["findings"][:2]] == [
        ("leak", None),
        ("heap-too-small", "leak"),
    ]
    assert run["findings"][0]["evidence"][1]["line"] > 0


def noisy(seed, *, scale=1, count=300):
    rng = random.Random(seed)
    return young_pauses([(seconds := scale * rng.lognormvariate(-4, 0.5), 4 * seconds, 0) for _ in range(count)])


@settings(max_examples=10)
@given(seed=st.integers(0, 999))
def test_the_same_behaviour_for_twice_as_long_is_noise(tmp_path_factory, seed):
    folder = tmp_path_factory.mktemp("logs")
    assert compare(read(folder, noisy(seed)), read(folder, noisy(seed + 1000, count=600))).outcome == "noise"


def test_halved_pauses_are_better_and_the_reverse_is_worse(tmp_path):
    slow, quick = read(tmp_path, noisy(1)), read(tmp_path, noisy(2, scale=0.5))
    assert (compare(slow, quick).outcome, compare(quick, slow).outcome) == ("better", "worse")
    assert compare(slow, quick).measures[0].change == pytest.approx(-0.5, abs=0.05)


def test_logs_with_neither_work_nor_time_cannot_be_compared(tmp_path):
    with pytest.raises(InputError, match="cannot be compared"):
        compare(read(tmp_path, ONE_RECORD), recorded("leak-oom.jdk8-parallel"))


def test_compare_writes_a_page_and_does_not_overwrite_one(cli, tmp_path):
    arguments = ("compare", LEAK, HEALTHY, "--html", tmp_path / "page.html")
    assert "Gone: Memory leak" in cli(*arguments).stdout
    assert "<html" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert cli(*arguments).returncode == 2


@pytest.mark.parametrize(
    ("log", "options", "status"),
    [
        (HEALTHY, "--max-pause 200ms --p99 50ms --min-throughput 95% --fail-on warning", 0),
        (HEALTHY, "--max-pause 1ms", 1),
        (LEAK, "", 1),
        (HEALTHY, "--max-pause 200", 2),
        (DATA / "explicit-gc.jdk25-zgc-thin.log.gz", "--max-pause 1s", 2),
    ],
)
def test_check_exits(cli, log, options, status):
    assert cli("check", log, *options.split()).returncode == status


def test_a_limit_that_is_just_met_passes(tmp_path):
    run = read(tmp_path, young_pauses(QUICK))
    assert [check([run], max_pause=limit).status for limit in (0.02, 0.0199)] == ["passed", "failed"]


def test_one_record_answers_for_its_pause_and_nothing_else(tmp_path):
    checked = check([read(tmp_path, ONE_RECORD)], max_pause=1, min_throughput=0, fail_on="warning")
    assert [result.status for result in checked.results] == ["passed", "unanswerable", "unanswerable"]


def test_a_pause_that_was_not_understood_is_no_pass(tmp_path):
    text = young_pauses(QUICK).replace("700M->100M(1024M) 20.000ms", "700M->100M(1024M) 2#.0", 1)
    assert check([read(tmp_path, text)], max_pause=1).status == "unanswerable"
