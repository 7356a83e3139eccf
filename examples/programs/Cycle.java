// Do two objects that refer to each other stay alive? No: what counts is a path from a GC root.
// -XX:+UseSerialGC -Xms20M -Xmx20M
public class Cycle {
    static Cycle registry;

    Cycle partner;
    byte[] payload = new byte[1024 * 1024];

    public static void main(String[] args) {
        Cycle left = new Cycle();
        Cycle right = new Cycle();
        left.partner = right;
        right.partner = left;
        left = right = null;

        registry = new Cycle();
        registry.partner = new Cycle();
        System.gc();
    }
}
