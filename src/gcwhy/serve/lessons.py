"""The example programs, as lessons for the editor. Each begins with two comments: its question, and its flags."""

import re
from pathlib import Path

from gcwhy.messages import catalogue
from gcwhy.render.html.app import Lesson

# The wheel has them beside this file; a checkout has them among its examples.
_SHIPPED = Path(__file__).with_name("programs")
_FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[3] / "examples" / "programs"
_HEADER = re.compile(r"// (?P<question>.*)\n// (?:--jdk (?P<jdk>\d+) ?)?(?P<flags>.*)\n")
_USUAL_JDK = 8


def lessons() -> list[Lesson]:
    """In the catalogue's order, which goes from the simple to the subtle."""
    titles = catalogue("serve_lessons")
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("*.java"))}
    return [
        Lesson(
            name=name,
            title=titles.get(name, header["question"]),
            source=texts[name][header.end() :],
            jdk=int(header["jdk"] or _USUAL_JDK),
            flags=header["flags"],
        )
        for name in {**titles, **texts}
        if (header := _HEADER.match(texts.get(name, "")))
    ]
