package java.lang;

class Thread implements Runnable {
    interface UncaughtExceptionHandler { void uncaughtException(Thread thread, Throwable error); }
    enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }
    static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;
    static final double FOREVER = 1.0 / 0.0;
    static int unnamed, made;
    static UncaughtExceptionHandler defaultHandler;
    Object otherFields = new byte[320];
    String name;
    Runnable target;
    UncaughtExceptionHandler handler;
    ThreadLocal.Entry threadLocals;
    State state = State.NEW;
    int id = ++made, priority = NORM_PRIORITY;
    boolean daemon, interrupted, permit;

    Thread() { this((Runnable) null); }
    Thread(Runnable target) { this(target, "Thread-".concat(Vm.text(unnamed++))); }
    Thread(String name) { this(null, name); }
    Thread(Runnable target, String name) {
        this.target = target;
        this.name = name;
        daemon = Vm.current() != null && Vm.current().daemon;
    }
    Thread(Object group, Runnable target, String name) { this(target, name); }
    static Thread currentThread() {
        if (Vm.current() == null) {
            Thread thread = new Thread("");
            thread.name = Vm.adopt(thread);
            thread.state = State.RUNNABLE;
        }
        return Vm.current();
    }
    void run() { if (target != null) target.run(); }
    void start() {
        if (state != State.NEW) throw new IllegalThreadStateException();
        if (!Vm.start(this, name, daemon)) {
            if (!Vm.releaseHas("SHORT_THREAD_ERROR")) throw new OutOfMemoryError("unable to create new native thread");
            throw new OutOfMemoryError("unable to create native thread: possibly out of memory or process/resource limits reached");
        }
        state = State.RUNNABLE;
    }
    // The machine calls these two.
    private boolean handled(Throwable error) {
        UncaughtExceptionHandler chosen = handler != null ? handler : defaultHandler;
        if (chosen != null) chosen.uncaughtException(this, error);
        return chosen != null;
    }
    private void ended() {
        state = State.TERMINATED;
        target = null;
        threadLocals = null;
        Vm.signal(this, true);
    }

    // Every wait goes through here. It ends when `key` is signalled, or else at the deadline, and then gives false.
    static boolean awaitUntil(Object key, double deadline) {
        if (interrupted()) throw new InterruptedException(key == null ? "sleep interrupted" : null);
        double seconds = deadline - Vm.seconds();
        if (seconds <= 0) return false;
        Thread thread = Vm.current();
        if (thread != null) thread.state = deadline == FOREVER ? State.WAITING : State.TIMED_WAITING;
        Vm.await(key, seconds);
        if (thread != null) thread.state = State.RUNNABLE;
        if (interrupted()) throw new InterruptedException(key == null ? "sleep interrupted" : null);
        return true;
    }
    static double deadline(long amount, TimeUnit unit) { return Vm.seconds() + amount * (unit.nanos / 1e9); }
    static double deadline(long millis) { return millis == 0 ? FOREVER : Vm.seconds() + millis / 1e3; }
    static void sleep(long millis) { awaitUntil(null, Vm.seconds() + millis / 1e3); }
    static void sleep(long millis, int nanos) { sleep(millis); }
    static void sleep(Duration duration) { sleep(duration.toMillis()); }
    static native void yield();
    static void onSpinWait() {}
    void join() { join(0); }
    void join(long millis) { for (double end = deadline(millis); isAlive() && awaitUntil(this, end);); }
    void interrupt() { interrupted = true; if (isAlive()) Vm.wake(this); }
    static boolean interrupted() {
        Thread thread = Vm.current();
        if (thread == null || !thread.interrupted) return false;
        thread.interrupted = false;
        return true;
    }
    boolean isInterrupted() { return interrupted; }
    boolean isAlive() { return state != State.NEW && state != State.TERMINATED; }
    boolean isDaemon() { return daemon; }
    void setDaemon(boolean on) { daemon = on; }
    String getName() { return name; }
    void setName(String fresh) { name = fresh; }
    long getId() { return id; }
    long threadId() { return id; }
    int getPriority() { return priority; }
    void setPriority(int fresh) { priority = fresh; }
    State getState() { return state; }
    void setUncaughtExceptionHandler(UncaughtExceptionHandler fresh) { handler = fresh; }
    static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler fresh) { defaultHandler = fresh; }
    static boolean holdsLock(Object item) { return Vm.holds(item) > 0; }
    static int activeCount() { return Vm.threadCount(); }
    String toString() { return "Thread[" + name + "," + priority + ",main]"; }
}
final class Shutdown {
    static ArrayList<Thread> hooks;
    static void add(Thread hook) { if (hooks == null) hooks = new ArrayList<>(); hooks.add(hook); }
    static void runHooks() {
        ArrayList<Thread> all = hooks;
        hooks = null;
        if (all == null) return;
        for (Thread hook : all) hook.start();
        for (Thread hook : all) hook.join();
    }
}
class ThreadLocal<T> {
    // As in the JDK, the thread holds the value strongly and the ThreadLocal weakly. That is the well-known leak.
    static class Entry extends WeakReference<Object> {
        Object value;
        Entry following;
        Entry(Object local) { super(local); }
    }
    Supplier<T> supplier;
    static <S> ThreadLocal<S> withInitial(Supplier<S> supplier) {
        ThreadLocal<S> made = new ThreadLocal<>();
        made.supplier = supplier;
        return made;
    }
    T initialValue() { return supplier == null ? null : supplier.get(); }
    private Entry find() {
        Entry entry = Thread.currentThread().threadLocals;
        while (entry != null && entry.get() != this) entry = entry.following;
        return entry;
    }
    private static void expungeStaleEntries(Thread thread) {
        while (thread.threadLocals != null && thread.threadLocals.get() == null) thread.threadLocals = thread.threadLocals.following;
        for (Entry entry = thread.threadLocals; entry != null; entry = entry.following)
            while (entry.following != null && entry.following.get() == null) entry.following = entry.following.following;
    }
    T get() { if (find() == null) set(initialValue()); return (T) find().value; }
    void set(T value) {
        Entry entry = find();
        if (entry == null) {
            Thread thread = Thread.currentThread();
            expungeStaleEntries(thread);
            entry = new Entry(this);
            entry.following = thread.threadLocals;
            thread.threadLocals = entry;
        }
        entry.value = value;
    }
    void remove() {
        if (find() != null) find().clear();
        expungeStaleEntries(Thread.currentThread());
    }
}

