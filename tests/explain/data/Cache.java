import java.lang.ref.SoftReference;

// Both arrays are larger than eden, and old can hold only one of them.
public class Cache {
    public static void main(String[] args) {
        SoftReference<byte[]> cache = new SoftReference<>(new byte[5000 * 1024]);
        byte[] large = new byte[4000 * 1024];
    }
}
