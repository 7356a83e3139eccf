// Why is an object promoted at age 1 when the limit is 15? Its age group fills over half of the survivor space.
// -XX:+UseSerialGC -Xms20M -Xmx20M -Xmn10M -XX:MaxTenuringThreshold=15
public class DynamicAge {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[] kept = new byte[400 * KB];
        for (int i = 0; i < 12; i++) {
            byte[] scratch = new byte[1500 * KB];
        }
    }
}
