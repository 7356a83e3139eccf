import java.util.*;

public class Fixed {
    static class Part {
        static { System.out.println("loaded"); }
        int size = 3;
    }

    static void attempt(Runnable change) {
        try { change.run(); System.out.print("changed "); } catch (UnsupportedOperationException e) { System.out.print("refused "); }
    }

    public static void main(String[] args) throws Exception {
        List<Integer> empty = Collections.emptyList(), fixed = Arrays.asList(3, 1, 2), open = new ArrayList<>(fixed);
        List<Integer> view = Collections.unmodifiableList(open);
        Map<String, Integer> one = Collections.singletonMap("a", 1);
        attempt(() -> empty.add(1));
        attempt(() -> fixed.add(1));
        attempt(() -> fixed.sort(Collections.reverseOrder()));
        attempt(() -> view.set(0, 1));
        attempt(() -> view.clear());
        attempt(() -> open.add(9));
        attempt(() -> one.put("b", 2));
        attempt(() -> Collections.singleton(1).remove(1));
        System.out.println(fixed + " " + view + " " + one + " " + view.equals(open));

        Class<?> part = Class.forName("Fixed$Part");
        System.out.println(((Part) part.newInstance()).size + Part.class.getDeclaredConstructor().newInstance().size);
        try { Class.forName("Missing"); } catch (ClassNotFoundException e) { System.out.println(e); }
    }
}
