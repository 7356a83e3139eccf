import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Threads {
    static int shared;
    static volatile boolean stop;
    static synchronized void add() { int before = shared; Thread.yield(); shared = before + 1; }

    static class Box {
        Integer item;
        synchronized void put(int fresh) throws InterruptedException { while (item != null) wait(); item = fresh; notifyAll(); }
        synchronized int take() throws InterruptedException { while (item == null) wait(); int taken = item; item = null; notifyAll(); return taken; }
    }

    public static void main(String[] args) throws Exception {
        Thread[] adders = new Thread[3];
        for (int i = 0; i < 3; i++) (adders[i] = new Thread(() -> { for (int j = 0; j < 20; j++) add(); })).start();
        for (Thread adder : adders) adder.join();
        System.out.println(shared + " " + adders[2].getName() + " " + adders[0].getState());

        Box box = new Box();
        new Thread("producer") {
            public void run() { try { for (int i = 1; i <= 4; i++) box.put(i); } catch (InterruptedException e) {} }
        }.start();
        System.out.println("" + box.take() + box.take() + box.take() + box.take());

        Thread spinner = new Thread(() -> { long rounds = 0; while (!stop) rounds++; System.out.println("stopped"); });
        spinner.start();
        Thread.sleep(200);
        stop = true;
        spinner.join();

        Thread sleeper = new Thread(() -> {
            try { TimeUnit.HOURS.sleep(1); } catch (InterruptedException e) { System.out.println(e.getMessage()); }
        });
        sleeper.start();
        Thread.sleep(50);
        sleeper.interrupt();
        sleeper.join();

        Thread failing = new Thread(() -> { throw new IllegalStateException("boom"); }, "failing");
        failing.setUncaughtExceptionHandler((thread, error) -> System.out.println(thread.getName() + " " + error));
        failing.start();
        failing.join();

        ExecutorService pool = Executors.newFixedThreadPool(2);
        ThreadLocal<StringBuilder> local = ThreadLocal.withInitial(StringBuilder::new);
        LongAdder sum = new LongAdder();
        CountDownLatch done = new CountDownLatch(10);
        Lock lock = new ReentrantLock();
        for (int i = 0; i < 10; i++) {
            int value = i;
            pool.execute(() -> { local.get().append(value); lock.lock(); try { sum.add(value); } finally { lock.unlock(); } done.countDown(); });
        }
        done.await();
        Future<Integer> answer = pool.submit(() -> 6 * 7);
        Future<?> broken = pool.submit(() -> { throw new ArithmeticException("bad"); });
        try { broken.get(); } catch (ExecutionException e) { System.out.println(e.getCause().getMessage()); }
        pool.shutdown();
        System.out.println(sum + " " + answer.get() + " " + local.get().length() + " " + pool.awaitTermination(5, TimeUnit.SECONDS));
        try { pool.execute(() -> {}); } catch (RejectedExecutionException e) { System.out.println("rejected"); }

        ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
        BlockingQueue<Integer> ticks = new ArrayBlockingQueue<>(2);
        AtomicInteger count = new AtomicInteger();
        timer.scheduleAtFixedRate(() -> ticks.offer(count.incrementAndGet()), 10, 100, TimeUnit.MILLISECONDS);
        System.out.println(ticks.take() + " " + ticks.take() + " " + ticks.poll(1, TimeUnit.MILLISECONDS));
        timer.shutdown();
        System.out.println(CompletableFuture.supplyAsync(() -> "a").thenApply(text -> text.length() + 1).join());

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
        Thread watcher = new Thread(() -> { try { System.out.println(queue.remove() == phantom); } catch (InterruptedException e) {} });
        watcher.start();
        Thread.sleep(20);
        System.gc();
        watcher.join();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    }
}
