"""measure.py FILE COMMAND...: runs the command, and writes its exit status, CPU time and peak memory to FILE.

It is a process of its own because Linux starts a child's peak memory at that of its parent.
"""

import json
import resource
import subprocess
import sys
from pathlib import Path

LONGEST_S = 60  # a run that thrashes is cut off here

status = subprocess.call(
    ["timeout", str(LONGEST_S), *sys.argv[2:]], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
figures = {"status": status, "cpu_s": used.ru_utime + used.ru_stime, "peak_rss_bytes": used.ru_maxrss * 1024}
Path(sys.argv[1]).write_text(json.dumps(figures))
