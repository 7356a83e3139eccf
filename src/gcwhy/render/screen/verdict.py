"""The findings: the worst in full, the other alarms in brief, and each note in a sentence."""

import os
import shlex
from pathlib import PurePath

from rich.text import Text

from gcwhy.assessment import Assessment
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import Advice, Evidence, Finding, grouped
from gcwhy.messages import Message, say
from gcwhy.render.labels import moment_label
from gcwhy.render.screen.layout import prose
from gcwhy.render.screen.marks import MARKS, STYLES

_MOST_ALARMS, _MOST_NOTES, _MOST_ADVICE = 2, 2, 2


def _heading(finding: Finding) -> Text:
    colour = "" if finding.severity == "info" else STYLES[finding.severity]
    tags = [say(f"findings.{finding.severity}")]
    if finding.caused_by:
        tags.append(say("analyze.symptom_of", cause=Message(f"findings.{finding.caused_by}")))
    if finding.cost_s:
        tags.append(say("analyze.cost", cost=finding.cost_s))
    heading = (f"{MARKS[finding.severity]} {finding.title}", f"bold {colour}")
    return Text.assemble(heading, (f"  {' · '.join(tags)}", "dim"))


def _evidence(run: DiagnosedRun, evidence: Evidence, width: int) -> list[Text]:
    if evidence.line is None:
        return prose(evidence.text, width, "  · ")
    place: object = Message("analyze.line", line=evidence.line)
    if len(run.files) > 1:
        place = f"{PurePath(evidence.file or '').name}:{evidence.line}"
    if evidence.start_s is not None:
        place = Message("analyze.at", time=moment_label(run.summary, evidence.start_s), place=place)
    return prose(Message("analyze.cited", text=evidence.text, place=place), width, "  · ")


def _command(run: DiagnosedRun, command: str) -> str:
    if len(run.files) != 1 or not os.path.isfile(path := run.files[0]):  # noqa: PTH113
        return command
    return command.replace(
        "LOG", f'"{path}"' if os.name == "nt" else shlex.quote(f"./{path}" if path[0] == "-" else path)
    )


def _advice(run: DiagnosedRun, advice: Advice, width: int) -> list[Text]:
    lines = prose(advice.text, width, "  → ")
    if advice.flags:
        lines += prose(" ".join(advice.flags), width, "      ", "cyan")
    if advice.remove:
        lines += prose(Message("analyze.remove", flags=" ".join(advice.remove)), width, "      ", "cyan")
    if advice.command:
        lines.append(Text(f"      {_command(run, advice.command)}", "cyan"))
    return lines


def _in_full(
    run: DiagnosedRun, finding: Finding, symptoms: list[Finding], width: int, *, everything: bool
) -> list[Text]:
    lines = [_heading(finding), *prose(finding.summary, width, "  ")]
    for evidence in finding.evidence:
        lines += _evidence(run, evidence, width)
    if symptoms:
        names = [
            Message("analyze.symptom", title=other.title, cost=other.cost_s) if other.cost_s else other.title
            for other in symptoms
        ]
        lines += prose(Message("analyze.symptoms", names=names), width, "  · ")
    for advice in finding.advice[: None if everything else _MOST_ADVICE]:
        lines += _advice(run, advice, width)
    return lines


def _in_brief(run: DiagnosedRun, finding: Finding, width: int) -> list[Text]:
    lines = [_heading(finding), *prose(finding.summary, width, "  ")]
    return lines + [line for advice in finding.advice[:1] for line in _advice(run, advice, width)]


def verdict_blocks(judged: Assessment, width: int, *, everything: bool) -> list[list[Text]]:
    run, families = judged.run, grouped(judged.findings)
    alarms = [family for family in families if family[0].severity != "info"]
    blocks = []
    if not alarms:
        mark, style = (MARKS[None], "bold green") if judged.healthy else ("?", "bold")
        blocks.append(prose(judged.verdict, width, f"{mark} ", style))
    if everything:
        for finding in judged.findings:
            symptoms = [other for other in judged.findings if other.caused_by == finding.id]
            blocks.append(_in_full(run, finding, symptoms, width, everything=True))
        return blocks

    blocks += [_in_full(run, *family, width, everything=False) for family in alarms[:1]]
    shown = len(alarms[:_MOST_ALARMS]) or 1
    blocks += [_in_brief(run, finding, width) for finding, _ in families[len(alarms[:1]) : shown]]
    rest = [finding for finding, _ in families[shown:]]
    lines = []
    for finding in rest[:_MOST_NOTES]:
        text = Message("findings.verdict", title=finding.title, summary=finding.summary)
        lines += prose(text, width, f"{MARKS[finding.severity]} ")
    if more := [finding.title for finding in rest[_MOST_NOTES:]]:
        lines += prose(Message("analyze.also", names=more), width, "· ")
    if rest:
        lines += prose(Message("analyze.see_all"), width, "  ", "dim")
    return [*blocks, lines]
