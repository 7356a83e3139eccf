import json

import pytest
from findings.made_logs import DATA
from rich.cells import cell_len
from verbs.logs import HEALTHY, LEAK, ONE_RECORD, case, noisy


@pytest.mark.parametrize(("language", "first"), [("en", "✗ Memory leak"), ("zh", "✗ 内存泄漏")])
def test_the_screen_opens_with_the_verdict_and_fits(cli, language, first):
    lines = cli(LEAK, "--lang", language, env={"COLUMNS": "80"}).stdout.splitlines()
    assert lines[0].startswith(first)
    assert max(map(cell_len, lines)) <= 80
    assert len(lines) <= 45


def test_many_runs_give_one_screen(cli, tmp_path):
    runs = [noisy(seed, count=40, scale=200 if seed == 12 else 1) for seed in range(24)]
    (tmp_path / "gc.log").write_text("".join(runs))
    screen = cli(tmp_path / "gc.log").stdout
    assert "Pause goal missed" in screen.splitlines()[0]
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


SMALL = DATA / "heap-too-small.jdk8-parallel.log.gz"


def test_the_plan_stands_once_on_the_screen_and_in_the_json(cli):
    plan = json.loads(cli(SMALL, "--json").stdout)["runs"][0]["plan"]
    (size,) = (flag for flag in plan["flags"] if flag.startswith("-Xmx"))
    assert cli(SMALL).stdout.count(size) == 1
    assert json.loads(cli(HEALTHY, "--json").stdout)["runs"][0]["plan"] is None


def test_was_gives_the_flags_that_the_log_lacks(cli):
    (run,) = json.loads(cli("-", "--json", "--was=-Xmx2g -Dpassword=hunter2", stdin=ONE_RECORD).stdout)["runs"]
    assert run["heap_limit_bytes"] == 2 << 30 and "hunter2" not in str(run)


def test_a_number_that_is_no_file_points_to_record(cli):
    done = cli("8936")
    assert done.returncode == 2 and "gcwhy record 8936" in done.stderr


def test_times_of_day_follow_a_change_of_the_clock():
    from gcwhy.render.labels import moment_label

    run = case("clocks-go-back")
    assert moment_label(run, run.summary.pauses.longest.time_s).endswith(("03:35:44", "03:35:39"))
