import java.util.*;
import java.util.regex.*;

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

    /** An order book: most orders are filled or cancelled soon, and some rest for long. */
    static void orders() {
        PriorityQueue<long[]> book = new PriorityQueue<>(Comparator.comparingLong(order -> order[0]));
        for (long now = 0; now < 1_800_000; now++) {
            double kind = random.nextDouble(), mean = kind < 0.8 ? 300 : kind < 0.96 ? 30_000 : 1_200_000;
            long[] order = new long[40 + random.nextInt(60)];
            order[0] = now - (long) (mean * Math.log(random.nextDouble()));
            book.add(order);
            while (!book.isEmpty() && book.peek()[0] <= now) sink = book.poll().clone();
            sink = new byte[700];
        }
    }

    /** A log-structured store: a table in memory is flushed to a segment, and old segments are dropped. */
    static void store() {
        Deque<List<byte[]>> segments = new ArrayDeque<>();
        Map<Integer, byte[]> table = new HashMap<>();
        for (int i = 0; i < 1_600_000; i++) {
            table.put(random.nextInt(60_000), new byte[200 + random.nextInt(400)]);
            sink = new byte[1400];
            if (table.size() < 25_000) continue;
            List<byte[]> blocks = new ArrayList<>();
            for (int n = 0; n < 1000; n++) blocks.add(new byte[4096]);
            segments.addLast(blocks);
            if (segments.size() > 8) segments.removeFirst();
            table = new HashMap<>();
        }
    }

    /** Sliding windows over a stream. Two fifths of all that is allocated waits in a window. */
    static void windows() {
        Deque<List<double[]>> panes = new ArrayDeque<>();
        for (int pane = 0; pane < 520; pane++) {
            List<double[]> events = new ArrayList<>();
            for (int n = 2000 + random.nextInt(2000); n > 0; n--) {
                sink = new char[600];
                events.add(new double[50 + random.nextInt(100)]);
            }
            panes.addLast(events);
            if (panes.size() > 20) sink = panes.removeFirst();
        }
    }

    /** A broker whose consumers lag by different amounts. A third of all that is allocated waits in a topic. */
    static void broker() {
        List<Deque<byte[]>> topics = new ArrayList<>();
        for (int i = 0; i < 6; i++) topics.add(new ArrayDeque<>());
        for (int i = 0; i < 1_000_000; i++) {
            int topic = random.nextInt(topics.size());
            topics.get(topic).addLast(new byte[300 + random.nextInt(1400)]);
            if (topics.get(topic).size() > 600 << topic) sink = topics.get(topic).removeFirst().clone();
            sink = new byte[1000];
        }
    }

    /** A graph whose nodes are replaced at random, with a short walk from each new one. */
    static void graph() {
        int[][] edges = new int[120_000][];
        for (int i = 0; i < edges.length; i++) edges[i] = random.ints(80, 0, edges.length).toArray();
        for (int i = 0; i < 450_000; i++) {
            int node = random.nextInt(edges.length);
            edges[node] = edges[node].clone();
            List<int[]> walk = new ArrayList<>();
            for (int step = 0; step < 8; step++) walk.add(Arrays.copyOf(edges[node], 200));
            sink = walk;
        }
    }

    /** Short-lived trees of many sizes, beside a forest in which one tree at a time is replaced. */
    static void trees() {
        Object[] forest = new Object[48];
        for (int i = 0; i < forest.length; i++) forest[i] = tree(12);
        for (int i = 0; i < 5000; i++) {
            sink = tree(6 + random.nextInt(9));
            if (i % 16 == 0) forest[random.nextInt(forest.length)] = tree(12);
        }
        sink = forest;
    }

    static Object tree(int depth) {
        return depth == 0 ? new long[18] : new Object[] {tree(depth - 1), tree(depth - 1)};
    }

    /** Parses request lines and renders pages, keeping each user's last few in a session. */
    static void pages() {
        Pattern request = Pattern.compile("GET /(\\w+)/(\\d+)");
        Map<String, Deque<String>> sessions = new HashMap<>();
        char[] filler = new char[900];
        Arrays.fill(filler, 'x');
        String paragraph = new String(filler);
        for (int i = 0; i < 330_000; i++) {
            Matcher matcher = request.matcher("GET /user" + random.nextInt(6000) + "/" + i);
            if (!matcher.matches()) throw new IllegalStateException();
            StringBuilder page = new StringBuilder(matcher.group(2));
            for (int n = 1 + random.nextInt(4); n > 0; n--) page.append(paragraph);
            sink = page.toString();
            if (i % 3 != 0) continue;
            Deque<String> history = sessions.computeIfAbsent(matcher.group(1), user -> new ArrayDeque<>());
            history.addLast(page.substring(0, 800));
            if (history.size() > 4) history.removeFirst();
        }
    }

    /** Retries that wait on a timer wheel. Nearly half of all that is allocated waits there. */
    static void timers() {
        List<List<byte[]>> wheel = new ArrayList<>();
        for (int i = 0; i < 512; i++) wheel.add(new ArrayList<>());
        for (int tick = 0; tick < 7000; tick++) {
            sink = wheel.set(tick % 512, new ArrayList<>());
            for (int i = 0; i < 100; i++) {
                int delay = 1 + (int) Math.min(500, -150 * Math.log(1 - random.nextDouble()));
                wheel.get((tick + delay) % 512).add(new byte[600 + random.nextInt(2000)]);
                sink = new byte[2000];
            }
        }
    }

    /** A search index that fills half of a 128 MB heap, in segments that are rewritten in turn between queries. */
    static void index() {
        int[][][] segments = new int[32][][];
        for (int round = 0; round < 130; round++) {
            int[][] postings = segments[round % 32] = new int[2000][];
            for (int i = 0; i < postings.length; i++) postings[i] = new int[20 + random.nextInt(460)];
            for (int query = 0; round >= 31 && query < 9000; query++) {
                int[] found = segments[random.nextInt(32)][random.nextInt(2000)];
                sink = new Object[] {found.clone(), new float[2 * found.length]};
            }
        }
    }

    /** Video frames in tiles: the last few are kept for reference, and a key frame for much longer. */
    static void frames() {
        Deque<short[][]> recent = new ArrayDeque<>(), keys = new ArrayDeque<>();
        for (int i = 0; i < 2400; i++) {
            short[][] frame = new short[200][];
            for (int tile = 0; tile < frame.length; tile++) {
                sink = new int[1024];
                frame[tile] = new short[1024];
            }
            Deque<short[][]> kept = i % 25 == 0 ? keys : recent;
            kept.addLast(frame);
            if (kept.size() > (kept == keys ? 40 : 16)) kept.removeFirst();
        }
    }

    /** Accounts in a sorted map, a few of them busy. Each payment replaces a statement and is journalled. */
    static void ledger() {
        TreeMap<Integer, long[]> accounts = new TreeMap<>();
        List<char[]> journal = new ArrayList<>();
        for (int i = 0; i < 40_000; i++) accounts.put(i, new long[80]);
        for (int i = 0; i < 900_000; i++) {
            int account = (int) (40_000 * Math.pow(random.nextDouble(), 6));
            if (i % 2 == 0) accounts.put(account, accounts.get(account).clone());
            sink = new byte[1500 + random.nextInt(2000)];
            journal.add(new char[100]);
            if (journal.size() == 30_000) journal = new ArrayList<>();
        }
    }
}
