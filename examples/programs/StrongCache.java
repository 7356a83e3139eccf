// Why an OutOfMemoryError after a full collection? What is alive in old leaves too little room.
// Flags: -Xms9M -Xmx9M
public class StrongCache {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[] cache = new byte[1700 * KB];
        byte[] buffer = new byte[200 * KB];
        byte[] image = new byte[6300 * KB];
    }
}
