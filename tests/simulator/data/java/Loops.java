import java.util.*;

// Hot loops, whose results must be the same whether or not rounds are skipped.
public class Loops {
    static class Point { int x; Point next; Point(int x) { this.x = x; } }
    static long calls;
    static Point last;
    static void work(int i) { calls += 3; last = new Point(2 * i); }

    public static void main(String[] args) {
        int wrapped = 0, hits = 0;
        for (int i = 0; i < 3_000_000; i++) {
            work(i);
            wrapped += 5000;
            if (i % 700_001 == 0 || i == 1_234_567) hits += i;
        }
        System.out.println(calls + " " + last.x + " " + wrapped + " " + hits);

        String text = null;
        for (int i = 2_000_000; i > 0; i -= 7) text = "n" + i;
        System.out.println(text);

        long squares = 0;
        for (int i = 0; i < 30_000; i++) squares += new Point(i).x;
        Integer boxed = 0;
        while (boxed < 20_000) boxed++;
        Point head = null;
        int length = 0;
        for (int i = 0; i < 20_000; i++) { Point point = new Point(1); point.next = head; head = point; }
        for (Point point = head; point != null; point = point.next) length++;
        System.out.println(squares + " " + boxed + " " + length);

        int[] counter = new int[1];
        StringBuilder builder = new StringBuilder();
        int sevens = 0;
        for (int i = 0; i < 20_000; i++) counter[0]++;
        for (int i = 0; i < 20_000; i++) builder.append('x');
        for (int i = 10_000; i < 20_000; i++) if (String.valueOf(i).endsWith("777")) sevens++;
        System.out.println(counter[0] + " " + builder.toString().length() + " " + sevens);

        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) list.add(i);
        System.out.println(list.size() + " " + list.get(25_000));
        try {
            for (int i = 20_000; ; i--) calls += 1 / (i - 17) * 0;
        } catch (ArithmeticException e) {
            System.out.println("zero");
        }
    }
}
