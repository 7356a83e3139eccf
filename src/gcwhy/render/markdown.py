"""The results of `analyze`, `compare` and `check` as Markdown, for a ticket or a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gcwhy.assessment import Analysis, Assessment
from gcwhy.checking import Checked
from gcwhy.comparison import Comparison
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import Finding, grouped
from gcwhy.findings.plan import Plan
from gcwhy.messages import Message, say
from gcwhy.render.screen import check, comparison, figures, verdict
from gcwhy.render.screen.layout import Cell
from gcwhy.render.screen.marks import MARKS
from gcwhy.render.text import printable

# What Markdown or HTML would act on, and what a forge would turn into a link or a mention.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|~&#!$]")
_LINKING = re.compile(r"(?<=@)(?=\w)|(?<=\w)(?=://)|(?<=\bwww)(?=\.)")
_SITE_WIDTH = 120


def _text(text: object) -> str:
    """Names of files, threads and causes come from the user's log, and stay text."""
    line = _ACTIVE.sub(r"\\\g<0>", " ".join(printable(str(text)).split()))
    return _LINKING.sub("&#8203;", line)


def _code(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{printable(text)}\n{fence}"


def _list(items: Iterable[object]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def _table(rows: Sequence[Sequence[Cell]], align: str) -> str:
    if not rows[1:]:
        return ""
    head, *body = ([_text(cell[0] if isinstance(cell, tuple) else cell) for cell in row] for row in rows)
    rule = ["--:" if side == ">" else ":--" for side in align]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _finding(judged: Assessment, finding: Finding, symptoms: Sequence[Finding]) -> Iterator[str]:
    yield f"**{MARKS[finding.severity]} {_text(finding.title)}** ({_text(verdict.tags(finding))})"
    yield " ".join(_text(each) for each in (finding.summary, finding.course) if each)
    yield _list(verdict.points(judged.run, finding, symptoms))
    if sites := verdict.sites(finding, _SITE_WIDTH):
        yield _code("\n".join(line.plain for line in sites))
    for advice in finding.advice:
        yield f"→ {_text(advice.text)}"
        planned = judged.plan and advice in judged.plan.steps
        if to_type := advice.command or ("" if planned else " ".join(advice.flags)):
            yield _code(to_type)


def _plan(plan: Plan) -> Iterator[str]:
    yield f"**{_text(say('plan.heading'))}**"
    if plan.flags:
        yield _code(" ".join(plan.flags))
    if plan.remove:
        yield _text(Message("plan.remove", flags=" ".join(plan.remove)))


def _assessment(judged: Assessment) -> Iterator[str]:
    summary = judged.summary
    yield f"### {_text(' · '.join(figures.identity(summary)))}"
    if not judged.alarms:
        yield f"**{MARKS[None] if judged.healthy else '?'} {_text(judged.verdict)}**"
    families = grouped(judged.findings)
    for finding, symptoms in families:
        if finding.severity != "info":
            yield from _finding(judged, finding, symptoms)
    yield _list(verdict.in_a_sentence(finding) for finding, _ in families if finding.severity == "info")
    if judged.plan:
        yield from _plan(judged.plan)
    yield _table([["", "", ""], *figures.key_rows(judged.run)], "<><")
    yield _table(figures.pause_rows(summary, everything=True), "<>>>>>")
    yield _table(figures.episode_rows(judged.run, everything=False), "<>>>>>")
    yield _text(figures.coverage(judged.run))


def analysis_markdown(analysis: Analysis) -> str:
    return _document(block for judged in analysis.worst_first for block in _assessment(judged))


def comparison_markdown(result: Comparison) -> str:
    both = result.before, result.after
    sides = (("before", result.before), ("after", result.after))
    return _document(
        [
            f"**{comparison.LOOKS[result.outcome][0]} {_text(result.summary)}**",
            _list(comparison.finding_changes(result)),
            _table(comparison.rows(result), "<>>><"),
            _list(
                Message("fleet.of", name=say(f"compare.{side}"), text=" · ".join(figures.identity(summary, both)))
                for side, summary in sides
            ),
            *map(_text, result.caveats),
        ]
    )


def check_markdown(checked: Checked, runs: Sequence[DiagnosedRun]) -> str:
    lines = []
    for result in checked.results:
        lines.append(f"- {check.LOOKS[result.status][0]} {_text(check.described(result, runs))}")
        lines += (f"  - {_text(verdict.in_a_sentence(finding))}" for finding in result.findings)
    return _document([f"**{check.LOOKS[checked.status][0]} {_text(check.outcome(checked))}**", "\n".join(lines)])
