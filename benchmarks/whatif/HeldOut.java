import java.util.*;
import java.util.regex.*;

/** Workloads that played no part in developing the model. Each does a fixed, seeded amount of work. */
public class HeldOut {
    static final Random random = new Random(11);
    static Object sink;

    public static void main(String[] args) throws Exception {
        HeldOut.class.getDeclaredMethod(args[0]).invoke(null);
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
}
