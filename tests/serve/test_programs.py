import asyncio
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from gcwhy.errors import LimitError
from gcwhy.messages import language
from gcwhy.serve import runner
from gcwhy.serve.lessons import lessons

MAIN = "class Main {{\n public static void main(String[] args) {{\n {} \n}} }}"
ENDLESS = "long n = 0; while (true) n = (n * 31 + String.valueOf(n).length()) % 1000;"


def job(body, flags="-Xmx20m -XX:+UseSerialGC"):
    return {"files": {"Main.java": MAIN.format(body)}, "flags": flags, "jdk": 17, "offline": False, "language": "en"}


def test_a_program_gives_its_stepper_and_its_log(app):
    html = app.ask("/programs", "POST", json=job('System.out.println("<b>"); System.gc();')).json()["html"]
    assert "Pause Full (System.gc())" in html.partition("jvm-log")[2]
    assert "<b>\n" not in html


def test_a_fault_in_the_program_has_a_line_and_one_in_the_flags_has_none(app):
    assert app.ask("/programs", "POST", json=job("int x = ;")).json()["line"] == 3
    answer = app.ask("/programs", "POST", json=job("", flags="-Xmx20q")).json()
    assert "-Xmx20q" in answer["error"]
    assert "line" not in answer


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"files": {"A.java": 1}, "flags": "", "jdk": 8}', b" " * (5 << 20)], ids=len
)
def test_what_is_no_program_is_refused(app, body):
    assert app.ask("/programs", "POST", content=body).status_code == 400


def test_a_dropped_source_is_decoded_as_simulate_does(app):
    assert app.ask("/sources", "POST", content="// 你好\r\n".encode("gb18030"), name="A.java").text == "// 你好\n"


@pytest.mark.parametrize(
    ("limits", "unwanted", "says"),
    [({}, True, "Stopped"), ({"MOST_SECONDS": 0}, False, "stopped after"), ({"MOST_BYTES": 1}, False, "took over")],
)
def test_a_program_is_ended_at_a_limit_or_when_it_is_not_wanted(monkeypatch, limits, unwanted, says):
    for name, value in limits.items():
        monkeypatch.setattr(runner, name, value)
    before = set(psutil.Process().children())

    async def is_unwanted():
        return unwanted

    # In a thread, since the browser's tests leave an event loop running in this one.
    with pytest.raises(LimitError, match=says), ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, runner.Runner().run(job(ENDLESS), is_unwanted)).result()
    assert set(psutil.Process().children()) <= before


def test_every_example_is_a_lesson_with_a_chinese_title(leak):
    with language("zh"):
        found = lessons()
    assert {lesson.name for lesson in found} == {path.stem for path in leak.with_name("programs").glob("*.java")}
    assert not [lesson.name for lesson in found if lesson.title.isascii()]
