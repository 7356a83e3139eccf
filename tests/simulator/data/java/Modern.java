import java.util.*;

public class Modern {
    sealed interface Tree permits Leaf {}
    record Leaf(String name, int size) implements Tree {}
    enum Kind { YOUNG, FULL }

    public static void main(String[] args) {
        var leaves = new ArrayList<Leaf>();
        for (var name : List.of("bb", "a")) leaves.add(new Leaf(name, name.length()));
        leaves.sort(Comparator.comparingInt(Leaf::size));
        Object first = leaves.get(0);
        if (first instanceof Leaf leaf && leaf.size() == 1) System.out.println(leaf + " " + leaf.equals(new Leaf("a", 1)) + " " + leaf.hashCode());
        for (Kind kind : Kind.values()) {
            int cost = switch (kind) {
                case YOUNG -> 1;
                case FULL -> { int base = 5; yield base * 2; }
            };
            switch (cost) { case 1, 2 -> System.out.println("cheap"); default -> System.out.println("dear " + cost); }
        }
        System.out.print("""
            two
              lines "%d"
            """.formatted(2) + "ab".repeat(2) + "\n");
        try { leaves.get(2); } catch (IndexOutOfBoundsException e) { System.out.println(e.getMessage()); }
    }
}
