import io
import json
import re
import zipfile
from html import unescape

import pytest
from serve.running import running

import gcwhy
from gcwhy.serve.sliders import slider_flags
from gcwhy.units import M


def text_of(response):
    response.raise_for_status()
    return unescape(re.sub(r"<(script|style).*?</\1>|<[^>]*>", "", response.text, flags=re.DOTALL))


@pytest.fixture(scope="module")
def leaking(app, leak):
    return app.drop({"gc.log": leak.read_bytes()})


def test_a_zoom_gives_what_the_api_gives_for_that_stretch(app, leaking, leak):
    part = gcwhy.read(leak)[0].between(4, 5)
    answer = app.ask(f"/logs/{leaking}/zoom", **{"from": 4, "to": 5})
    assert re.search(rf"Pauses{part.pauses.height}\b", text_of(answer))
    assert all(str(finding.summary) in text_of(answer) for finding in part.findings)
    points = json.loads(re.search(r'application/json">(.*)</script>', answer.text)[1])["points"]
    drawn = [
        y
        for each in points
        if each["chart"] == "pauses"
        for x, y in zip(each["x"], each["y"], strict=True)
        if 4 <= x <= 5
    ]
    assert sorted(drawn) == pytest.approx(sorted(part.pauses["duration_s"]))


def test_any_pause_is_explained_by_its_number_or_its_time(app, leaking, leak):
    (run,) = gcwhy.read(leak)
    pause = run.pauses.row(200, named=True)
    for query in ({"number": pause["number"]}, {"at": round(pause["time"], 4)}):
        told = text_of(app.ask(f"/logs/{leaking}/pause", **query))
        assert run.excerpt(pause["file"], pause["line"], pause["line"])[0] in told


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("/logs/999", {}, 404),
        ("/nothing", {}, 404),
        ("/logs/{}", {"run": 7}, 404),
        ("/logs/{}/zoom", {"from": "nan", "to": 1}, 400),
        ("/logs/{}/zoom", {"from": 900, "to": 1e300}, 200),
        ("/logs/{}/pause", {"number": 0}, 400),
        ("/logs/{}/pause", {}, 400),
        ("/logs/{}/prediction", {"flags": "-XX:NoSuchFlag=1"}, 400),
        ("/logs/{}/prediction", {"heap": -5}, 400),
        ("/logs/{}/tune", {"goal": "speed"}, 400),
        ("/compare", {"before": "x"}, 400),
    ],
)
def test_a_bad_request_gets_a_message(app, leaking, path, query, status):
    assert app.ask(path.format(leaking), **query).status_code == status


def test_a_bad_file_is_named_as_it_was_dropped_and_leaves_the_rest(app, leaking, temporary):
    bad = app.drop({"notes.txt": b"nothing of the kind\n"})
    error = app.ask(f"/logs/{bad}/news").json()["error"]
    assert "notes.txt" in error
    assert str(temporary) not in error
    assert app.ask(f"/logs/{bad}", "DELETE").status_code == 204
    assert not list(temporary.rglob("notes.txt"))
    assert "Memory leak" in text_of(app.ask(f"/logs/{leaking}"))


def test_an_archive_of_several_jvms_is_a_fleet_whose_members_open(app, leak, healthy):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.write(leak, "a/gc.log")
        archive.write(healthy, "b/gc.log")
    page = app.ask(f"/logs/{app.drop({'logs.zip': data.getvalue()})}").text
    members = re.findall(r'class="button primary" href="/logs/(\d+)', page)
    for member, collector in zip(members, ("Parallel", "G1"), strict=True):
        app.ask(f"/logs/{member}/whatif")
        assert collector in re.search(r'<ul class="facts">.*', app.ask(f"/logs/{member}").text)[0]
    assert "Memory leak" in text_of(app.ask("/compare", before=members[0], after=members[1]))


def test_two_logs_of_one_name_are_told_apart(app, leak, healthy):
    before, after = (app.drop({"same.log": path.read_bytes()}) for path in (leak, healthy))
    assert "same.log → same.log (2) · gcwhy" in text_of(app.ask("/compare", before=before, after=after))


def test_tune_takes_a_containers_limit(app, healthy):
    log = app.drop({"gc.log": healthy.read_bytes()})
    result = gcwhy.tune(healthy, memory_limit="2Gi", goal="pause")
    shown = text_of(app.ask(f"/logs/{log}/tune", memory_limit="2Gi", goal="pause"))
    assert str(result.verdict) in shown
    assert "Self-check" in shown
    assert app.ask(f"/logs/{log}/tune", memory_limit="much").status_code == 400


def test_the_sliders_give_the_prediction_of_whatif(app, healthy):
    log = app.drop({"gc.log": healthy.read_bytes()})
    (run,) = gcwhy.read(healthy)
    flags = slider_flags(run, 1024 * M, 256 * M)
    assert flags.endswith("-Xmx1g -Xmn256m")
    young = gcwhy.whatif(run, flags).predicted.young_pauses
    shown = text_of(app.ask(f"/logs/{log}/prediction", heap=1024 * M, young=256 * M))
    assert flags in shown
    assert re.search(rf"Young pauses\s+\d+\s+{young.value:.0f}\b", shown)


def test_the_flags_that_it_ran_with_are_kept_only_if_they_fit(app, healthy):
    log = app.drop({"gc.log": healthy.read_bytes()})
    assert app.ask(f"/logs/{log}/flags", "PUT", json="-XX:MaxGCPauseMillis=77").status_code == 204
    assert app.ask(f"/logs/{log}/flags", "PUT", json="-XX:+UseSerialGC").status_code == 400
    assert "MaxGCPauseMillis=77" in text_of(app.ask(f"/logs/{log}"))


def test_the_saved_report_stands_alone(app, leaking, temporary):
    saved = app.ask(f"/logs/{leaking}/save", lang="zh")
    assert saved.headers["content-disposition"] == 'attachment; filename="report.html"'
    assert "内存泄漏" in saved.text
    assert not any(text in saved.text for text in (app.token, str(temporary), "connect-src"))


def test_standard_input_is_opened_first(tmp_path, leak):
    with leak.open() as stdin, running("-", temporary=tmp_path, stdin=stdin) as app:
        app.wait_for(1)
        assert "Memory leak" in text_of(app.client.get(app.address, follow_redirects=True))
