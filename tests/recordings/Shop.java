import java.util.*;

/** A leak, churn, humongous buffers and System.gc(), beside start-up data and a steady cache. */
public class Shop {
    static final List<Object> ORDERS = new ArrayList<>();
    static final List<byte[]> CATALOGUE = new ArrayList<>();
    static final byte[][] CACHE = new byte[600][];
    static final Random RANDOM = new Random(1);
    static volatile Object sink;

    static void load() { for (int i = 0; i < 2000; i++) CATALOGUE.add(new byte[2000]); }
    static void leak() { ORDERS.add(new long[100 + RANDOM.nextInt(400)]); }
    static void cache(int i) { CACHE[i % CACHE.length] = new byte[2000 + RANDOM.nextInt(4000)]; }
    static void churn() { for (int i = RANDOM.nextInt(60); i > 0; i--) sink = new byte[1000]; }
    static void export() { sink = new int[400_000]; }
    static void tidy() { System.gc(); }

    /** The first argument is the number of rounds, the second the milliseconds to rest after every tenth. */
    public static void main(String[] arguments) throws InterruptedException {
        load();
        System.out.println("ready");
        for (int i = 1; i <= Integer.parseInt(arguments[0]); i++) {
            if (i < 6000) leak();
            cache(i);
            churn();
            if (i % 150 == 0) export();
            if (i % 1200 == 0) tidy();
            if (i % 10 == 0) Thread.sleep(Long.parseLong(arguments[1]));
        }
    }
}
