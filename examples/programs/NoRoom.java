// The large array would fit in an empty old generation, but not beside the cache.
// -Xms9M -Xmx9M
public class NoRoom {
    public static void main(String[] args) {
        byte[] cache = new byte[900 * 1024];
        byte[] scratch = new byte[900 * 1024];
        scratch = null;
        byte[] large = new byte[6300 * 1024];
    }
}
