"""The manual's commands run, its output is real, and its references are whole."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from gcwhy import Summary
from gcwhy.cli import VERBS, gcwhy
from gcwhy.model import SCHEMAS, SPACES

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


@pytest.mark.parametrize("command", re.findall(r"(?m)^gcwhy (.*)", PAGES["guide.md"]))
def test_the_guides_commands_run(cli, tmp_path, command):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    done = cli(*shlex.split(command), cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert done.stdout or len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("page", ["README.md", "README.zh.md"])
def test_the_readme_shows_real_output(cli, page):
    command, shown = re.search(r"```console\n\$ gcwhy (.*)\n((?s:.*?))\.\.\.\n```", PAGES[page]).groups()
    assert cli(*shlex.split(command), cwd=ROOT, env={"COLUMNS": "92"}).stdout.startswith(shown)


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n((?s:.*?))```", PAGES["python.md"])[1], {})
    assert "heap-too-small critical" in capsys.readouterr().out


@pytest.mark.parametrize("verb", VERBS)
def test_every_option_is_listed(verb):
    row = re.search(rf"(?m)^\| `{verb} .*?\|(.*?)\|", PAGES["verbs.md"])[1]
    options = [each for each in gcwhy.get_command(None, verb).params if isinstance(each, click.Option)]
    assert set(re.findall(r"--[\w-]+", row)) == {max(each.opts, key=len) for each in options} - {"--lang"}


def test_every_field_and_column_is_listed():
    assert all(f"`{name}`" in PAGES["json.md"] for name in Summary.__dataclass_fields__)
    for table in SCHEMAS.keys() - {"samples"}:
        row = re.findall(rf"(?m)^\| `{table}` .*", PAGES["python.md"])[-1]
        missing = {name for name in SCHEMAS[table] if f"`{name}`" not in row} - {"file", "line"}
        assert not {name for name in missing if not (table == "pauses" and name.startswith(SPACES))}, table


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if (ROOT / page).exists() else ROOT / "docs"
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = folder / (target or page)
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor
