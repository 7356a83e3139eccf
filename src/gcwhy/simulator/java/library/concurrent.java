package java.util.concurrent;

interface Callable<V> { V call(); }
class ThreadLocalRandom extends Random {
    static final ThreadLocalRandom only = new ThreadLocalRandom();
    static ThreadLocalRandom current() { return only; }
}
enum TimeUnit {
    NANOSECONDS(1), MICROSECONDS(1000), MILLISECONDS(1000000), SECONDS(1000000000),
    MINUTES(60000000000L), HOURS(3600000000000L), DAYS(86400000000000L);
    final long nanos;
    TimeUnit(long nanos) { this.nanos = nanos; }
    void sleep(long amount) { Thread.awaitUntil(null, Thread.deadline(amount, this)); }
    long convert(long amount, TimeUnit from) { return from.nanos < nanos ? amount / (nanos / from.nanos) : amount * (from.nanos / nanos); }
    long toNanos(long amount) { return amount * nanos; }
    long toMicros(long amount) { return MICROSECONDS.convert(amount, this); }
    long toMillis(long amount) { return MILLISECONDS.convert(amount, this); }
    long toSeconds(long amount) { return SECONDS.convert(amount, this); }
}
class CountDownLatch {
    int count;
    CountDownLatch(int count) { this.count = count; }
    long getCount() { return count; }
    void countDown() { if (count > 0 && --count == 0) Vm.signal(this, true); }
    void await() { while (count > 0) Thread.awaitUntil(this, Thread.FOREVER); }
    boolean await(long amount, TimeUnit unit) {
        for (double end = Thread.deadline(amount, unit); count > 0 && Thread.awaitUntil(this, end););
        return count == 0;
    }
}
class CyclicBarrier {
    int parties, missing, generation;
    Runnable action;
    CyclicBarrier(int parties) { this(parties, null); }
    CyclicBarrier(int parties, Runnable action) { this.parties = missing = parties; this.action = action; }
    int await() {
        int index = --missing, mine = generation;
        if (index == 0) {
            if (action != null) action.run();
            missing = parties;
            generation++;
            Vm.signal(this, true);
        }
        while (generation == mine) Thread.awaitUntil(this, Thread.FOREVER);
        return index;
    }
}
class Semaphore {
    int permits;
    Semaphore(int permits) { this.permits = permits; }
    Semaphore(int permits, boolean fair) { this(permits); }
    void acquire() { acquire(1); }
    void acquire(int count) { while (permits < count) Thread.awaitUntil(this, Thread.FOREVER); permits -= count; }
    boolean tryAcquire() { if (permits <= 0) return false; permits--; return true; }
    void release() { release(1); }
    void release(int count) { permits += count; Vm.signal(this, true); }
    int availablePermits() { return permits; }
}
interface BlockingQueue<E> extends Queue<E> {
    void put(E item);
    E take();
    boolean offer(E item, long amount, TimeUnit unit);
    E poll(long amount, TimeUnit unit);
    int remainingCapacity();
}
class LinkedBlockingQueue<E> extends LinkedList<E> implements BlockingQueue<E> {
    int capacity, takers;
    LinkedBlockingQueue() { this(Integer.MAX_VALUE); }
    LinkedBlockingQueue(int capacity) { this.capacity = capacity; }
    int remainingCapacity() { return capacity - size; }
    boolean offer(E item) {
        // A queue without capacity hands an item straight to a thread that waits for one.
        if (size >= (capacity == 0 ? takers : capacity)) return false;
        link(item, null);
        Vm.signal(this, true);
        return true;
    }
    E unlink(Node node) { Vm.signal(this, true); return super.unlink(node); }
    boolean add(E item) { if (!offer(item)) throw new IllegalStateException("Queue full"); return true; }
    private boolean offerUntil(E item, double end) { while (!offer(item)) if (!Thread.awaitUntil(this, end)) return false; return true; }
    private E pollUntil(double end) {
        takers++;
        if (capacity == 0) Vm.signal(this, true);
        try { while (size == 0 && Thread.awaitUntil(this, end)); } finally { takers--; }
        return poll();
    }
    void put(E item) { offerUntil(item, Thread.FOREVER); }
    E take() { return pollUntil(Thread.FOREVER); }
    boolean offer(E item, long amount, TimeUnit unit) { return offerUntil(item, Thread.deadline(amount, unit)); }
    E poll(long amount, TimeUnit unit) { return pollUntil(Thread.deadline(amount, unit)); }
}
class LinkedBlockingDeque<E> extends LinkedBlockingQueue<E> {
    LinkedBlockingDeque() {}
    LinkedBlockingDeque(int capacity) { super(capacity); }
}
class ArrayBlockingQueue<E> extends LinkedBlockingQueue<E> {
    Object[] items;
    ArrayBlockingQueue(int capacity) { super(capacity); items = new Object[capacity]; }
}
class SynchronousQueue<E> extends LinkedBlockingQueue<E> { SynchronousQueue() { super(0); } }
class ConcurrentLinkedQueue<E> extends LinkedList<E> {}
class ConcurrentLinkedDeque<E> extends LinkedList<E> {}
class CopyOnWriteArrayList<E> extends ArrayList<E> {
    int grown(int capacity) { return capacity + 1; }
    Iterator<E> iterator() { return new ArrayList<E>(this).iterator(); }
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> extends HashMap<K, V> implements ConcurrentMap<K, V> {
    ConcurrentHashMap() {}
    ConcurrentHashMap(int capacity) { super(capacity + capacity / 2 + 1); }
    static <T> Set<T> newKeySet() { HashSet<T> set = new HashSet<>(); set.map = new ConcurrentHashMap<>(); return set; }
    boolean failsFast() { return false; }
    long mappingCount() { return size; }
}
class ConcurrentSkipListMap<K, V> extends TreeMap<K, V> implements ConcurrentMap<K, V> {}

interface Future<V> {
    V get();
    V get(long amount, TimeUnit unit);
    boolean isDone();
    boolean isCancelled();
    boolean cancel(boolean interrupt);
}
interface ScheduledFuture<V> extends Future<V> {}
class FutureTask<V> implements Future<V>, Runnable {
    Callable<V> callable;
    V result;
    Throwable failure;
    Thread runner;
    boolean done, cancelled;
    FutureTask(Callable<V> callable) { this.callable = callable; }
    FutureTask(Runnable task, V result) { this(new RunnableAdapter<>(task, result)); }
    void run() {
        if (done) return;
        runner = Thread.currentThread();
        try { result = callable.call(); } catch (Throwable error) { failure = error; }
        finish();
    }
    void finish() { done = true; callable = null; runner = null; Vm.signal(this, true); }
    private V getUntil(double end) {
        while (!done) if (!Thread.awaitUntil(this, end)) throw new TimeoutException();
        if (cancelled) throw new CancellationException();
        if (failure != null) throw new ExecutionException(failure);
        return result;
    }
    V get() { return getUntil(Thread.FOREVER); }
    V get(long amount, TimeUnit unit) { return getUntil(Thread.deadline(amount, unit)); }
    boolean isDone() { return done; }
    boolean isCancelled() { return cancelled; }
    boolean cancel(boolean interrupt) {
        if (done) return false;
        cancelled = true;
        if (interrupt && runner != null) runner.interrupt();
        finish();
        return true;
    }
}
final class RunnableAdapter<V> implements Callable<V> {
    Runnable task;
    V result;
    RunnableAdapter(Runnable task, V result) { this.task = task; this.result = result; }
    V call() { task.run(); return result; }
}
class CompletableFuture<T> extends FutureTask<T> {
    // Each stage has a daemon thread of its own, unless it is given an executor.
    static final Executor THREAD_PER_TASK = task -> { Thread thread = new Thread(task); thread.setDaemon(true); thread.start(); };
    CompletableFuture() { super(null); }
    static <U> CompletableFuture<U> supplyAsync(Supplier<U> work) { return supplyAsync(work, THREAD_PER_TASK); }
    static <U> CompletableFuture<U> supplyAsync(Supplier<U> work, Executor executor) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.callable = () -> work.get();
        executor.execute(future);
        return future;
    }
    static CompletableFuture<Void> runAsync(Runnable work) { return runAsync(work, THREAD_PER_TASK); }
    static CompletableFuture<Void> runAsync(Runnable work, Executor executor) { return supplyAsync(() -> work.run(), executor); }
    static CompletableFuture<Void> allOf(CompletableFuture... all) { return runAsync(() -> { for (CompletableFuture each : all) each.join(); }); }
    <U> CompletableFuture<U> thenApply(Function<T, U> next) { return supplyAsync(() -> next.apply(join())); }
    CompletableFuture<Void> thenAccept(Consumer<T> next) { return runAsync(() -> next.accept(join())); }
    CompletableFuture<Void> thenRun(Runnable next) { return thenAccept(value -> next.run()); }
    boolean complete(T value) { if (done) return false; result = value; finish(); return true; }
    T join() { try { return get(); } catch (ExecutionException error) { throw new CompletionException(error.getCause()); } }
}

