# ruff: noqa: F403
# mypy: implicit-reexport, ignore-errors
from gcwhy.hotspot.policy.parallel import *
from gcwhy.hotspot.policy.serial import *
from gcwhy.hotspot.policy.serial import OldSizer, young_size
from gcwhy.hotspot.policy.shared import *

SerialOldSizer, serial_young_size = OldSizer, young_size


def checks_after_scavenge(jdk: int) -> bool:
    return jdk < 17
