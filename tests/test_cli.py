"""What holds for every verb."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from sources.forms import WRAPS

import gcwhy
from gcwhy.cli import VERBS

LOG = Path(__file__).parent.parent / "examples" / "healthy-jdk11-g1.log"
GCWHY = [sys.executable, "-m", "gcwhy"]


@pytest.mark.parametrize(("lang", "opening"), [("en", "Examples:"), ("zh", "示例：")])
@pytest.mark.parametrize("verb", [(), *((verb,) for verb in VERBS)])
def test_help_opens_with_examples(cli, verb, lang, opening):
    done = cli(*verb, "--lang", lang, "--help")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, opening)


def test_the_language_follows_the_locale(cli):
    assert cli("--help", env={"LC_ALL": "zh_CN.UTF-8"}).stdout.startswith("示例")


def test_help_loads_no_table_library(cli):
    imported = cli("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imported and not any(name in imported for name in ("polars", "numpy", "rich.console"))


@pytest.mark.parametrize("wrap", [lambda line: [line], WRAPS["cri"], WRAPS["docker"]], ids=["plain", "cri", "docker"])
@pytest.mark.parametrize("log", sorted(LOG.parent.glob("*.log")), ids=lambda log: log.stem)
def test_a_verdict_needs_no_polars(cli, log, wrap):
    text = "".join(f"{record}\n" for line in log.read_text().splitlines() for record in wrap(line))
    done = cli("-", "--all", stdin=text, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "understood every GC record" in done.stdout and "numpy" in done.stderr and "polars" not in done.stderr


@pytest.mark.parametrize(
    ("content", "problem"), [(None, "does not exist"), (b"", "nothing in"), (b"hello\nworld\n", "no GC log in")]
)
@pytest.mark.parametrize("verb", [(), ("explain",), ("check", "--max-pause", "1s"), ("tune",)])
def test_no_log_gets_one_sentence_and_the_flags(cli, tmp_path, verb, content, problem):
    if content is not None:
        (tmp_path / "gc.log").write_bytes(content)
    done = cli(*verb, "gc.log", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert problem in done.stderr.splitlines()[0] and "-Xlog:gc*" in done.stderr and "-Xloggc" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([LOG, "--bogus"], "no option --bogus"), (["explain"], "is missing"), ([LOG, "--lang", "fr"], "one of en, zh")],
)
def test_bad_usage_is_one_line(cli, arguments, complaint):
    done = cli(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert complaint in done.stderr


def test_colour_obeys_no_color(cli):
    coloured = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    assert "\x1b[3" in cli(LOG, env=coloured).stdout
    assert "\x1b[3" not in cli(LOG, env=coloured | {"NO_COLOR": "1"}).stdout


def test_control_codes_in_a_log_never_reach_the_terminal(cli):
    log = "[1.000s] GC(0) Pause Young (a\x07b\x1bc\x9b) 9M->1M(30M) 1.0ms\n"
    for verb in ("analyze", "explain"):
        done = cli(verb, "-", stdin=log)
        assert done.returncode == 0 and not set(done.stdout) & set("\x07\x1b\x9b")


@pytest.mark.parametrize(
    ("words", "offer"),
    [("gcwhy ex", "plain,explain"), ("gcwhy check --max-p", "plain,--max-pause"), ("gcwhy gc", "file,gc")],
)
def test_shell_completion(cli, words, offer):
    env = {"_GCWHY_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert offer in cli(env=env).stdout.splitlines()


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(options):
    with subprocess.Popen([*GCWHY, LOG, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_ctrl_c_ends_quietly():
    def with_default_interrupt():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*GCWHY, "-"], **pipes, preexec_fn=with_default_interrupt) as process:
        process.stdin.write(LOG.read_bytes() * 20)  # more than a pipe holds, so it is being read
        process.stdin.flush()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read().strip()) == (130, b"")


def test_every_export_resolves():
    assert all(getattr(gcwhy, name).__name__.endswith(name) for name in gcwhy.__all__)
