"""Explanations in the terminal: the record with its fields pointed at, then the reasons and the arithmetic."""

from collections.abc import Iterable, Iterator
from string import ascii_letters

from rich.cells import cell_len
from rich.text import Text

from gcwhy.messages import Message, say
from gcwhy.render.terminal import console
from gcwhy.render.wrapping import hanging
lazy from gcwhy.explain.results import Answer, Explained, Explanation, LogField, LogLine, RunExplanation

_TONES = {"normal": "green", "notable": "yellow", "trouble": "red"}
_VERDICTS = {"yes": "bold red", "perhaps": "bold yellow", "no": "bold green", "unknown": "bold"}
_MOST_QUIET_RUNS = 10
_WIDEST_FRAGMENT = 22


def print_explained(explained: Explained) -> None:
    out = console()
    out.print(Text("\n").join(_Page(max(out.width, 40)).lines(explained)), soft_wrap=True)


class _Page:
    """Remembers what it has said, so that a field or a general fact is explained once."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.said: set[str] = set()

    def lines(self, explained: Explained) -> Iterator[Text]:
        quiet = [run.number for run in explained.runs if not run.explanations and not run.answer]
        hidden = set(quiet[_MOST_QUIET_RUNS:])
        for run in explained.runs:
            if run.number not in hidden:
                yield from self._run(run, numbered=len(explained.runs) > 1 or run.number > 1)
        if hidden:
            yield from self._text(say("explain.more_runs", count=len(hidden)))
        if any(run.tallies for run in explained.runs):
            yield from self._text(say("explain.more", count=explained.event_count), style="dim")

    def _text(self, text: object, lead: str = "", style: str = "") -> Iterator[Text]:
        return (Text(line, style) for line in hanging(str(text), self.width, lead))

    def _is_new(self, text: object) -> bool:
        new = str(text) not in self.said
        self.said.add(str(text))
        return new

    def _run(self, run: RunExplanation, *, numbered: bool) -> Iterator[Text]:
        title = Message("explain.numbered_run", number=run.number, title=run.title) if numbered else run.title
        yield from self._text(title, style="bold underline")
        for omission in run.omissions:
            yield from self._text(omission, style="yellow")
        yield Text()
        for tally in run.tallies:
            key = "explain.tally" if tally.longest_s is None else "explain.tally_timed"
            yield from self._text(say(key, name=tally.name, count=tally.count, longest=tally.longest_s), "  ", "bold")
            if self._is_new(f"tally {tally.meaning}"):
                yield from self._text(tally.meaning, "    ")
        if run.tallies:
            yield Text()
        if run.answer:
            yield from self._answer(run.answer)
        for explanation in run.explanations:
            yield from self._explanation(explanation)

    def _answer(self, answer: Answer) -> Iterator[Text]:
        yield from self._text(say(f"explain.at.{answer.verdict}"), style=_VERDICTS[answer.verdict])
        for sentence in answer.text:
            yield from self._text(sentence, "  - ")
        yield Text()

    def _explanation(self, found: Explanation) -> Iterator[Text]:
        yield from self._text(found.title, f"#{found.event} " if found.event else "", "bold")
        tone = say(f"explain.tone.{found.tone}") if found.event or found.tone != "normal" else ""
        if details := [str(part) for part in (tone, found.chosen, *found.where) if part]:
            for line in self._text(" | ".join(details), style="dim"):
                line.highlight_words([tone] if tone else [], f"not dim {_TONES[found.tone]}")
                yield line
        yield Text()
        for record_line in found.lines:
            yield from self._line(record_line)
        if found.lines:
            yield Text()
        reasons = [each for each in found.reasons if each.scope != "cause" or self._is_new(each)]
        yield from self._part("why", reasons or found.reasons[-1:])
        yield from self._part("arithmetic", found.arithmetic)
        yield from self._part("background", filter(self._is_new, found.background))

    def _part(self, heading: str, sentences: Iterable[object]) -> Iterator[Text]:
        if lines := [line for sentence in sentences for line in self._text(sentence, "  - ")]:
            yield from (Text("  " + say(f"explain.heading.{heading}"), "bold"), *lines, Text())

    def _line(self, line: LogLine) -> Iterator[Text]:
        fields = [field for field in line.fields if self._is_new(field.meaning)]
        shown = line.text[line.prefix :]
        if (
            len(fields) == 1
            and not line.text[line.prefix : fields[0].start].strip(" [{yYO:")
            and len(shown) < self.width - 1
        ):
            yield from self._glossed(shown, fields[0].meaning)
            return
        marks = dict(zip(ascii_letters, fields, strict=False))
        for start, end in _folds(line, self.width - 2):
            text, under = Text("  " + line.text[start:end].rstrip(), "cyan"), "  "
            for letter, field in marks.items():
                if start <= field.start < end:
                    under = under.ljust(2 + cell_len(line.text[start : field.start]))
                    under += letter.ljust(cell_len(line.text[field.start : min(field.end, end)]), "~")
            yield text
            if under.strip():
                yield Text(under, "yellow")
        yield from self._legend(line, marks)

    def _glossed(self, text: str, meaning: Message) -> Iterator[Text]:
        """A line that one remark explains needs no pointers."""
        column = self.width * 9 // 20
        if cell_len(text) + 4 > column:
            yield Text("  " + text, "cyan")
            yield from self._text(meaning, " " * 7)
        else:
            first, *rest = self._text(meaning, f"  {text}".ljust(column))
            first.stylize("cyan", 0, column)
            yield from (first, *rest)

    def _legend(self, line: LogLine, marks: dict[str, LogField]) -> Iterator[Text]:
        fragments = {letter: line.text[field.start : field.end] for letter, field in marks.items()}
        widest = min(_WIDEST_FRAGMENT, self.width // 3)
        column = max((len(fragment) for fragment in fragments.values() if len(fragment) <= widest), default=0)
        for letter, field in marks.items():
            fragment = fragments[letter] if len(fragments[letter]) <= column else ""
            first, *rest = self._text(
                field.meaning, f"    {letter}  {fragment:<{column}}  " if column else f"    {letter}  "
            )
            first.stylize("yellow", 4, 5)
            first.stylize("cyan", 7, 7 + column)
            yield from (first, *rest)


def _folds(line: LogLine, width: int) -> Iterator[tuple[int, int]]:
    """Breaks a long line after a space that is in no field."""
    start, text = line.prefix, line.text
    while len(text) - start > width:
        spaces = (
            end
            for end in range(start + width, start + width // 3, -1)
            if text[end - 1] == " " and not any(field.start < end < field.end for field in line.fields)
        )
        end = next(spaces, start + width)
        yield start, end
        start = end
    yield start, len(text)
