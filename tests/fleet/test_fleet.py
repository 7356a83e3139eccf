import gzip
import json
import socket
import threading
import zipfile

import pytest
from fleet.jobs import polars_threads, square_or_fail
from hypothesis import given
from hypothesis import strategies as st

from gcwhy import InputError, UsageError
from gcwhy.fleet import Jvm, Problem, survey
from gcwhy.fleet.logs import Outcome, examine, find_logs
from gcwhy.fleet.ranking import ranked
from gcwhy.fleet.workers import on_this_machine
from gcwhy.messages import Message

OOM = 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space\n'


def log(millis=2.0, first=0, count=30):
    return "[0.004s][info][gc] Using Serial\n" * (first == 0) + "".join(
        f"[{n + 1}.000s][info][gc] GC({n}) Pause Young (Allocation Failure) 30M->10M(100M) {millis:.3f}ms\n"
        for n in range(first, first + count)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("fleet")
    files = {f"web-{n}/gc.log": log(2 + n / 10) for n in range(6)}
    files |= {
        "rotated/gc.log.0": log(),
        "rotated/gc.log": log(first=30),
        "slow/gc.log": log(25),
        "crashed/gc.log": log(2.7, count=10) + OOM + log(2.8),
        "notes.txt": "nothing to see\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    (root / "damaged.log.gz").write_bytes(gzip.compress(log().encode())[:12] + b"\xff" * 50)
    return root


@pytest.fixture(scope="module")
def fleet(folder):
    return survey(folder)


def test_worst_first_with_a_crash_not_hidden_by_its_restart(fleet):
    assert [jvm.name for jvm in fleet.jvms[:3]] == ["crashed/gc.log", "slow/gc.log", "web-5/gc.log"]
    crashed = fleet.jvms[0]
    assert (crashed.severity, crashed.run, crashed.runs, crashed.pause_count) == ("critical", 1, 2, 10)
    assert (fleet.causes[0].id, fleet.causes[0].jvms) == ("out-of-memory", ("crashed/gc.log",))


def test_rotated_files_are_one_jvm(fleet):
    (rotated,) = (jvm for jvm in fleet.jvms if jvm.name.startswith("rotated"))
    assert (rotated.pause_count, len(rotated.files), rotated.max_pause_s) == (60, 2, 0.002)


def test_outliers(fleet):
    assert {(each.jvm, each.figure) for each in fleet.outliers} == {
        ("slow/gc.log", "paused_share"),
        ("slow/gc.log", "p99_pause_s"),
    }


def test_a_bad_file_is_reported_and_stops_nothing(fleet):
    assert [each.name for each in fleet.failures] == ["damaged.log"]
    assert (fleet.skipped, len(fleet.jvms)) == (("notes.txt",), 9)


def test_a_worker_that_dies_costs_only_its_own_job():
    results = dict(on_this_machine(square_or_fail, range(8), workers=2))
    assert results.pop(3) == Message("fleet.worker_died")
    assert "five" in str(results.pop(5))
    assert results == {number: number * number for number in (0, 1, 2, 4, 6, 7)}


def test_workers_have_one_thread():
    assert list(on_this_machine(polars_threads, [0])) == [(0, 1)]


def names(*paths):
    return sorted(jvm.name for each in find_logs(paths)[0] for jvm in examine(each).jvms)


def test_archives_streams_and_named_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("a/gc.log", log(3))
        archive.writestr("b/gc.log", log(4))
    (tmp_path / "up.txt").write_text("".join(f"{pod}  | {line}\n" for line in log().splitlines() for pod in ("x", "y")))
    (tmp_path / "gc.log.0").write_text(log())
    (tmp_path / "gc.log").write_text(log(first=30))
    expected = ["all/a/gc.log", "all/b/gc.log", "gc.log", "up.txt [x]", "up.txt [y]"]
    assert names(".") == names("all.zip", "up.txt", "gc.log", "gc.log.0") == expected


def test_nothing_to_read_is_an_error(tmp_path):
    for path, error, words in (
        (tmp_path, InputError, "no GC log"),
        (tmp_path / "x", InputError, "x"),
        ("-", UsageError, "standard"),
    ):
        with pytest.raises(error, match=words):
            survey(path)


JVMS = st.lists(
    st.tuples(
        st.sampled_from([None, "info", "warning", "critical"]), st.none() | st.floats(0, 1), st.sampled_from("ab")
    ),
    min_size=1,
)


@given(JVMS, st.randoms())
def test_the_order_of_finishing_changes_nothing(rows, random):
    outcomes = [
        Outcome(
            (Jvm(str(n), severity=s, throughput=t, findings=(Problem(id, s, Message("common.unknown")),) * bool(s)),)
        )
        for n, (s, t, id) in enumerate(rows)
    ]
    fleet = ranked(outcomes)
    assert fleet == ranked(random.sample(outcomes, len(outcomes)))
    ill = [jvm.name for jvm in fleet.jvms if jvm.severity in ("warning", "critical")]
    assert ill == [jvm.name for jvm in fleet.jvms[: len(ill)]]
    assert sorted(ill) == sorted(name for cause in fleet.causes for name in cause.jvms)


def test_command(cli, folder, tmp_path):
    page = tmp_path / "fleet.html"
    document = json.loads(cli("fleet", folder, "--json", "--html", page).stdout)
    assert (document["schema"], document["jvms"][0]["findings"][0]["id"]) == (1, "out-of-memory")
    assert "crashed/gc.log" in page.read_text(encoding="utf-8")
    assert cli("fleet", folder, "--html", page).returncode == 2
    done = cli("fleet", folder, "--lang", "zh", env={"COLUMNS": "80"})
    assert (done.returncode, done.stderr) == (0, "")
    assert all(words in done.stdout for words in ("9 个 JVM", "根因", "damaged.log", "notes.txt"))


def test_a_log_that_is_too_short_is_not_called_healthy(cli, tmp_path):
    (tmp_path / "gc.log").write_text("[12.345s][info][gc] GC(7) Pause Young (Normal) 70M->10M(128M) 5.000ms\n")
    screen = cli("fleet", tmp_path).stdout
    assert screen.startswith("1 log holds too little to judge.") and "Too little to judge" in screen


def test_a_log_that_cannot_be_read_is_in_the_verdict_and_named_as_given(folder, fleet):
    assert "1 could not be read" in str(fleet.verdict)
    assert str(folder) not in str(fleet.failures[0].reason)


def test_on_a_dask_cluster(folder, fleet):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        remote = survey(folder, scheduler=cluster.scheduler_address)
        assert remote.jvms == fleet.jvms
        assert [each.name for each in remote.failures] == ["damaged.log"]
        tasks = (each for each in cluster.scheduler.transition_log if each[2] == "memory")
        assert len({each[0] for each in tasks}) == 11


def test_a_scheduler_that_dies_is_an_error(folder, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("gcwhy.fleet.workers._CONNECT_TIMEOUT_S", 2)
    monkeypatch.setitem(pytest.importorskip("dask").config.get("distributed.comm.timeouts"), "connect", "2s")
    options = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=options
    ) as cluster:
        threading.Timer(1, lambda: cluster.sync(cluster.scheduler.close)).start()
        with pytest.raises(UsageError, match="went away"):
            survey(folder, scheduler=cluster.scheduler_address)


def test_a_scheduler_that_does_not_answer(folder, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("gcwhy.fleet.workers._CONNECT_TIMEOUT_S", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        with pytest.raises(UsageError, match="Cannot reach"):
            survey(folder, scheduler=f"tcp://127.0.0.1:{own.getsockname()[1]}")
    with pytest.raises(UsageError, match="needs an address"):
        survey(folder, scheduler="")
