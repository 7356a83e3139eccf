// Why does my result differ from the book's? Try it with -XX:+UseSerialGC, and with --startup-used 2250K.
// -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8
public class Textbook {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[2 * MB];
        byte[] second = new byte[2 * MB];
        byte[] third = new byte[2 * MB];
        byte[] fourth = new byte[4 * MB];
    }
}
