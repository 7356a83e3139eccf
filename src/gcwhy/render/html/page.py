"""The shell of every page: styles and scripts inline, and a policy that allows nothing else."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from gcwhy import units
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import current_language, say
from gcwhy.render.text import printable

_HERE = Path(__file__).parent
# A line must not break within a flag, or between a number and its unit.
_UNBROKEN = re.compile(
    r"(?<![\w-])(--[a-z][a-z-]*|-X[\w:+=*-]*[\w*]|\d[\d.,]* (?:[KMGT]?B|ms|s|min|h|d)\b(?:/s)?)", re.ASCII
)
_LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans"}


def _or_dash(format: Callable[[float], str]) -> Callable[[float | None], str]:
    return lambda value: "–" if value is None else format(value)


def percent(part: float | None, whole: float | None, least: float = 0) -> str:
    """A length for SVG. What is there at all is at least `least` percent long, so that it can be seen."""
    return f"{min(max(100 * part / whole, least), 100):.2f}%" if part and whole and part > 0 else "0"


class Frame(NamedTuple):
    """What the app puts around a page."""

    link: Callable[..., str]
    """Makes an address of the app from a path and a query."""
    always: Mapping[str, str]
    """The part of the query that every address has."""
    query: Mapping[str, str]
    tab: str = ""
    log: Any = None
    """The open log that the page is about."""
    run: int | None = None
    choices: Sequence[Any] = ()
    """The logs that can be compared."""


class _Compiled(FileSystemBytecodeCache):
    """Compiling the templates takes longer than reading a small log. A full disk only costs that time again."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # Jinja wants a folder of this user's own in the temporary one, which a read-only container may not have.
    with suppress(OSError, RuntimeError):
        made.bytecode_cache = _Compiled()
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False, "default": vars}
    made.globals.update(say=say, percent=percent, traits=traits, unbroken=lambda text: _UNBROKEN.split(str(text)))
    made.filters.update(
        bytes=_or_dash(units.format_bytes),
        rate=_or_dash(lambda rate: f"{units.format_bytes(rate)}/s"),
        seconds=_or_dash(units.format_seconds),
        share=_or_dash(units.format_share),
        count=_or_dash("{:,.0f}".format),
    )
    return made


@cache
def _bundle(*names: str) -> tuple[Markup, str]:
    """The files as one text, and its hash as a Content-Security-Policy spells it."""
    texts = ((name, (_HERE / name).read_text(encoding="utf-8")) for name in names)
    text = "\n".join(f"/*\n{text}*/" if name.endswith("LICENSE") else text for name, text in texts)
    return Markup(text), f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def fragment(template: str, **context: Any) -> str:
    return printable(_environment().get_template(template).render(context))


def render(
    template: str, frame: Frame | None, *, styles: Sequence[str] = (), scripts: Sequence[str] = (), **context: Any
) -> str:
    """Without a `frame`, the page can make no request, and cannot turn text into markup."""
    if frame:
        styles, scripts = [*styles, "static/app/app.css"], ["static/app/app.js", *scripts]
    style, style_hash = _bundle("static/page.css", *styles)
    script, script_hash = _bundle("static/page.js", *scripts)
    policy = f"default-src 'none'; style-src {style_hash}; script-src {script_hash}; img-src data:; base-uri 'none'; "
    policy += "form-action 'none'; " + ("connect-src 'self'" if frame else "require-trusted-types-for 'script'")
    shell = {"style": style, "script": script, "policy": Markup(policy), "language": _LANGUAGE_TAGS[current_language()]}
    return fragment(template, **shell, app=frame, **context)
