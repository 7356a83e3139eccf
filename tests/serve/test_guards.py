"""Who gets an answer, and what is left behind."""

import signal

import psutil
import pytest
from serve.running import PATIENCE_S, running

from gcwhy.serve import log_routes, program_routes

ROUTES = [
    (method, route.path.replace("{log:int}", "1").replace("{drop:int}", "1"))
    for route in (*log_routes.ROUTES, *program_routes.ROUTES)
    for method in route.methods
]


def test_it_listens_on_the_loopback_only(app):
    app.ask("/")
    sockets = psutil.Process(app.process.pid).net_connections()
    assert [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN] == [("127.0.0.1", app.port)]


@pytest.mark.parametrize("query", [{}, {"token": ""}, {"token": "wrong"}, {"token": "令牌"}])
def test_every_route_needs_the_token(app, query):
    statuses = {app.client.request(method, path, params=query).status_code for method, path in ROUTES}
    assert statuses == {403}


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:9000", 200),
        ("Host", "site.example", 403),
        ("Host", "localhost.site.example", 403),
        ("Origin", "http://site.example", 403),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_must_be_its_own(app, header, value, status):
    assert app.ask("/drops", "POST", headers={header: value}).status_code == status


def test_a_page_keeps_the_token_to_itself(app):
    headers = app.ask("/logs", headers={"Origin": app.origin}).headers
    assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")
    assert "set-cookie" not in headers


@pytest.mark.parametrize("name", ["../out.log", "a/../../out.log", "..\\out.log", "{}/out.log", "C:out.log", "", "a\0"])
def test_a_dropped_file_stays_in_its_folder(app, temporary, name):
    drop = app.ask("/drops", "POST").json()["drop"]
    assert app.ask(f"/drops/{drop}", "PUT", content=b"x", name=name.format(temporary)).status_code == 400
    assert not list(temporary.rglob("*out.log"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_uploads_and_workers_are_gone_at_exit(tmp_path, ending):
    with running(temporary=tmp_path) as app:
        drop = app.ask("/drops", "POST").json()["drop"]
        app.ask(f"/drops/{drop}", "PUT", content=b"private", name="gc.log")
        app.ask("/learn")
        workers = psutil.Process(app.process.pid).children()
        assert workers
        assert list(tmp_path.rglob("gc.log"))
        app.process.send_signal(ending)
        assert app.process.wait(PATIENCE_S) == 0
    assert not list(tmp_path.glob("gcwhy-*"))
    assert not any(worker.is_running() for worker in workers)


def test_a_missing_log_or_a_taken_port_ends_it_at_once(app, cli, tmp_path):
    for arguments, says in (([tmp_path / "none.log"], "none.log"), (["--port", app.port], "--port")):
        done = cli("serve", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert says in done.stderr
