"""OpenJ9's verbose GC log. It has one XML element to a line, so an unclosed or torn file needs no special care."""

from typing import Any

from gcwhy.reading.grammar.rule import Rule


def _element(name: str, attributes: str, sample: str, table: str = "openj9", **labels: Any) -> Rule:
    given = {"dialect": "openj9", "element": name, **labels}
    return Rule(table, f"<{name} ", f"<{name} {attributes}", f"<{name} {sample} />", given, anywhere=True)


def _attribute(name: str, value: str, sample: str, table: str = "setup", **labels: Any) -> Rule:
    pattern, given = f'<attribute name="{name}" value="{value}"', {"dialect": "openj9", **labels}
    line = f'<attribute name="{name}" value="{sample}" />'
    return Rule(table, "<attribute ", pattern, line, given, anywhere=True)


_ID, _WALL, _TYPE = 'id="<gc:count>"', 'timestamp="<wall:date>[^"]*"', 'type="(?P<type>[A-Za-z -]+)"'
_ROOM = 'free="<free:count>" total="<total:count>"'
_AT = 'timestamp="2026-03-04T05:06:07.089"'

RULES = (
    _element("mem", f'type="(?P<type>nursery|survivor|tenure|eden)" {_ROOM}', 'type="tenure" free="10" total="20"'),
    _element("mem-info", rf'id="\d+" {_ROOM}', 'id="6" free="10" total="20" percent="50"'),
    _element("exclusive-start", _ID, f'id="2" {_AT} intervalms="1.5"'),
    _element(
        "exclusive-end",
        f'{_ID} {_WALL} durationms="<duration:millis>"',
        f'id="13" {_AT} durationms="4.250"',
        "pause",
        vm="openj9",
    ),
    _element("exclusive-end", "", 'id="13" timestamp="2026-03', "unread"),
    _element("gc-start", rf'id="\d+" {_TYPE}', f'id="5" type="scavenge" contextid="4" {_AT}'),
    _element(
        "gc-end",
        rf'id="\d+" {_TYPE}(?:.* durationms="<real:millis>" usertimems="<user:millis>" systemtimems="<sys:millis>")?'
        '(?:.* activeThreads="<workers:count>")?',
        'id="8" type="scavenge" durationms="4.0" usertimems="7.0" systemtimems="0.5" activeThreads="2"',
    ),
    _element(
        "gc-op",
        rf'id="\d+" {_TYPE} timems="<duration:millis>" contextid="<gc:count>" {_WALL}',
        f'id="7" type="mark" timems="3.5" contextid="4" {_AT}',
    ),
    _element("cycle-start", rf'id="\d+" {_TYPE}', f'id="4" type="global" contextid="0" {_AT}'),
    _element("sys-start", '(?:.*reason="(?P<type>[A-Za-z ]+)")?', f'reason="explicit" id="3" {_AT}'),
    _element("percolate-collect", '.*reason="(?P<type>[A-Za-z ]+)"', 'id="9" to="global" reason="failed tenure"'),
    _element("copy-failed", 'type="tenure"', 'type="tenure" objects="12" bytes="4096"'),
    _element("concurrent-global-final", "", f'id="24" {_AT}'),
    _element("concurrent-collection-start", "", f'id="24" {_AT}'),
    _element("allocation-taxation", "", f'id="3" taxation-threshold="4096" {_AT}'),
    _element("scavenger-info", 'tenureage="<threshold:count>"', 'tenureage="2" tiltratio="50"'),
    _element(
        "allocation-unsatisfied",
        '.*bytesRequested="<value:count>"',
        'id="11" threadId="0000000000025A00" bytesRequested="24"',
        "notice",
        kind="out-of-memory",
        detail="Java heap space",
    ),
    _element(
        "warning",
        'details="excessive gc activity detected',
        'details="excessive gc activity detected, will fail on allocate"',
        "notice",
        kind="gc-time-limit",
    ),
    _element("initialized", f"{_ID} {_WALL}", f'id="1" {_AT}', "header", says="initialized", vm="openj9"),
    # Only what bears on the heap is kept: other arguments may hold secrets.
    _element("vmarg", 'name="-X(?:m|gc|soft|disableexplicitgc|X:)', 'name="-Xmx64m"', "openj9_flag", raw=True),
    _attribute("gcPolicy", "-Xgcpolicy:(?P<collector>[a-z]+)", "-Xgcpolicy:gencon"),
    _attribute("maxHeapSize", "<heap_max_bytes:address>", "0x4000000"),
    _attribute("initialHeapSize", "<heap_initial_bytes:address>", "0x800000"),
    _attribute("gcthreads", "<parallel_workers:count>", "4"),
    _attribute("gcthreads Concurrent Mark", "<concurrent_workers:count>", "1"),
    _attribute("physicalMemory", "<memory_bytes:count>", "8589934592"),
    _attribute("numCPUs active", "<cpus:count>", "4"),
    _attribute("regionSize", "<region_bytes:count>", "1048576"),
)
