// When is an object old enough? With a threshold of 2 it is promoted at its third collection.
// -XX:+UseSerialGC -Xms40M -Xmx40M -Xmn20M -XX:MaxTenuringThreshold=2
public class Aging {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[] session = new byte[256 * KB];
        for (int i = 0; i < 50; i++) {
            byte[] request = new byte[1024 * KB];
        }
    }
}
