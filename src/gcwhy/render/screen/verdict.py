"""The findings: the worst in full, the other alarms in brief, each note in a sentence, and then the plan."""

from collections.abc import Sequence

from rich.text import Text

from gcwhy.assessment import Assessment
from gcwhy.findings import Advice, Evidence, Finding, grouped
from gcwhy.findings.plan import Plan
from gcwhy.messages import Message, say
from gcwhy.model import Run
from gcwhy.model.file_names import short_names
from gcwhy.render.labels import moment_label
from gcwhy.render.screen.layout import prose
from gcwhy.render.screen.marks import MARKS, STYLES
lazy from gcwhy.render.screen.recording import site_lines

_MOST_ALARMS, _MOST_NOTES, _MOST_ADVICE = 2, 2, 2
_TO_TYPE = "      "


def tags(finding: Finding) -> str:
    parts = [say(f"findings.{finding.severity}")]
    if finding.caused_by:
        parts.append(say("analyze.symptom_of", cause=Message(f"findings.{finding.caused_by}")))
    if finding.cost_s:
        parts.append(say("analyze.cost", cost=finding.cost_s))
    return " · ".join(parts)


def in_a_sentence(finding: Finding) -> Message:
    return Message("findings.verdict", title=finding.title, summary=finding.summary)


def points(run: Run, finding: Finding, symptoms: Sequence[Finding]) -> list[Message]:
    """The evidence, each with its place in the log, and then the symptoms."""
    found = [_cited(run, evidence) for evidence in finding.evidence]
    names = [
        Message("analyze.symptom", title=other.title, cost=other.cost_s) if other.cost_s else other.title
        for other in symptoms
    ]
    return [*found, Message("analyze.symptoms", names=names)] if names else found


def _cited(run: Run, evidence: Evidence) -> Message:
    place: object = None
    if evidence.line and len(run.files) > 1:
        place = f"{short_names(run.files).get(evidence.file or '', evidence.file)}:{evidence.line}"
    elif evidence.line:
        place = Message("analyze.line", line=evidence.line)
    if place is None:
        return evidence.text
    if evidence.start_s is not None:
        place = Message("analyze.at", time=moment_label(run, evidence.start_s), place=place)
    return Message("analyze.cited", text=evidence.text, place=place)


def _opening(finding: Finding, width: int) -> list[Text]:
    colour = "" if finding.severity == "info" else STYLES[finding.severity]
    title = (f"{MARKS[finding.severity]} {finding.title}", f"bold {colour}")
    text = finding.summary
    if finding.course:
        text = Message("analyze.and_then", first=text, second=finding.course)
    return [Text.assemble(title, (f"  {tags(finding)}", "dim")), *prose(text, width, "  ")]


def sites(finding: Finding, width: int) -> list[Text]:
    if not finding.sites:
        return []
    return site_lines(finding.sites, width)


def flag_lines(change: Advice | Plan, width: int) -> list[Text]:
    lines = prose(" ".join(change.flags), width, _TO_TYPE, "cyan") if change.flags else []
    if change.remove:
        lines += prose(Message("plan.remove", flags=" ".join(change.remove)), width, _TO_TYPE, "cyan")
    return lines


def advice_lines(advice: Sequence[Advice], plan: Plan | None, width: int) -> list[Text]:
    """Flags that the plan holds are shown there, once."""
    lines = []
    for each in advice:
        lines += prose(each.text, width, "  → ")
        lines += [] if plan and each in plan.steps else flag_lines(each, width)
        lines += [Text(_TO_TYPE + each.command, "cyan")] if each.command else []
    return lines


def _in_full(judged: Assessment, finding: Finding, width: int, most_advice: int | None) -> list[Text]:
    symptoms = [other for other in judged.findings if other.caused_by == finding.id]
    lines = _opening(finding, width)
    lines += [line for point in points(judged.run, finding, symptoms) for line in prose(point, width, "  · ")]
    return lines + sites(finding, width) + advice_lines(finding.advice[:most_advice], judged.plan, width)


def _in_brief(judged: Assessment, finding: Finding, width: int, said: Sequence[Advice]) -> list[Text]:
    advice = [each for each in finding.advice[:1] if all(each.text != other.text for other in said)]
    return _opening(finding, width) + sites(finding, width) + advice_lines(advice, judged.plan, width)


def _notes(findings: Sequence[Finding], width: int) -> list[Text]:
    lines = []
    for finding in findings[:_MOST_NOTES]:
        lines += prose(in_a_sentence(finding), width, f"{MARKS[finding.severity]} ")
    if more := [finding.title for finding in findings[_MOST_NOTES:]]:
        lines += prose(Message("analyze.also", names=more), width, "· ")
    return lines + prose(Message("analyze.see_all"), width, "  ", "dim") if findings else []


def _plan(plan: Plan, said: Sequence[Advice], width: int) -> list[Text]:
    """With the reason for each step that the screen has not given yet."""
    reasons = [line for step in plan.steps if step not in said for line in prose(step.text, width, "  → ")]
    return [*prose(Message("plan.heading"), width, style="bold"), *reasons, *flag_lines(plan, width)]


def verdict_blocks(judged: Assessment, width: int, *, everything: bool) -> list[list[Text]]:
    blocks = []
    if not judged.alarms:
        mark, style = (MARKS[None], "bold green") if judged.healthy else ("?", "bold")
        blocks.append(prose(judged.verdict, width, f"{mark} ", style))
    if everything:
        blocks += [_in_full(judged, finding, width, None) for finding in judged.findings]
        said = [advice for finding in judged.findings for advice in finding.advice]
    else:
        roots = [root for root, _ in grouped(judged.findings)]
        alarms = [root for root in roots if root.severity != "info"]
        full, brief = alarms[:1], alarms[1:_MOST_ALARMS] if alarms else roots[:1]
        blocks += [_in_full(judged, finding, width, _MOST_ADVICE) for finding in full]
        said = [advice for finding in full for advice in finding.advice[:_MOST_ADVICE]]
        blocks += [_in_brief(judged, finding, width, said) for finding in brief]
        blocks.append(_notes(roots[len(full) + len(brief) :], width))
        said += [advice for finding in brief for advice in finding.advice[:1]]
    return [*blocks, _plan(judged.plan, said, width)] if judged.plan else blocks
