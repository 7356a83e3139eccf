// One large promotion makes Parallel expect another, so it collects old although nothing has failed.
// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
public class Precaution {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[3 * MB];
        byte[] second = new byte[3 * MB];
        byte[] third = new byte[3 * MB];
    }
}
