package demo.heap;

import java.util.*;
import java.util.function.*;

interface Shape { double PI = 3.0; double area(); default String describe() { return getClass().getSimpleName() + " " + area(); } }

abstract class Base implements Shape, Comparable<Base> {
    static { System.out.println("Base loaded"); }
    protected int sides = init("field");
    Base() { this(0); System.out.println("Base()"); }
    Base(int sides) { this.sides += sides; hook(); }
    static int init(String what) { System.out.println("init " + what); return 1; }
    void hook() {}
    public int compareTo(Base other) { return Double.compare(area(), other.area()); }
}

class Square extends Base implements Cloneable {
    static final int CORNERS = 4;
    int side = 2;
    { System.out.println("block " + side); }
    Square(int side) { super(CORNERS); this.side = side; }
    Square() {}
    @Override void hook() { System.out.println("hook " + side); }
    public double area() { return side * side; }
    public String describe() { return "a " + super.describe(); }
    public Square clone() { try { return (Square) super.clone(); } catch (CloneNotSupportedException e) { return null; } }
}

public class Classes {
    private int count = 10;
    static class Pair<A, B extends Number> {
        A first; B second;
        Pair(A first, B second) { this.first = first; this.second = second; }
        <C> Pair<C, B> with(Function<? super A, ? extends C> change) { return new Pair<>(change.apply(first), second); }
        int number() { return second.intValue(); }
    }
    class Counter {
        int count = 1;
        class Deep { int total() { return count + Classes.this.count++ + twice(1); } }
    }
    int twice(int x) { return 2 * x; }
    static <T extends Comparable<T>> T largest(List<T> items) { T best = items.get(0); for (T item : items) if (item.compareTo(best) > 0) best = item; return best; }
    Supplier<Integer> counter(int step) { return () -> { Supplier<Integer> inner = () -> count += step; return inner.get(); }; }

    public static void main(String[] args) {
        System.out.println(Square.CORNERS);
        Square big = new Square(3), plain = new Square();
        Shape circle = () -> Shape.PI;
        System.out.println(big.describe() + " " + big.sides + " " + circle.area() + " " + largest(Arrays.asList((Base) big, plain)).area() + " " + big.clone().side);
        Classes outer = new Classes();
        Counter.Deep deep = outer.new Counter().new Deep();
        System.out.println(deep.total() + " " + outer.counter(5).get() + " " + (big instanceof Shape) + " " + (circle instanceof Base));
        Pair<String, Long> pair = new Pair<>("four", 4L);
        Pair<Integer, Long> lengths = pair.with(String::length);
        System.out.println(pair.first.length() + pair.second + lengths.first + pair.number());
        final int[] total = {0};
        String prefix = "sum ";
        class Adder { Adder add(int x) { total[0] += x; return this; } public String toString() { return prefix + total[0]; } }
        Runnable task = new Runnable() { int runs = 2; public void run() { new Adder().add(runs++).add(1); } };
        task.run();
        task.run();
        Supplier<List<String>> maker = ArrayList::new;
        List<String> words = maker.get();
        words.add(new Adder() + "");
        words.forEach(System.out::println);
        int grid[][] = new int[2][3], jagged[][] = {{1}, {2, 3}}, rows[][] = new int[2][];
        grid[1][2] = jagged[1].clone()[1];
        Object any = grid;
        System.out.println(grid[1][2] + " " + rows[0] + " " + (any instanceof int[][]) + (any instanceof Object[]) + " " + any.getClass().getName() + " " + task.getClass().getName());
        List<Integer> numbers = new ArrayList<Integer>() {{ add(3); add(1); }};
        System.out.println(numbers);
    }
}
