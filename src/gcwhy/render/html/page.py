"""The shell of every page: styles and scripts inline, and a policy that allows nothing else."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from gcwhy import units
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import current_language, say
from gcwhy.render.text import printable

_HERE = Path(__file__).parent
_LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans"}


def _or_dash(format: Callable[[float], str]) -> Callable[[float | None], str]:
    return lambda value: "–" if value is None else format(value)


def percent(part: float | None, whole: float | None, least: float = 0) -> str:
    """A length for SVG. What is there at all is at least `least` percent long, so that it can be seen."""
    return f"{min(max(100 * part / whole, least), 100):.2f}%" if part and whole and part > 0 else "0"


def base_name(file: str) -> str:
    """A page gets passed around, and the folders on its author's machine are nobody's business."""
    return Path(file).name


def files_label(files: Sequence[str]) -> str:
    names = list(dict.fromkeys(map(base_name, files))) or ["gcwhy"]
    return names[0] if len(names) == 1 else say("report.more_files", first=names[0], count=len(names) - 1)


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
    made.globals.update(say=say, percent=percent, traits=traits)
    made.filters.update(
        bytes=_or_dash(units.format_bytes),
        k=units.format_k,
        rate=_or_dash(lambda rate: f"{units.format_bytes(rate)}/s"),
        seconds=_or_dash(units.format_seconds),
        share=_or_dash(units.format_share),
        base_name=base_name,
        files_label=files_label,
        count=_or_dash("{:,.0f}".format),
    )
    return made


def _bundle(names: Sequence[str]) -> tuple[Markup, str]:
    """The files as one text, and its hash as a Content-Security-Policy spells it."""
    texts = ((name, (_HERE / name).read_text(encoding="utf-8")) for name in names)
    text = "\n".join(f"/*\n{text}*/" if name.endswith("LICENSE") else text for name, text in texts)
    return Markup(text), f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def render(template: str, *, styles: Sequence[str] = (), scripts: Sequence[str] = (), **context: Any) -> str:
    style, style_hash = _bundle(["static/page.css", *styles])
    script, script_hash = _bundle(["static/page.js", *scripts])
    policy = (
        f"default-src 'none'; style-src {style_hash}; script-src {script_hash}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    shell = {"style": style, "script": script, "policy": Markup(policy), "language": _LANGUAGE_TAGS[current_language()]}
    return printable(_environment().get_template(template).render(shell | context))
