// What does running out of memory look like? Full collections that free nothing, then the last resort.
// -XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M
import java.util.ArrayList;
import java.util.List;

public class Leak {
    static final List<byte[]> history = new ArrayList<>();

    public static void main(String[] args) {
        while (true) {
            history.add(new byte[1024 * 1024]);
        }
    }
}
