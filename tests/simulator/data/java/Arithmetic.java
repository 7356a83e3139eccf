public class Arithmetic {
    static final int _1MB = 1024 * 1024;
    static final long BIG = 3L * _1MB * 1024;
    static final String NAME = "堆" + _1MB;
    static int calls;

    static int next() { return ++calls; }
    static String kind(int x) { return "int"; }
    static String kind(long x) { return "long"; }
    static String kind(double x) { return "double"; }
    static String kind(Object x) { return "Object"; }
    static String kind(String x) { return "String"; }
    static String kind(int... x) { return "ints" + x.length; }

    public static void main(String[] args) {
        int max = Integer.MAX_VALUE, seven = 7;
        System.out.println(max + 1 + " " + 4096 * _1MB + " " + BIG + " " + NAME + " " + -max * 2);
        System.out.println(-seven / 2 + " " + -seven % 2 + " " + seven / -2 + " " + seven % -2 + " " + Integer.MIN_VALUE / -1);
        System.out.println((-seven >> 1) + " " + (-seven >>> 28) + " " + (1 << 33) + " " + (1L << 33) + " " + (-1L >>> 1) + " " + ~seven);
        System.out.println(1 / 3.0 + " " + 1f / 3 + " " + 1e7 + " " + 1e-4 + " " + 100.0 + " " + 1.0 / 0 + " " + 0.0 / 0 + " " + -0.0 + " " + 5.5 % 2);
        System.out.println((int) 3.99 + " " + (int) -3.99 + " " + (int) 1e20 + " " + (byte) 200 + " " + (char) 66 + " " + (long) Float.MAX_VALUE + " " + (short) 70000);
        char c = 'a';
        c += 2;
        c++;
        byte b = 127;
        b++;
        b >>>= 1;
        int i = 5;
        i *= 1.5;
        System.out.println(c + " " + (c + 1) + " " + b + " " + i + " " + ('a' + 'b') + 'c' + 1 + 2);
        System.out.println(i++ + i++ * --i + " " + i + " " + (next() - next() * next()));
        int[] cells = {0, 0, 0};
        i = 0;
        cells[i++] = i++;
        cells[next() % 3] += 10;
        cells[i = 2]--;
        System.out.println(java.util.Arrays.toString(cells) + 0x7f + 017 + 0b101 + 1_000 + 0xFFFFFFFF + '\u4e2d' + "\t\101\\");
        System.out.println(kind(b) + kind(c) + kind(1L) + kind(1f) + kind("") + kind(new Object()) + kind(Integer.valueOf(1)) + kind() + kind(1, 2));
        Integer small = 127, same = 127, large = 1000, other = 1000;
        Long wide = 5L;
        large++;
        wide += small;
        System.out.println((small == same) + " " + (large == other) + " " + large.equals(1001) + " " + wide + " " + (true ? 1 : 2.0) + " " + (false ? 1 : 'x'));
        System.out.println((max > 0 || next() > 0) + " " + (max < 0 && next() > 0) + " " + (max > 0 & next() > 0) + " " + calls + " " + (max > 0 ^ true));
        System.out.println(Math.max(1, 2L) + " " + Math.round(2.5) + " " + Math.pow(2, 10) + " " + Math.abs(-3) + " " + Math.ceil(1.2) + " " + Math.sqrt(-1));
        System.out.printf("%5d|%-5s|%,d|%.2f|%05d|%x|%b|%c|%10.3f%%|%s%n", 42, "ab", BIG, 2.345, 42, -1, true, 'z', 1.0005, null);
        System.out.println(Integer.parseInt("-12") + Double.parseDouble("0.5") + Integer.toHexString(-2) + Long.toBinaryString(5) + Double.valueOf(1.5).hashCode());
        java.util.Random random = new java.util.Random(42);
        System.out.println(random.nextInt(100) + " " + random.nextInt() + " " + random.nextDouble() + " " + random.nextLong() + " " + random.nextInt(16));
    }
}
