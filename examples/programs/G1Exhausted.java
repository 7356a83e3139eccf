// What is an evacuation failure? A young pause finds no free region to copy to, and a full collection follows.
// --jdk 21 -Xms16M -Xmx16M -Xmn8M
public class G1Exhausted {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[][] window = new byte[100][];
        for (int i = 0; i < 200; i++) {
            window[i % window.length] = new byte[100 * KB];
        }
    }
}
