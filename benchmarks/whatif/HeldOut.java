import java.util.*;

/** Workloads that played no part in developing the model. Each does a fixed, seeded amount of work. */
public class HeldOut {
    static final Random random = new Random(29);
    static Object sink;

    public static void main(String[] args) throws Exception {
        HeldOut.class.getDeclaredMethod(args[0]).invoke(null);
    }

    /** Requests held back by a rate limiter and let out in random order. Two fifths of all that is allocated waits. */
    static void limiter() {
        Object[] waiting = new Object[26_000];
        for (int i = 0; i < 1_000_000; i++) {
            int slot = random.nextInt(waiting.length);
            sink = waiting[slot];
            waiting[slot] = new Object[] {new byte[400 + random.nextInt(1600)], new long[4]};
            sink = new char[900];
        }
    }

    /** Hash joins against a dimension table that fills half of a 128 MB heap. */
    static void joins() {
        Map<Integer, long[]> dimension = new HashMap<>();
        for (int i = 0; i < 150_000; i++) dimension.put(i, new long[40]);
        for (int query = 0; query < 420; query++) {
            List<long[]> result = new ArrayList<>();
            for (int n = 1000 + random.nextInt(9000); n > 0; n--) {
                long[] row = dimension.get(random.nextInt(150_000));
                sink = new byte[900];
                result.add(Arrays.copyOf(row, 56));
            }
            for (int n = 0; n < 200; n++) dimension.put(random.nextInt(150_000), new long[40]);
            sink = result;
        }
    }

    /** Metrics in chunks: each series grows its newest chunk by copying, and keeps its last few. */
    static void columns() {
        List<Deque<float[]>> series = new ArrayList<>();
        for (int i = 0; i < 6000; i++) series.add(new ArrayDeque<>(Collections.singleton(new float[16])));
        for (int i = 0; i < 1_100_000; i++) {
            Deque<float[]> chunks = series.get((int) (series.size() * Math.pow(random.nextDouble(), 2)));
            float[] newest = chunks.getLast();
            chunks.addLast(newest.length < 256 ? Arrays.copyOf(chunks.removeLast(), newest.length + 16) : new float[16]);
            if (chunks.size() > 5) chunks.removeFirst();
            sink = new byte[1200 + random.nextInt(2000)];
        }
    }

    /** Chat rooms that open and close. Each keeps its recent messages, and sends every new one to its members. */
    static void chat() {
        List<Deque<String>> rooms = new ArrayList<>();
        char[] text = new char[700];
        Arrays.fill(text, '\u4e2d');
        for (int i = 0; i < 800; i++) rooms.add(new ArrayDeque<>());
        for (int i = 0; i < 520_000; i++) {
            int room = (int) (rooms.size() * Math.pow(random.nextDouble(), 3));
            if (random.nextInt(400) == 0) rooms.set(room, new ArrayDeque<>());
            String message = new String(text, 0, 50 + random.nextInt(650));
            rooms.get(room).addLast(message);
            if (rooms.get(room).size() > 50) rooms.get(room).removeFirst();
            for (int member = 2 + random.nextInt(10); member > 0; member--) sink = message.toCharArray();
        }
    }
}
