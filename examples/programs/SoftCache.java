// StrongCache with a soft reference. The first full collection keeps it; a second, the last resort, clears it.
// Flags: -Xms9M -Xmx9M
import java.lang.ref.SoftReference;

public class SoftCache {
    static final int KB = 1024;

    public static void main(String[] args) {
        SoftReference<byte[]> cache = new SoftReference<>(new byte[1700 * KB]);
        byte[] buffer = new byte[200 * KB];
        byte[] image = new byte[6300 * KB];
        System.out.println(cache.get() == null ? "the cache was cleared" : "the cache is still there");
    }
}
