"""Keeps secrets in command lines out of every output."""

import re

REDACTED = "<redacted>"
_VALUE = r"""(?:"[^"]*"|'[^']*'|[^\s"']+)+"""
_SECRET_WORD = r"[\w.-]{0,80}(?:pass|pwd?(?![a-z])|secret|token|credential|key|auth)[\w.-]{0,80}"
# Any system property, any agent's options, any command that the JVM would run, and whatever is named like a secret.
_NAME = (
    r"-D[^\s=\"']+|-Xdump:tool:\S{0,200}exec|-(?:javaagent|agentlib|agentpath):[^=\"]{1,500}|-XX:On\w*Error"
    rf"|(?i:{_SECRET_WORD})"
)
# Each with text that its matches hold, since compiling them all takes as long as reading a small log.
_SECRETS = (
    # In the CommandLine flags header, a command stands unquoted up to the next flag.
    ("Error=", r"(-XX:On\w*Error=).*?(?= -XX:|$)"),
    ('"', rf"""((?<=")(?:{_NAME})=)[^"]*"""),
    ("'", rf"""((?<=')(?:{_NAME})=)[^']*"""),
    ("=", rf"""((?<![\w"'.-])(?:{_NAME})=){_VALUE}"""),
    ("-", rf"((?i:(?<!\S)--?(?![XD]|verbose){_SECRET_WORD}) +){_VALUE}"),
    ("://", r"(://[^\s/:@]*:)\S+(?=@)"),
)


def redact(text: str) -> str:
    for key, secret in _SECRETS:
        if key in text:
            text = re.sub(secret, rf"\1{REDACTED}", text)
    return text
