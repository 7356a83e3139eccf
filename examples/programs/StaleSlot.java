// Why does an array outlive its block? Its slot in the frame is a root until something overwrites it.
// -XX:+UseSerialGC -Xms64M -Xmx64M
public class StaleSlot {
    public static void main(String[] args) {
        {
            byte[] scratch = new byte[8 * 1024 * 1024];
        }
        System.gc();
        int reused = 0;
        System.gc();
    }
}
