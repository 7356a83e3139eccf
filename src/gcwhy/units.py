"""Sizes, durations and shares as people read and type them."""

import re

K = 1024
M = K * K
G = K * M


def _three_digits(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.1f}" if abs(value) >= 9.995 else f"{value:.2f}"


def format_bytes(size: float) -> str:
    """Binary units, as the JVM counts them."""
    for unit, name in ((G * K, "TB"), (G, "GB"), (M, "MB"), (K, "KB")):
        if abs(size) >= unit:
            return f"{_three_digits(size / unit)} {name}"
    return f"{size:.0f} B"


def format_k(size: float) -> str:
    """As a GC log prints a size: whole K, truncated."""
    return f"{int(size / K)}K"


def format_seconds(seconds: float) -> str:
    for least, unit, name in ((172_800, 86_400, "d"), (7200, 3600, "h"), (120, 60, "min"), (0.9995, 1, "s")):
        if abs(seconds) >= least:
            return f"{_three_digits(seconds / unit)} {name}"
    return f"{seconds * 1000:.3f} ms" if 0 < abs(seconds) < 1e-4 else f"{_three_digits(seconds * 1000)} ms"


def format_share(share: float) -> str:
    """Never rounds to 0% or 100% what is not."""
    edge = min(abs(share), abs(1 - share))
    if 0 < edge < 0.00005:
        return "<0.01%" if share < 0.5 else ">99.99%"
    return f"{share:.2%}" if 0 < edge < 0.01 else f"{share:.1%}" if 0 < edge < 0.1 else f"{share:.0%}"


_SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400}


def parse_seconds(text: str) -> float | None:
    """`200ms`, `1.5s`, `1h30m`, or a bare number of seconds. None if it is none of these."""
    part = r"(\d+(?:\.\d+)?) ?(ns|us|ms|s|min|m|h|d|$) ?"
    if not re.fullmatch(f"(?:{part})+", text.strip()):
        return None
    return sum(float(number) * _SECONDS[unit or "s"] for number, unit in re.findall(part, text.strip()))


def parse_bytes(text: str) -> int | None:
    """`512m`, `1.5g`, `4GB` or Kubernetes' `2Gi`, all in binary units. A bare number is too easily a slip."""
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?([kmgt])i?b?", text.strip().lower())
    return int(float(match[1]) * K ** ("kmgt".index(match[2]) + 1)) or None if match else None
