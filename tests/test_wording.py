"""What holds for all wording: the code can ask for every entry, and lines fit a terminal."""

import ast
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest
from rich.cells import cell_len

import gcwhy
from gcwhy.messages import LANGUAGES, catalogue, language
from gcwhy.render.wrapping import hanging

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


@pytest.mark.parametrize("code", LANGUAGES)
def test_help_fits_80_columns(code):
    with language(code):
        lines = [line for topic in TOPICS for line in catalogue(topic).get("help", "").splitlines()]
    assert [line for line in lines if cell_len(line) > 80] == []


def test_a_number_keeps_its_unit():
    assert hanging("They took 4.81 s. Then 3 ducks", 15) == ["They took", "4.81 s. Then 3", "ducks"]
