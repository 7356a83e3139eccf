// Why do larger arrays cause fewer collections? Parallel puts one of half eden or more straight into old.
// Flags: -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
public class HalfOfEden {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[3 * MB];
        byte[] second = new byte[3 * MB];
        byte[] third = new byte[4 * MB];
        byte[] fourth = new byte[4 * MB];
    }
}
