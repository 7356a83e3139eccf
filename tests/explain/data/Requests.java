import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.ref.SoftReference;
import java.util.Random;

// Allocates arrays at random and reports the truth about each between the JVM's own log lines.
public class Requests {
    static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    static final byte[] LINE = "@ 0000000000\n".getBytes();

    // Allocates nothing, so that every collection belongs to the request before it.
    static void report(char what, int number) throws Exception {
        LINE[1] = (byte) what;
        for (int i = 11; i > 1; i--, number /= 10) {
            LINE[i] = (byte) ('0' + number % 10);
        }
        OUT.write(LINE);
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(Long.parseLong(args[0]));
        byte[][] kept = new byte[2 + random.nextInt(10)][];
        SoftReference<Object> canary = null;
        for (int i = 0; i < 40; i++) {
            report('B', 0);
            if (canary == null || canary.get() == null) {
                canary = new SoftReference<>(new Object());
            }
            int size = 1024 * (1 + random.nextInt(new int[] {300, 1500, 4000, 12000}[random.nextInt(4)]));
            int slot = random.nextInt(kept.length);
            report('R', size + 16);
            try {
                kept[slot] = new byte[size];
            } catch (OutOfMemoryError error) {
                kept[slot] = null;
            }
            report('S', canary.get() == null ? 1 : 0);
        }
    }
}
