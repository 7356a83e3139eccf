"""The guide's commands print what it shows, and its logs are what the JVMs still print."""

import re
import shlex
import subprocess

import pytest
from click.testing import CliRunner
from explain.helpers import LESSONS, ROOT, pasted, recorded

from gcwhy.cli import gcwhy
from gcwhy.messages import language

GUIDES = [(ROOT / "docs" / f"reading-a-gc-log{suffix}.md").read_text(encoding="utf-8") for suffix in ("", ".zh")]
EXAMPLES = [re.findall(r"```console\n\$ gcwhy (.*)\n((?s:.*?))```", guide) for guide in GUIDES]


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("command", "shown"), [pytest.param(*each, id=each[0]) for guide in EXAMPLES for each in guide]
)
def test_a_command_prints_what_the_guide_shows(command, shown, monkeypatch):
    monkeypatch.chdir(ROOT)
    with language("zh" if "--lang zh" in command else "en"):  # as main() does before Click parses
        done = CliRunner().invoke(gcwhy, shlex.split(command), env={"COLUMNS": "100"}, catch_exceptions=False)
    rest = squeezed(done.output)
    for part in map(squeezed, re.split(r"(?m)^\.\.\.$", shown)):
        assert part in rest
        rest = rest[rest.index(part) + len(part) :]


def test_both_guides_run_the_same_commands():
    english, chinese = ([command for command, _ in guide] for guide in EXAMPLES)
    assert english == [command.replace(" --lang zh", "") for command in chinese]
    assert len(english) == GUIDES[0].count("$ gcwhy")


def test_the_lessons_are_what_jdk_8_prints(jdk, tmp_path):
    logs = [path for path in LESSONS.glob("*.log") if path.stem != "sessions"]
    commands = {path.stem: path.read_text().splitlines()[0].split()[1:] for path in logs}
    sources = [ROOT / "examples" / "programs" / f"{command[-1]}.java" for command in commands.values()]
    subprocess.run([jdk(8) / "javac", "-d", tmp_path, *sources], check=True)
    for name, command in commands.items():
        done = subprocess.run([jdk(8) / "java", *command], cwd=tmp_path, capture_output=True, text=True)
        (fresh,) = pasted(tmp_path, done.stdout)
        assert fresh.pauses["kind", "cause"].equals(recorded(name).pauses["kind", "cause"]), name
        assert ("OutOfMemoryError" in done.stderr) == (name == "no-room")