package java.util.concurrent.locks;

final class LockSupport {
    static void park() { parkUntil(Thread.FOREVER); }
    static void park(Object blocker) { park(); }
    static void parkNanos(long nanos) { parkUntil(Vm.seconds() + nanos / 1e9); }
    private static void parkUntil(double deadline) {
        Thread thread = Thread.currentThread();
        if (!thread.permit && !thread.interrupted) Vm.await(thread.otherFields, deadline - Vm.seconds());
        thread.permit = false;
    }
    static void unpark(Thread thread) { thread.permit = true; Vm.signal(thread.otherFields, true); }
}
interface Lock {
    void lock();
    void unlock();
    boolean tryLock();
    boolean tryLock(long amount, TimeUnit unit);
    Condition newCondition();
    default void lockInterruptibly() { tryLock(Long.MAX_VALUE, TimeUnit.DAYS); }
}
class ReentrantLock implements Lock {
    Thread owner;
    int holds;
    ReentrantLock() {}
    ReentrantLock(boolean fair) {}
    boolean tryLock() {
        if (holds > 0 && !isHeldByCurrentThread()) return false;
        owner = Thread.currentThread();
        holds++;
        return true;
    }
    boolean tryLock(long amount, TimeUnit unit) {
        for (double end = Thread.deadline(amount, unit); !tryLock();) if (!Thread.awaitUntil(this, end)) return false;
        return true;
    }
    void lock() { while (!tryLock()) Vm.await(this, Thread.FOREVER); }
    void unlock() {
        if (!isHeldByCurrentThread()) throw new IllegalMonitorStateException();
        if (--holds == 0) Vm.signal(this, true);
    }
    boolean isLocked() { return holds > 0; }
    boolean isHeldByCurrentThread() { return holds > 0 && owner == Thread.currentThread(); }
    Condition newCondition() { return new Condition(this); }
}
final class Condition {
    ReentrantLock lock;
    Condition(ReentrantLock lock) { this.lock = lock; }
    private boolean awaitUntil(double deadline) {
        int holds = lock.holds;
        if (lock.isHeldByCurrentThread()) lock.holds = 1;
        lock.unlock();
        try { Thread.awaitUntil(this, deadline); } finally { lock.lock(); lock.holds = holds; }
        return Vm.seconds() < deadline;
    }
    void await() { awaitUntil(Thread.FOREVER); }
    boolean await(long amount, TimeUnit unit) { return awaitUntil(Thread.deadline(amount, unit)); }
    void signal() { Vm.signal(this, false); }
    void signalAll() { Vm.signal(this, true); }
}
interface ReadWriteLock { Lock readLock(); Lock writeLock(); }
class ReentrantReadWriteLock implements ReadWriteLock {
    // Readers exclude one another too.
    Lock lock = new ReentrantLock();
    Lock readLock() { return lock; }
    Lock writeLock() { return lock; }
}

