"""What holds for all wording: the code can ask for every entry, and lines fit a terminal."""

import ast
import pkgutil
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from rich.cells import cell_len

import gcwhy
from gcwhy.messages import LANGUAGES, catalogue, language
from gcwhy.render.wrapping import hanging
from gcwhy.serve.lessons import lessons

ROOT = Path(gcwhy.__file__).parent
TOPICS = [module.name for module in pkgutil.iter_modules([str(ROOT / "messages" / "en")])]
# The last word of these comes from the log.
FROM_LOGS = ("terms.kind.", "terms.does.", "fields.printout.")


@cache
def spelled():
    """The words that the source holds, and its f-strings as patterns."""
    words, shapes = set(), set()
    for path in ROOT.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))) if path.parent.name not in LANGUAGES else ():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                words.update(node.value.split("|"))
            elif isinstance(node, ast.keyword) and node.arg:
                words.add(node.arg)
            elif isinstance(node, ast.JoinedStr):
                shapes.add(tuple(part.value if isinstance(part, ast.Constant) else None for part in node.values))
    for path in ROOT.rglob("*.html"):
        text = path.read_text("utf-8")
        words.update(re.findall(r"""["']([\w.-]+)(?=["'])""", text))
        shapes.update((start, None) for start in re.findall(r"""([\w.-]+)["'] ?~""", text))
    # A lesson's key is the name of its file.
    words.update(f"serve_lessons.{lesson.name}" for lesson in lessons())
    patterns = [
        re.compile("".join("(.*)" if part is None else re.escape(part) for part in shape))
        for shape in shapes
        if any(part and re.search("[a-z]", part) for part in shape)
    ]
    return words | {word.replace("-", "_") for word in words}, patterns


def can_be_spelled(key):
    words, patterns = spelled()
    matches = filter(None, (pattern.fullmatch(key) for pattern in patterns))
    return not key or key in words or any(all(map(can_be_spelled, match.groups())) for match in matches)


@pytest.mark.parametrize("topic", TOPICS)
def test_the_code_can_ask_for_every_entry(topic):
    keys = (f"{topic}.{name}" for name in catalogue(topic))
    assert [key for key in keys if not key.startswith(FROM_LOGS) and not can_be_spelled(key)] == []
    assert not can_be_spelled(f"{topic}.left_behind")


def asked_for():
    """Each place that names a key in full: where it is, the key, and the arguments given if they can be told."""
    for path in ROOT.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Message", "say") and node.args:
                names = {keyword.arg for keyword in node.keywords}
                for key in choices(node.args[0]):
                    yield f"{path.name}:{node.lineno}", key, None if None in names else names
    for path in ROOT.rglob("*.html"):
        for key in re.findall(r"""say\("([\w.-]+)"[,)]""", path.read_text("utf-8")):
            yield path.name, key, None


def choices(node):
    if isinstance(node, ast.IfExp):
        return choices(node.body) + choices(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def test_every_key_that_the_code_names_exists_and_gets_its_arguments():
    templates = {f"{topic}.{name}": text for topic in TOPICS for name, text in catalogue(topic).items()}
    asked = list(asked_for())
    assert len(asked) > 300
    assert [(place, key) for place, key, _ in asked if key not in templates] == []
    for place, key, given in asked:
        needed = {re.match(r"\w+", name)[0] for _, name, _, _ in Formatter().parse(templates[key]) if name}
        assert given is None or needed <= given, (place, key)


def test_no_logic_reads_a_messages_key():
    reads = re.compile(r"\b(message|text|verdict|warning|effect|meaning|reason|note)\.key\b")
    files = [path for pattern in ("*.py", "*.html") for path in ROOT.rglob(pattern)]
    assert [path.name for path in files if reads.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_help_fits_80_columns(code):
    with language(code):
        lines = [line for topic in TOPICS for line in catalogue(topic).get("help", "").splitlines()]
    assert [line for line in lines if cell_len(line) > 80] == []


def test_a_number_keeps_its_unit():
    assert hanging("They took 4.81 s. Then 3 ducks", 15) == ["They took", "4.81 s. Then 3", "ducks"]
