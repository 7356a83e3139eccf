// How does G1 free old objects without a full collection? It marks, then evacuates the emptiest old regions.
// --jdk 21 -Xms40M -Xmx40M -Xmn4M -XX:MaxTenuringThreshold=0
public class G1Mixed {
    static final int KB = 1024;

    public static void main(String[] args) throws InterruptedException {
        byte[][] cache = new byte[200][];
        for (int i = 0; i < cache.length; i++) {
            cache[i] = new byte[100 * KB];
        }
        for (int i = 0; i < cache.length; i++) {
            if (i % 4 != 0) {
                cache[i] = null;
            }
        }
        for (int i = 0; i < 200; i++) {
            byte[] scratch = new byte[100 * KB];
            Thread.sleep(1);
        }
    }
}
