package planted;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import javax.management.ObjectName;

/**
 * An agent that plants one fault in any application: -javaagent:planted.jar=CLASS.METHOD. The fault keeps pace with
 * what the application allocates, so a busy machine changes little. Innocent work that resembles it runs beside it.
 */
public class Faults {
    static final Map<String, Session> SESSIONS = new ConcurrentHashMap<>();
    static final List<Runnable> LISTENERS = new CopyOnWriteArrayList<>();
    static final ThreadLocal<List<String>> TRAIL = ThreadLocal.withInitial(ArrayList::new);
    static final Queue<ByteBuffer> OUTBOX = new LinkedList<>();
    static final Map<Key, double[]> PRICES = new HashMap<>();
    static final List<byte[]> DICTIONARY = new ArrayList<>();
    static final Map<Long, byte[]> RECENT = new LinkedHashMap<Long, byte[]>() {
        protected boolean removeEldestEntry(Map.Entry<Long, byte[]> eldest) { return size() > 3000; }
    };
    static final double CACHE_SHARE = 0.08;
    static final long WARM_BYTES = 100_000_000, LAST_BYTES = 550_000_000; // of the application's allocation
    static final Random RANDOM = new Random(1);
    static volatile Object sink;
    static volatile boolean catchingUp;
    static long next;

    static class Session { final long[] cart = new long[40 + RANDOM.nextInt(80)]; }

    /** It lacks equals, so no key is ever found again. */
    static class Key { final long id; Key(long id) { this.id = id; } }

    static void leakSessions() { SESSIONS.put("session-" + next++, new Session()); }
    static void leakListeners() { int[] state = new int[3000 + RANDOM.nextInt(3000)]; LISTENERS.add(() -> sink = state); }
    static void leakThreadLocal() { TRAIL.get().add(new String(new char[200 + RANDOM.nextInt(400)])); }
    static void leakQueue() { OUTBOX.add(ByteBuffer.allocate(500 + RANDOM.nextInt(3000))); }
    static void leakKeys() { PRICES.computeIfAbsent(new Key(next++ % 10), key -> new double[100]); }

    static void churnConcatenation() { String all = ""; for (int i = 0; i < 60; i++) all += "item-" + i; sink = all; }
    static void churnSplitting() { sink = ("a, b, c, d, e, f, g, h, " + next++).split(",\\s*"); }
    static void churnCopies() { sink = new ArrayList<>(DICTIONARY); }
    static void churnDecimals() { sink = new BigDecimal(next++ + ".25").pow(40).toString(); }

    static void humongousBuffer() { sink = new byte[1_200_000 + RANDOM.nextInt(2_000_000)]; }
    static void humongousMatrix() { sink = new double[400 * 400]; }
    static void humongousStream() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] row = DICTIONARY.get(0);
        while (out.size() < 1_500_000) out.write(row, 0, row.length);
        sink = out.toByteArray();
    }

    static void explicitSystem() { System.gc(); }
    static void explicitRuntime() { Runtime.getRuntime().gc(); }
    static void explicitBean() { ManagementFactory.getMemoryMXBean().gc(); }

    static void loadDictionary() { for (int i = 0; i < 4000; i++) DICTIONARY.add(new byte[2000]); }
    static void fillCache() { RECENT.put(next++, new byte[500 + RANDOM.nextInt(2000)]); }

    static final com.sun.management.ThreadMXBean THREADS =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    static long allocated(long thread) { return THREADS.getThreadAllocatedBytes(thread); }

    /** As gcwhy record --leak does at each end. */
    static void takeHistogram() throws Exception {
        if (System.getProperty("histograms") == null) return;
        Object text = ManagementFactory.getPlatformMBeanServer().invoke(
            new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcClassHistogram",
            new Object[] {new String[0]}, new String[] {String[].class.getName()});
        try (Writer out = new FileWriter(System.getProperty("histograms"), true)) { out.write((String) text); }
    }

    public static void premain(String fault) {
        String[] names = fault.split("\\.");
        Thread thread = new Thread(() -> run(names[0], names[1]), "worker");
        thread.setDaemon(true);
        thread.start();
    }

    static void run(String owner, String method) {
        try {
            java.lang.reflect.Method fault = Class.forName("planted." + owner).getDeclaredMethod(method);
            double share = method.startsWith("leak") ? 0.05 : method.startsWith("churn") ? 0.6
                : method.startsWith("humongous") ? 0.5 : 0;
            long me = Thread.currentThread().getId(), byFault = 0, byCache = 0, collectedAt = 0;
            Map<Long, Long> byThread = new HashMap<>();
            boolean warm = false;
            loadDictionary();
            fault.invoke(null); // loading its library is no part of the fault
            while (true) {
                for (long id : THREADS.getAllThreadIds()) {
                    // JDK 8 gives an address in place of a size while the thread is changing its buffer.
                    long before = byThread.getOrDefault(id, 0L), now = allocated(id);
                    if (id != me && now > before && now - before < 1 << 30) byThread.put(id, now);
                }
                long others = byThread.values().stream().mapToLong(Long::longValue).sum();
                if (method.startsWith("explicit") && others - collectedAt > 50_000_000) {
                    fault.invoke(null);
                    collectedAt = others;
                }
                catchingUp = true;
                // The cache allocates more than any leak does.
                for (long mine = allocated(me); ; mine = allocated(me)) {
                    if (share > 0 && byFault / share < Math.min(others, byCache / CACHE_SHARE + 1)) {
                        fault.invoke(null);
                        byFault += allocated(me) - mine;
                    } else if (byCache / CACHE_SHARE < others) {
                        fillCache();
                        byCache += allocated(me) - mine;
                    } else {
                        break;
                    }
                }
                catchingUp = false;
                if (!warm && others > WARM_BYTES) { warm = true; takeHistogram(); }
                if (others > LAST_BYTES) { takeHistogram(); System.exit(0); }
                Thread.sleep(10);
            }
        } catch (Exception error) {
            throw new IllegalStateException(error);
        }
    }

    /** A small innocent application, for faults that are not planted in a real one. */
    public static void main(String[] arguments) throws InterruptedException {
        Deque<Object> open = new ArrayDeque<>();
        for (int request = 0; request < 400_000; request++) {
            open.add(parse(request));
            sink = render(request);
            sink = compress();
            if (open.size() > 2000) open.remove();
            if (request % 200 == 0) do Thread.sleep(1); while (catchingUp);
        }
    }

    static Object parse(int request) { return Collections.singletonMap("id" + request, new int[100 + request % 200]); }
    static Object render(int request) { return new StringBuilder(300 + request % 700).append(request).toString(); }
    static Object compress() { return new byte[500 + ThreadLocalRandom.current().nextInt(1000)]; }
}
