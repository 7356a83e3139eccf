import java.util.*;

/** The workloads on which the model was developed. Each does a fixed, seeded amount of work. */
public class Development {
    static final Random random = new Random(7);
    static Object sink;

    public static void main(String[] args) throws Exception {
        Development.class.getDeclaredMethod(args[0]).invoke(null);
    }

    /** A least-recently-used cache of small records under skewed keys. */
    static void cache() {
        Map<Integer, Object[]> cache = new LinkedHashMap<Integer, Object[]>(1 << 17, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Object[]> eldest) {
                return size() > 50_000;
            }
        };
        for (int i = 0; i < 1_300_000; i++) {
            int key = (int) (Math.pow(random.nextDouble(), 5) * 400_000);
            cache.computeIfAbsent(key, k -> new Object[] {"user-" + k, new byte[300 + k % 600], new long[8]});
            sink = new byte[1000 + random.nextInt(2000)];
        }
    }

    /** Loads a batch, works on it and drops it: the live set is a sawtooth. */
    static void batch() {
        for (int batch = 0; batch < 36; batch++) {
            List<long[]> rows = new ArrayList<>();
            for (int n = 40_000 + random.nextInt(30_000); n > 0; n--) {
                rows.add(new long[20 + random.nextInt(60)]);
                sink = new byte[600];
            }
            for (long[] row : rows) sink = Arrays.copyOf(row, 100);
        }
    }

    /** A deep queue of messages, so that a third of all that is allocated survives. */
    static void queue() {
        Deque<Object[]> queue = new ArrayDeque<>();
        for (int i = 0; i < 1_100_000; i++) {
            queue.addLast(new Object[] {new byte[200 + random.nextInt(1600)], new int[6]});
            if (queue.size() > 45_000) sink = queue.removeFirst();
            sink = new byte[2000];
        }
    }

    /** A large, still table beside short requests, a few of which need a buffer of megabytes. */
    static void lookup() {
        Map<Integer, byte[]> table = new HashMap<>();
        for (int i = 0; i < 200_000; i++) table.put(i, new byte[250]);
        Object[] open = new Object[2000];
        for (int i = 0; i < 3_000_000; i++) {
            open[i % open.length] = Arrays.copyOf(table.get(i % 200_000), 500);
            sink = new byte[1200];
            if (i % 15_000 == 0) sink = new byte[3 << 20];
        }
    }
}
