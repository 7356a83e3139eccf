import pytest

from gcwhy.simulator.jvm_log import jvm_log
from gcwhy.units import K

FLAGS = "-XX:+UseConcMarkSweepGC -Xms20m -Xmx20m -Xmn10m -XX:PretenureSizeThreshold=1m"
SIXTY_PERCENT = "byte[] a = new byte[6 << 20]; try { Thread.sleep(3000); } catch (InterruptedException e) { }"


def kinds(simulation):
    return [event.kind for event in simulation.events]


def test_parnew_alone_runs_with_serial_old(example):
    log = jvm_log(example("Leak", "-XX:-UseSerialGC -XX:+UseParNewGC -XX:+PrintGCDetails"))
    assert "[ParNew: " in log
    assert "[Tenured: " in log
    assert "CMS" not in log


def test_young_is_held_to_what_two_threads_can_collect(main):
    young = main("", "-XX:+UseConcMarkSweepGC -Xms2g -Xmx2g").final.young_committed
    assert young == 170_368 * K


@pytest.mark.parametrize(
    ("flags", "starts"),
    [
        ("", True),
        ("-XX:+UseCMSInitiatingOccupancyOnly", False),
        ("-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=55", True),
    ],
)
def test_what_starts_a_cycle(main, flags, starts):
    assert ("initial-mark" in kinds(main(SIXTY_PERCENT, f"{FLAGS} {flags}"))) == starts


def test_the_sweep_frees_in_place(example):
    simulation = example("CmsCycle")
    assert kinds(simulation) == ["young", "initial-mark", "remark"]
    (sweep,) = (step for step in simulation.steps if step.kind == "concurrent")
    assert [(move.origin.name, move.why) for move in sweep.moves] == [("dropped", "freed")]
    assert "old fragments" in str(sweep.reasons[0])


def test_holes_that_are_too_small_take_a_full_collection(main):
    body = "byte[] a = new byte[3 << 20], b = new byte[3 << 20], c = new byte[3 << 20]; b = null;"
    body += "try { Thread.sleep(3000); } catch (InterruptedException e) { } byte[] d = new byte[7 << 19];"
    assert kinds(main(body, FLAGS))[:3] == ["initial-mark", "remark", "full"]


def test_a_concurrent_mode_failure(example):
    simulation = example("CmsFailure", "-XX:+PrintGCDetails")
    assert kinds(simulation)[:2] == ["initial-mark", "full"]
    assert "(concurrent mode failure): 6144K->2816K(10240K)" in jvm_log(simulation)


def test_a_long_sleep_does_not_run_cycles_for_ever(main):
    assert (
        2
        <= len(
            main(
                SIXTY_PERCENT.replace("3000", "Long.MAX_VALUE / 2"), f"{FLAGS} -XX:CMSInitiatingOccupancyFraction=10"
            ).events
        )
        < 20
    )
