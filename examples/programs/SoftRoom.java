// NoRoom with a soft cache: the last full collection clears it, and the large array fits.
// -Xms9M -Xmx9M
import java.lang.ref.SoftReference;

public class SoftRoom {
    public static void main(String[] args) {
        SoftReference<byte[]> cache = new SoftReference<>(new byte[900 * 1024]);
        byte[] scratch = new byte[900 * 1024];
        scratch = null;
        byte[] large = new byte[6300 * 1024];
    }
}
