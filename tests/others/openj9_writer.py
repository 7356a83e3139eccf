"""Writes OpenJ9's verbose XML from its documented layout, with numbers of our own."""

from datetime import datetime, timedelta

M = 1 << 20
HEAP, TENURE, HALF = 64 * M, 48 * M, 8 * M


class Writer:
    def __init__(self, began=datetime(2026, 3, 4, 5, 6, 7), policy="gencon"):
        self.now, self.policy, self.next_id = began, policy, 1
        self.young, self.old = 0, 0
        self.lines = []

    def take(self):
        text, self.lines = "".join(line + "\n" for line in self.lines), []
        return text

    def tag(self, name, attributes="", close=" />", after=""):
        stamp = self.now.isoformat(timespec="milliseconds")
        self.lines.append(f'<{name} id="{self.next_id}" {attributes}timestamp="{stamp}"{after}{close}')
        self.next_id += 1

    def header(self, *arguments):
        self.lines += ['<?xml version="1.0" ?>', "", '<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="x">']
        self.tag("initialized", close=">")
        for name, value in ("gcPolicy", f"-Xgcpolicy:{self.policy}"), ("maxHeapSize", "0x1c0000000"), ("gcthreads", 4):
            self.lines.append(f'  <attribute name="{name}" value="{value}" />')
        self.lines += ["  <vmargs>", *(f'    <vmarg name="{each}" />' for each in arguments), "  </vmargs>"]
        self.lines.append("</initialized>")
        return self

    def memory(self):
        free = HALF - self.young + TENURE - self.old
        self.lines.append(f'  <mem-info id="{self.next_id}" free="{free}" total="{HEAP}" percent="50">')
        self.next_id += 1
        spaces = {
            "nursery": (HALF - self.young, 2 * HALF),
            "allocate": (HALF - self.young, HALF),
            "survivor": (0, HALF),
            "tenure": (TENURE - self.old, TENURE),
        }
        if self.policy == "balanced":
            spaces = {"eden": spaces["allocate"]}
        self.lines += [f'    <mem type="{n}" free="{f}" total="{t}" percent="0" />' for n, (f, t) in spaces.items()]
        self.lines.append("  </mem-info>")

    def increment(self, kind, operations, young, old, inside=()):
        self.tag("gc-start", f'type="{kind}" contextid="4" ', ">")
        self.memory()
        self.lines.append("</gc-start>")
        for operation in operations:
            self.tag("gc-op", f'type="{operation}" timems="2.500" contextid="4" ', ">")
            self.lines += [*inside, "</gc-op>"]
        self.young, self.old = young, old
        times = 'durationms="3.000" usertimems="8.000" systemtimems="1.000" '
        self.tag("gc-end", f'type="{kind}" contextid="4" {times}', ">", ' activeThreads="4"')
        self.memory()
        self.lines.append("</gc-end>")

    def pause(self, millis, work):
        self.now += timedelta(seconds=1)
        self.young = HALF
        self.tag("exclusive-start", close=">", after=' intervalms="1000.000"')
        self.lines += [
            '  <response-info timems="0.1" lastid="0000000000025A00" lastname="main" />',
            "</exclusive-start>",
        ]
        work()
        self.now += timedelta(milliseconds=millis)
        self.tag("exclusive-end", after=f' durationms="{millis:.3f}"')
        self.lines.append("")
        return self

    def scavenge(self, millis=4):
        def work():
            self.tag("af-start", 'threadId="0000000000026A7F" totalBytesRequested="24" ')
            self.tag("cycle-start", 'type="scavenge" contextid="0" ')
            self.increment("scavenge", ["scavenge"], M, self.old + M // 4, ['  <scavenger-info tenureage="3" />'])

        return self.pause(millis, work)

    def explicit(self):
        def work():
            self.lines.append('<sys-start reason="explicit" id="9" timestamp="2026-03-04T05:06:07.000" />')
            self.increment("global", ["mark", "sweep"], 0, 2 * M)

        return self.pause(50, work)

    def concurrent_mark(self):
        self.pause(1, lambda: self.tag("cycle-start", 'type="global" contextid="0" '))
        self.now += timedelta(milliseconds=200)
        self.tag("gc-op", 'type="trace" timems="150.000" contextid="77" ')

        def work():
            self.tag("concurrent-global-final", close=">")
            self.increment("global", ["card-cleaning", "mark", "sweep"], M, 3 * M)

        return self.pause(20, work)

    def run_out_of_memory(self):
        def work():
            self.increment("scavenge", ["scavenge"], HALF, TENURE, ['  <copy-failed type="tenure" objects="9" />'])
            self.lines.append('<percolate-collect id="5" to="global" reason="previous scavenge aborted" />')
            self.increment("global", ["mark", "sweep", "compact"], HALF - M, TENURE)
            self.lines.append('<allocation-unsatisfied id="8" threadId="0000000000025A00" bytesRequested="4096" />')

        return self.pause(900, work)

    def taxed(self, kind):
        def work():
            self.tag("allocation-taxation", 'taxation-threshold="8388608" ')
            self.increment(kind, ["copy forward"], 0 if kind == "partial gc" else HALF, self.old + M)

        return self.pause(7, work)
