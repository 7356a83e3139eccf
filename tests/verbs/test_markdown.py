import pytest
from markdown_it import MarkdownIt
from verbs.logs import HEALTHY, LEAK

MARKDOWN = MarkdownIt("commonmark").enable("table")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("arguments", "status", "tag"),
    [(["analyze", LEAK], 0, "<table>"), (["compare", LEAK, HEALTHY], 0, "<table>"), (["check", LEAK], 1, "<li>")],
)
def test_the_verdict_and_the_figures(cli, arguments, status, tag, lang):
    done = cli(*arguments, "--markdown", "--lang", lang)
    page = MARKDOWN.render(done.stdout)
    assert done.returncode == status and tag in page and "**" not in page
    assert {"en": "Memory leak", "zh": "内存泄漏"}[lang] in page


def test_a_logs_own_text_stays_text(cli, tmp_path):
    log = "[1.000s] GC(0) Pause Young (<img src=x>|*a* @team) 9M->1M(30M) 1.0ms\n"
    (tmp_path / "[a](b)_c_.log").write_text(log)
    page = MARKDOWN.render(cli(tmp_path, "--markdown").stdout)
    assert "[a](b)_c_.log" in page and "&lt;img src=x&gt;|*a*" in page
    assert not any(active in page for active in ("<img", "<a ", "<em>", "@team"))
