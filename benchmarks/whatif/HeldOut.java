import java.util.*;
import java.util.regex.*;

/** Workloads that played no part in developing the model. Each does a fixed, seeded amount of work. */
public class HeldOut {
    static final Random random = new Random(11);
    static Object sink;

    public static void main(String[] args) throws Exception {
        HeldOut.class.getDeclaredMethod(args[0]).invoke(null);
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
}
