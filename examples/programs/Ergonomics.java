// Why a full collection, when nothing has failed? Old has less room than the next promotion is expected to need.
// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
public class Ergonomics {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[3 * MB];
        byte[] second = new byte[3 * MB];
        byte[] third = new byte[3 * MB];
        byte[] fourth = new byte[3 * MB];
    }
}