package java.util.concurrent.atomic;

class Atomic$B extends Number {
    $t value;
    Atomic$B() {}
    Atomic$B($t initial) { value = initial; }
    $t get() { return value; }
    void set($t fresh) { value = fresh; }
    $t addAndGet($t amount) { return value += amount; }
    $t getAndAdd($t amount) { return getAndSet(value + amount); }
    $t getAndSet($t fresh) { $t old = value; value = fresh; return old; }
    $t incrementAndGet() { return ++value; }
    $t decrementAndGet() { return --value; }
    $t getAndIncrement() { return value++; }
    $t getAndDecrement() { return value--; }
    $t updateAndGet($PUnaryOperator change) { return value = change.applyAs$P(value); }
    boolean compareAndSet($t expected, $t fresh) { if (value != expected) return false; value = fresh; return true; }
    $n $nValue() { return ($n) value; }
    String toString() { return String.valueOf(value); }
}
class $BAdder extends Number {
    Object cells;
    $t base;
    int cellsBusy;
    void add($t amount) { base += amount; }
    void increment() { base++; }
    void decrement() { base--; }
    void reset() { base = 0; }
    $t sum() { return base; }
    $t sumThenReset() { $t sum = base; base = 0; return sum; }
    $n $nValue() { return ($n) base; }
    String toString() { return String.valueOf(base); }
}
class AtomicBoolean {
    boolean value;
    AtomicBoolean() {}
    AtomicBoolean(boolean initial) { value = initial; }
    boolean get() { return value; }
    void set(boolean fresh) { value = fresh; }
    boolean getAndSet(boolean fresh) { boolean old = value; value = fresh; return old; }
    boolean compareAndSet(boolean expected, boolean fresh) { if (value != expected) return false; value = fresh; return true; }
    String toString() { return String.valueOf(value); }
}
class AtomicReference<V> {
    V value;
    AtomicReference() {}
    AtomicReference(V initial) { value = initial; }
    V get() { return value; }
    void set(V fresh) { value = fresh; }
    V getAndSet(V fresh) { V old = value; value = fresh; return old; }
    V updateAndGet(UnaryOperator<V> change) { return value = change.apply(value); }
    boolean compareAndSet(V expected, V fresh) { if (value != expected) return false; value = fresh; return true; }
    String toString() { return String.valueOf(value); }
}
