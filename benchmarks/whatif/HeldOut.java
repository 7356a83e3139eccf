import java.util.*;

/** Workloads that played no part in developing the model. Each does a fixed, seeded amount of work. */
public class HeldOut {
    static final Random random = new Random(13);
    static Object sink;

    public static void main(String[] args) throws Exception {
        HeldOut.class.getDeclaredMethod(args[0]).invoke(null);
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
