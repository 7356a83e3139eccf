"""Threads, their roots and the simulated clock. What they print is checked against a real JVM in data/java."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gcwhy import InputError
from gcwhy.simulator.java import threads
from gcwhy.simulator.java.natives import threads as thread_natives
from gcwhy.units import M

HOLDER = "Thread t = new Thread(() -> { byte[] held = new byte[3 << 20]; Thread.sleep(1000); }); t.start();"


def test_a_sleeping_threads_locals_are_roots(main):
    simulation = main(f"{HOLDER} Thread.sleep(10); System.gc(); t.join(); System.gc();")
    assert [event.heap_after_bytes > 3 * M for event in simulation.events] == [True, False]
    assert simulation.events[1].start_s == pytest.approx(1.04, abs=0.02)


@pytest.mark.parametrize(("ending", "alive"), [("", True), ("local.remove();", False)])
def test_a_pooled_thread_keeps_its_thread_local(main, ending, alive):
    task = f"ThreadLocal<byte[]> local = new ThreadLocal<>(); local.set(new byte[3 << 20]); {ending}"
    body = f"var pool = Executors.newFixedThreadPool(1); pool.submit(() -> {{ {task} }}).get(); System.gc();"
    simulation = main(f"{body} System.gc(); pool.shutdown();")
    assert (simulation.events[-1].heap_after_bytes > 3 * M) == alive


def test_each_thread_takes_a_tlab(main):
    body = "for (int i = 0; i < 10; i++) new Thread(() -> new Object()).%s();"
    alone, together = (main(body % call).final.eden.used for call in ("run", "start"))
    assert together - alone > M


def test_an_error_ends_only_its_thread(main):
    simulation = main(
        'Thread t = new Thread(() -> { var a = new long[9 << 20]; }, "w"); t.start(); t.join(); IO.print(1);'
    )
    assert simulation.out_of_memory
    assert simulation.output.startswith('Exception in thread "w" java.lang.OutOfMemoryError: Java heap space')
    assert simulation.output.endswith("1")
    assert "The thread w ended at Main.java:2" in str(simulation.steps[-1].reasons[0])


def locking(first, second):
    return (
        f"new Thread(() -> {{ synchronized ({first}) {{ Thread.sleep(5); synchronized ({second}) {{}} }} }}).start();"
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f"Object a = new Object(), b = new Object(); {locking('a', 'b')} {locking('b', 'a')}", "are deadlocked"),
        ("Executors.newFixedThreadPool(1).execute(() -> {});", "pool-1-thread-1 would wait for ever"),
        ("while (true) {}", "this loop changes nothing"),
    ],
)
def test_a_program_that_never_ends_says_why(main, body, words):
    before = threading.active_count()
    simulation = main(body)
    assert simulation.never_ends
    assert words in str(simulation.stopped)
    assert threading.active_count() == before


def test_a_daemon_does_not_keep_the_jvm_up(main):
    body = "Thread t = new Thread(() -> { while (true) Thread.sleep(10); }); t.setDaemon(true); t.start();"
    assert main(body).stopped is None


def test_exit_from_another_thread(main):
    assert main("new Thread(() -> System.exit(0)).start(); Thread.sleep(10); IO.print(1);").output == ""


def test_what_another_thread_cannot_simulate_reaches_the_caller(main):
    with pytest.raises(InputError, match=r"Main\.java:2: The class File"):
        main('new Thread(() -> { new File("x"); }).start();')


def test_threads_run_out(main, monkeypatch):
    monkeypatch.setattr(thread_natives, "MAX_THREADS", threads.MAX_THREADS // 100)
    simulation = main("while (true) new Thread(() -> Thread.sleep(9000)).start();", jdk=17)
    assert "OutOfMemoryError: unable to create native thread" in simulation.output


def test_simulations_on_several_threads_give_the_same_result(main):
    body = f"{HOLDER} for (int i = 0; i < 500_000; i++) last = new Object(); try {{ deep(); }} catch (Error e) {{}}"
    members = "static Object last; static void deep() { deep(); }"
    limit = sys.getrecursionlimit()
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: main(body, members=members), range(3)))
    assert len({(len(each.events), each.final.used, each.estimated_duration_s) for each in results}) == 1
    assert results[0].events
    assert sys.getrecursionlimit() == limit
