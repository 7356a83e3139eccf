// Six megabytes of arrays do not fit in an 8M eden that garbage has already used.
// -Xms30M -Xmx30M
public class EdenFills {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] scratch = new byte[2500 * 1024];
        scratch = null;
        byte[] first = new byte[2 * MB];
        byte[] second = new byte[2 * MB];
        byte[] third = new byte[2 * MB];
    }
}
