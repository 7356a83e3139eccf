import pytest
from findings.made_logs import DATA, QUICK, read, recorded, safepoint, young_pauses
from verbs.logs import HEALTHY, LEAK, ONE_RECORD, case, noisy

from gcwhy.checking import check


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


@pytest.mark.parametrize("name", ["gap", "never-started", "stops-in-full"])
def test_an_incomplete_log_passes_nothing(name):
    checked = check([case(name)], max_pause=3600, p99=3600, max_full=10**6, min_throughput=0, fail_on="critical")
    assert "passed" not in {result.status for result in checked.results}


def test_a_hole_or_a_cut_archive_passes_nothing(cli, tmp_path):
    whole = HEALTHY.read_bytes()
    (tmp_path / "cut.log.gz").write_bytes(whole[: len(whole) // 2])
    text = young_pauses(QUICK).encode()
    (tmp_path / "hole.log").write_bytes(text[:2000] + bytes(300) + text[2300:])
    assert [cli("check", tmp_path / name, "--max-pause", "9s").returncode for name in ("cut.log.gz", "hole.log")] == [
        2,
        2,
    ]


def test_a_broken_limit_fails_even_in_an_incomplete_log():
    assert check([case("gap")], max_pause=0, max_full=10**6).status == "failed"


def test_a_window_clear_of_the_gap_can_pass():
    run = case("gap")
    assert check([run.between(None, run.gaps[0].start - 0.001)], max_pause=3600).status == "passed"


def test_max_pause_holds_for_any_stop(tmp_path):
    slow_to_stop = read(tmp_path, young_pauses(QUICK, after=safepoint("G1CollectForAllocation", 1.5, 0.02)))
    (result,) = check([slow_to_stop], max_pause=1).results
    assert (result.status, result.value) == ("failed", pytest.approx(1.52))
    stalling = recorded("allocation-stall.jdk25-zgc-gen")
    limit = stalling.summary.stalls.max_s * 0.99
    assert stalling.summary.pauses.max_s < limit
    (result,) = check([stalling], max_pause=limit).results
    assert result.status == "failed" and "allocation stall" in str(result.text)


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        (noisy(2), []),
        (noisy(2, scale=0.5), []),
        (noisy(2, scale=2), ["baseline_pauses"]),
        (noisy(2).replace("700M->", "900M->"), ["baseline_allocation"]),
        (noisy(2).replace("700M->100M", "800M->200M"), ["baseline_live"]),
        (noisy(2) + "java.lang.OutOfMemoryError: Java heap space\n", ["baseline_pauses"]),
    ],
    ids=["same", "quicker", "slower", "allocates", "retains", "dies"],
)
def test_a_baseline_catches_each_kind_of_regression(tmp_path, text, failed):
    checked = check([read(tmp_path, text)], baseline=read(tmp_path, noisy(1)))
    assert [result.id for result in checked.results if result.status != "passed"] == failed
    assert checked.status == ("failed" if failed else "passed")


def test_a_baseline_from_the_command_line(cli):
    assert cli("check", HEALTHY, "--baseline", HEALTHY).returncode == 0
    assert cli("check", LEAK, "--baseline", HEALTHY).returncode == 1