interface Executor { void execute(Runnable task); }
interface ThreadFactory { Thread newThread(Runnable work); }
interface RejectedExecutionHandler { void rejectedExecution(Runnable task, ThreadPoolExecutor executor); }
interface ExecutorService extends Executor, AutoCloseable {
    void shutdown();
    List<Runnable> shutdownNow();
    boolean isShutdown();
    boolean isTerminated();
    boolean awaitTermination(long amount, TimeUnit unit);
    default void close() { shutdown(); awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS); }
    default <T> Future<T> submit(Callable<T> work) { FutureTask<T> task = new FutureTask<>(work); execute(task); return task; }
    default Future<Object> submit(Runnable work) { return submit(new RunnableAdapter<>(work, null)); }
    default <T> List<Future<T>> invokeAll(Collection<Callable<T>> all) {
        List<Future<T>> futures = new ArrayList<>();
        for (Callable<T> work : all) futures.add(submit(work));
        for (Future<T> future : futures) try { future.get(); } catch (ExecutionException keptByTheFuture) {}
        return futures;
    }
}
class ThreadPoolExecutor implements ExecutorService {
    static class AbortPolicy implements RejectedExecutionHandler {
        void rejectedExecution(Runnable task, ThreadPoolExecutor pool) { throw new RejectedExecutionException("Task " + task + " rejected from " + pool); }
    }
    static class CallerRunsPolicy implements RejectedExecutionHandler { void rejectedExecution(Runnable task, ThreadPoolExecutor pool) { task.run(); } }
    static class DiscardPolicy implements RejectedExecutionHandler { void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {} }
    static class DiscardOldestPolicy implements RejectedExecutionHandler {
        void rejectedExecution(Runnable task, ThreadPoolExecutor pool) { pool.queue.poll(); pool.execute(task); }
    }
    class Worker implements Runnable {
        Runnable task;
        Thread thread;
        void run() {
            try {
                while (task != null || (task = nextTask()) != null) {
                    task.run();
                    task = null;
                    completed++;
                }
            } finally {
                workers.remove(this);
                if (task != null) addWorker(null);  // the task threw
                Vm.signal(ThreadPoolExecutor.this, true);
            }
        }
    }
    int core, maximum;
    long keepAliveNanos, completed;
    boolean shutdown;
    BlockingQueue<Runnable> queue;
    ThreadFactory factory;
    RejectedExecutionHandler handler;
    ArrayList<Worker> workers = new ArrayList<>();

    ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(core, maximum, keepAlive, unit, queue, new AbortPolicy());
    }
    ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue, ThreadFactory factory) {
        this(core, maximum, keepAlive, unit, queue, factory, new AbortPolicy());
    }
    ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue, RejectedExecutionHandler handler) {
        this(core, maximum, keepAlive, unit, queue, Executors.defaultThreadFactory(), handler);
    }
    ThreadPoolExecutor(
        int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue, ThreadFactory factory, RejectedExecutionHandler handler
    ) {
        this.core = core;
        this.maximum = maximum;
        this.keepAliveNanos = unit.toNanos(keepAlive);
        this.queue = queue;
        this.factory = factory;
        this.handler = handler;
    }
    void execute(Runnable task) {
        if (shutdown) handler.rejectedExecution(task, this);
        else if (workers.size() < core) addWorker(task);
        else if (queue.offer(task)) { if (workers.isEmpty()) addWorker(null); }
        else if (workers.size() < maximum) addWorker(task);
        else handler.rejectedExecution(task, this);
    }
    void addWorker(Runnable task) {
        Worker worker = new Worker();
        worker.task = task;
        worker.thread = factory.newThread(worker);
        worker.thread.start();
        workers.add(worker);
    }
    Runnable nextTask() {
        while (!shutdown) {
            try {
                Runnable task = workers.size() > core ? queue.poll(keepAliveNanos, TimeUnit.NANOSECONDS) : queue.take();
                if (task != null || workers.size() > core) return task;
            } catch (InterruptedException byShutdown) {}
        }
        Thread.interrupted();
        return queue.poll();
    }
    void shutdown() { shutdown = true; for (Worker worker : workers) if (worker.task == null) worker.thread.interrupt(); }
    List<Runnable> shutdownNow() {
        List<Runnable> waiting = new ArrayList<>(queue);
        queue.clear();
        shutdown = true;
        for (Worker worker : workers) worker.thread.interrupt();
        return waiting;
    }
    boolean isShutdown() { return shutdown; }
    boolean isTerminated() { return shutdown && workers.isEmpty(); }
    boolean awaitTermination(long amount, TimeUnit unit) {
        for (double end = Thread.deadline(amount, unit); !isTerminated() && Thread.awaitUntil(this, end););
        return isTerminated();
    }
    BlockingQueue<Runnable> getQueue() { return queue; }
    int getPoolSize() { return workers.size(); }
    int getActiveCount() { int count = 0; for (Worker worker : workers) if (worker.task != null) count++; return count; }
    long getCompletedTaskCount() { return completed; }
    void setMaximumPoolSize(int size) { maximum = size; }
}
interface ScheduledExecutorService extends ExecutorService {
    <V> ScheduledFuture<V> schedule(Callable<V> work, long delay, TimeUnit unit);
    ScheduledFuture<Object> schedule(Runnable work, long delay, TimeUnit unit);
    ScheduledFuture<Object> scheduleAtFixedRate(Runnable work, long delay, long period, TimeUnit unit);
    ScheduledFuture<Object> scheduleWithFixedDelay(Runnable work, long delay, long period, TimeUnit unit);
}
class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {
    class Task<V> extends FutureTask<V> implements ScheduledFuture<V> {
        double due, period;  // a negative period counts from the end of each run
        Task(Callable<V> work) { super(work); }
        void run() {
            if (period == 0 || done) { super.run(); return; }
            try { callable.call(); } catch (Throwable error) { failure = error; finish(); return; }
            due = period > 0 ? due + period : Vm.seconds() - period;
            enqueue(this);
        }
    }
    PriorityQueue<Task> tasks = new PriorityQueue<>(new Comparator<Task>() { int compare(Task a, Task b) { return Double.compare(a.due, b.due); } });
    ScheduledThreadPoolExecutor(int core) { this(core, Executors.defaultThreadFactory()); }
    ScheduledThreadPoolExecutor(int core, RejectedExecutionHandler handler) { this(core); }
    ScheduledThreadPoolExecutor(int core, ThreadFactory factory) { super(core, core, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory); }
    private void enqueue(Task task) {
        if (shutdown) return;
        tasks.add(task);
        Vm.signal(tasks, false);
        if (workers.size() < Math.max(1, core)) addWorker(null);
    }
    private <V> Task<V> repeat(Callable<V> work, long delay, long period, TimeUnit unit) {
        Task<V> task = new Task<>(work);
        task.due = Thread.deadline(delay, unit);
        task.period = period * (unit.nanos / 1e9);
        enqueue(task);
        return task;
    }
    Runnable nextTask() {
        while (true) {
            Task first = tasks.peek();
            if (first == null && shutdown) return null;
            if (first != null && shutdown && first.period != 0) tasks.poll();
            else if (first != null && first.due <= Vm.seconds()) return tasks.poll();
            else try { Thread.awaitUntil(tasks, first == null ? Thread.FOREVER : first.due); } catch (InterruptedException byShutdown) {}
        }
    }
    List<Runnable> shutdownNow() { tasks.clear(); return super.shutdownNow(); }
    void execute(Runnable work) { schedule(work, 0, TimeUnit.SECONDS); }
    <V> ScheduledFuture<V> schedule(Callable<V> work, long delay, TimeUnit unit) { return repeat(work, delay, 0, unit); }
    ScheduledFuture<Object> schedule(Runnable work, long delay, TimeUnit unit) { return scheduleAtFixedRate(work, delay, 0, unit); }
    ScheduledFuture<Object> scheduleAtFixedRate(Runnable work, long delay, long period, TimeUnit unit) {
        return repeat(new RunnableAdapter<>(work, null), delay, period, unit);
    }
    ScheduledFuture<Object> scheduleWithFixedDelay(Runnable work, long delay, long period, TimeUnit unit) {
        return scheduleAtFixedRate(work, delay, -period, unit);
    }
}
final class Executors {
    static int pools;
    static ThreadFactory defaultThreadFactory() {
        return new ThreadFactory() {
            int pool = ++pools, threads;
            Thread newThread(Runnable work) { return new Thread(work, "pool-" + pool + "-thread-" + ++threads); }
        };
    }
    static ExecutorService newFixedThreadPool(int size) { return newFixedThreadPool(size, defaultThreadFactory()); }
    static ExecutorService newFixedThreadPool(int size, ThreadFactory factory) {
        return new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
    }
    static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }
    static ExecutorService newCachedThreadPool() { return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 60, TimeUnit.SECONDS, new SynchronousQueue<>()); }
    static ExecutorService newSingleThreadExecutor(ThreadFactory factory) { return newFixedThreadPool(1, factory); }
    static ExecutorService newCachedThreadPool(ThreadFactory factory) { return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 60, TimeUnit.SECONDS, new SynchronousQueue<>(), factory); }
    static ScheduledExecutorService newScheduledThreadPool(int size) { return new ScheduledThreadPoolExecutor(size); }
    static ScheduledExecutorService newSingleThreadScheduledExecutor() { return newScheduledThreadPool(1); }
}

package java.util;

abstract class TimerTask implements Runnable {
    Future<Object> future;
    boolean cancel() { return future != null && future.cancel(false); }
}
class Timer {
    ScheduledExecutorService executor;
    Timer() { this(false); }
    Timer(boolean daemon) {
        executor = new ScheduledThreadPoolExecutor(1, new ThreadFactory() {
            Thread newThread(Runnable work) { Thread thread = new Thread(work, "Timer-0"); thread.setDaemon(daemon); return thread; }
        });
    }
    void schedule(TimerTask task, long delay) { schedule(task, delay, 0); }
    void schedule(TimerTask task, long delay, long period) { scheduleAtFixedRate(task, delay, period); }
    void scheduleAtFixedRate(TimerTask task, long delay, long period) { task.future = executor.scheduleAtFixedRate(task, delay, period, TimeUnit.MILLISECONDS); }
    void cancel() { executor.shutdownNow(); }
}
