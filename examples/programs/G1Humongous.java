// Why does G1 collect while eden is empty? An array of over half a region skips eden, and counts as old.
// --jdk 21 -Xms32M -Xmx32M
public class G1Humongous {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[] ordinary = new byte[500 * KB];
        byte[] humongous = new byte[600 * KB];
        for (int i = 0; i < 6; i++) {
            byte[] scratch = new byte[2500 * KB];
        }
    }
}
