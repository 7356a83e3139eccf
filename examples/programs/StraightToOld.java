// The last array is at least half of eden, so Parallel puts it in old without a collection.
// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
public class StraightToOld {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] scratch = new byte[2 * MB];
        scratch = null;
        byte[] first = new byte[3 * MB];
        byte[] second = new byte[3 * MB];
        byte[] third = new byte[4 * MB];
        byte[] fourth = new byte[4 * MB];
    }
}
