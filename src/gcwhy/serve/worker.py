"""The process in which programs run. It answers each line of JSON on its standard input with one of its own."""

import json
import sys
from typing import Any

from gcwhy.errors import GcwhyError
from gcwhy.messages import language
from gcwhy.render.html.simulation import simulation_page, stepper
from gcwhy.render.text import printable
from gcwhy.simulator import JavaError, Source, simulate

_WARM_UP = {
    "files": {"Main.java": "class Main { public static void main(String[] a) { System.gc(); } }"},
    "flags": "-Xmx20m -XX:+UseSerialGC",
    "jdk": 17,
    "language": "en",
    "offline": False,
}


def answer(job: dict[str, Any]) -> dict[str, Any]:
    with language(job["language"]):
        try:
            sources = [Source(name, text) for name, text in job["files"].items()]
            simulation = simulate(sources, job["flags"], jdk=job["jdk"])
        except JavaError as error:
            return {"error": printable(str(error)), "file": error.file, "line": error.line, "column": error.column}
        except GcwhyError as error:
            return {"error": printable(str(error))}
        return {"html": simulation_page(simulation) if job["offline"] else stepper(simulation)}


if __name__ == "__main__":
    # Loads the templates and the Java library while the user is still typing.
    answer(_WARM_UP)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
