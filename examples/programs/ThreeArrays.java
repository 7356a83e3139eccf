// Can an 8M eden hold 6M? On a plain launch it can. Add --startup-used 3100K --startup-live 1100K, as in an IDE.
// Flags: -Xms30M -Xmx30M
public class ThreeArrays {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        byte[] first = new byte[2 * MB];
        byte[] second = new byte[2 * MB];
        byte[] third = new byte[2 * MB];
    }
}
