// Why an OutOfMemoryError for 8000K in a 10M heap? An object must fit in one generation.
// -Xms9M -Xmx9M
public class NeverFits {
    static final int KB = 1024;

    public static void main(String[] args) {
        byte[] huge = new byte[8000 * KB];
    }
}
