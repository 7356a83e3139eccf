"""What is said of a request's size and of soft references is checked against a program that reports both."""

import bisect
import subprocess

import pytest
from explain.helpers import pasted

from gcwhy.explain import explain_pause
from gcwhy.units import K

# Each takes a sentence's numbers, the request's size, and the pause's place among those that the request caused.
CHECKS = {
    "eden_short": lambda said, size, place, pauses: size > said["free"] - K,
    "under_half": lambda said, size, place, pauses: size < said["half"],
    "too_big_for_old": lambda said, size, place, pauses: size >= max(said["half"], said["free"] - K),
    "bigger_than_eden": lambda said, size, place, pauses: size > said["eden"],
    "attempts": lambda said, size, place, pauses: len(said["kinds"]) == pauses,
    "scavenge_first": lambda said, size, place, pauses: 0 < place < pauses - 1,
    "young_left_out": lambda said, size, place, pauses: place == 0,
    "after_promotion_failure": lambda said, size, place, pauses: place > 0,
}


@pytest.mark.parametrize("release", [8, 11, 17, 21, 25])
@pytest.mark.parametrize("collector", ["Serial", "Parallel"])
def test_reasons_are_true(jdk, tmp_path, classes, release, collector):
    flags = ["-Xms16M", "-Xmx16M", f"-XX:+Use{collector}GC", "-XX:SoftRefLRUPolicyMSPerMB=1000000"]
    flags += ["-XX:-UseGCOverheadLimit", "-XX:+PrintGCDetails" if release == 8 else "-Xlog:gc*"]
    command = [jdk(release) / "java", *flags, "-cp", classes, "Requests", str(release)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    reports = [(at, line[1], int(line[2:])) for at, line in enumerate(output.splitlines(), 1) if line.startswith("@")]
    (run,) = pasted(tmp_path, output)
    caused = {}
    for number, line in run.pauses["number", "line"].rows():
        caused.setdefault(bisect.bisect(reports, (line,)) - 1, []).append(number)

    checked = 0
    for index, numbers in caused.items():
        if index < 0 or reports[index][1] != "R":
            continue
        size, cleared = reports[index][2], reports[index + 1][2]
        for place, number in enumerate(numbers):
            proven = (each.text for each in explain_pause(run, number).reasons if not each.inferred)
            said = {text.key.split(".", 1)[1]: text.arguments for text in proven}
            for key in said.keys() & CHECKS.keys():
                assert CHECKS[key](said[key], size, place, len(numbers)), (number, key)
                checked += 1
            if "last_resort" in said or "last_resort_single" in said:
                assert cleared, number
    assert checked
