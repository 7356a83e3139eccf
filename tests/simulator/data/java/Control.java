import static java.lang.Math.max;

import java.util.*;

public class Control {
    enum Size {
        SMALL(1), LARGE(9) { @Override int doubled() { return -1; } };
        final int weight;
        Size(int weight) { this.weight = weight; }
        int doubled() { return 2 * weight; }
    }

    static class Full extends RuntimeException {
        Full(String message, Throwable cause) { super(message, cause); }
    }

    static class Handle implements AutoCloseable {
        private final String name;
        Handle(String name) { this.name = name; }
        public void close() { System.out.println("close " + name); }
    }

    static int depth;
    static void dive() { depth++; dive(); }
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

    static int guarded(int n) {
        try {
            if (n == 0) return 10 / n;
            return n;
        } catch (ArithmeticException | NullPointerException e) {
            System.out.println(e);
            return -1;
        } finally {
            System.out.println("finally " + n);
        }
    }

    public static void main(String... args) throws Exception {
        outer:
        for (int i = 0, j = 9; i < 5; i++, j--) {
            for (int k = 0; ; k++) {
                if (k > i) continue outer;
                else if (i == 3) break outer;
                else if (k == 1) continue;
                switch (k) {
                    case 0: System.out.print("zero ");
                    default: System.out.print(j + " "); break;
                    case 2: continue outer;
                }
            }
        }
        int n = 0;
        do { if (++n == 2) continue; System.out.print(n); } while (n < 4);
        block: { if (n == 4) break block; System.out.print("never"); }
        while (true) { try { if (n-- < 2) break; } finally { System.out.print("."); } }
        for (String word : new String[] {"a", "b", "c"}) switch (word) { case "a": case "b": System.out.print(word); break; default: System.out.println("!"); }
        for (Size size : Size.values()) switch (size) { case SMALL: System.out.println(size + " " + size.doubled()); break; case LARGE: System.out.println(size.ordinal() + " " + size.doubled()); }
        System.out.println(Size.valueOf("LARGE").compareTo(Size.SMALL) + " " + guarded(0) + " " + guarded(3) + " " + fib(15) + " " + max(1, 2));
        try (Handle a = new Handle("a"); Handle b = new Handle("b")) { throw new IllegalStateException("inside"); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
        try { dive(); } catch (StackOverflowError e) { System.out.println("overflow " + (depth > 1000)); }
        try { int[] none = null; none[0] = 1; } catch (NullPointerException e) { System.out.println("null"); }
        try { int[] two = new int[2]; two[-1] = 1; } catch (IndexOutOfBoundsException e) { System.out.println(e); }
        try { Object text = "x"; Integer number = (Integer) text; } catch (ClassCastException e) { System.out.println(e.getMessage()); }
        try { byte[] negative = new byte[2048 * 1024 * 1024]; } catch (NegativeArraySizeException e) { System.out.println(e); }
        try { Integer.parseInt("1x"); } catch (NumberFormatException e) { System.out.println(e.getMessage()); }
        try { List<Integer> list = new ArrayList<>(Arrays.asList(1, 2, 3)); for (int x : list) list.add(x); } catch (ConcurrentModificationException e) { System.out.println("modified"); }
        synchronized (Control.class) { System.out.println(Control.class.getName()); }
        try {
            guarded(args.length / args.length);
        } catch (ArithmeticException e) {
            throw new Full("no room", e);
        }
    }
}
