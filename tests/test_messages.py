import pkgutil
import re
from importlib import import_module
from string import Formatter

import pytest

from gcwhy.messages import Message, catalogue, language, say
from gcwhy.units import format_bytes, format_seconds, format_share


def topics(code):
    return sorted(module.name for module in pkgutil.iter_modules(import_module(f"gcwhy.messages.{code}").__path__))


def fields(template):
    parts = Formatter().parse(template)
    return {(name, spec) for _, name, spec, _ in parts if name and not spec.startswith("plural")}


def test_both_languages_have_the_same_topics():
    assert topics("en") == topics("zh")


@pytest.mark.parametrize("topic", topics("en"))
def test_catalogues_match(topic):
    english = catalogue(topic)
    with language("zh"):
        chinese = catalogue(topic)
    assert english.keys() == chinese.keys()
    for key, template in english.items():
        assert fields(template) == fields(chinese[key]), key
        if len(re.findall(r"\b[a-z]{3,} ", re.sub(r"\{.*?\}", "", template))) >= 3:
            assert re.search("[\u4e00-\u9fff]", chinese[key]), f"{key} is not translated"


def test_a_message_is_worded_when_it_is_shown():
    message = Message("common.exists", path="a.csv")
    with language("zh"):
        assert str(message).startswith("a.csv 已存在")
    assert str(message).startswith("a.csv already exists")


def test_a_missing_figure_reads_as_unknown():
    assert say("common.cannot_write", path="x", reason=None) == "Cannot write x: unknown."


def test_units():
    assert [format_bytes(n) for n in (12, 1536, 200 << 20)] == ["12 B", "1.50 KB", "200 MB"]
    assert [format_seconds(s) for s in (0.00002, 0.0123, 1.5, 600)] == ["0.020 ms", "12.3 ms", "1.50 s", "10.0 min"]
    assert [format_share(s) for s in (0, 0.5, 0.984, 0.9991, 0.999999)] == ["0%", "50%", "98.4%", "99.91%", ">99.99%"]
