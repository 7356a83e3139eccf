import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

public class Library {
    static Library saved;
    @Override protected void finalize() throws Throwable { super.finalize(); System.out.println("finalize"); saved = this; }

    public static void main(String[] args) throws InterruptedException {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 12; i++) list.add(i * 7 % 12);
        list.remove(1);
        list.remove(Integer.valueOf(2));
        list.add(0, 99);
        list.removeIf(x -> x == 4);
        Collections.sort(list, (a, b) -> b - a);
        System.out.println(list + " " + list.indexOf(9) + " " + list.contains(7) + " " + Collections.max(list) + " " + list.equals(new LinkedList<>(list)));
        list.subList(1, 4).clear();
        List<int[]> rows = Arrays.asList(new int[2], new int[1]);
        rows.sort(Comparator.comparing(row -> row.length));
        System.out.println(list.subList(0, 3) + " " + list.size() + " " + rows.get(0).length);
        LinkedList<String> linked = new LinkedList<>(Arrays.asList("b", "c"));
        linked.addFirst("a");
        linked.offer("d");
        System.out.println(linked.poll() + linked.removeLast() + linked.get(1) + linked + String.join("-", linked));
        Deque<Integer> deque = new ArrayDeque<>();
        for (int i = 0; i < 40; i++) { deque.push(i); if (i % 3 == 0) deque.pollLast(); }
        System.out.println(deque);
        Map<String, List<Integer>> map = new HashMap<>();
        for (int i = 0; i < 40; i++) map.computeIfAbsent("k" + i % 15, k -> new ArrayList<>()).add(i);
        map.remove("k3");
        for (Map.Entry<String, List<Integer>> entry : map.entrySet()) System.out.print(entry.getKey() + ":" + entry.getValue().get(1) + " ");
        Map<Character, Integer> counts = new HashMap<>();
        for (char c : "mississippi".toCharArray()) counts.put(c, counts.getOrDefault(c, 0) + 1);
        counts.merge('m', 5, Integer::sum);
        Map<Integer, String> recent = new LinkedHashMap<Integer, String>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) { return size() > 2; }
        };
        recent.put(1, "a"); recent.put(2, "b"); recent.get(1); recent.put(3, "c");
        System.out.println(counts + " " + recent + " " + new HashSet<>(Arrays.asList(300, 20, 300, 1)));
        StringBuilder text = new StringBuilder("héllo").append(' ').append(1.5f).append(true).insert(0, 7).reverse();
        text.setLength(8);
        String copy = new String("abc");
        System.out.println(text + " " + text.capacity() + " " + (copy == "abc") + (copy.intern() == "abc") + copy.hashCode() + copy.substring(1).toUpperCase() + "😀".length() + "😀" + "中".getBytes().length);
        int[] sorted = {3, 1, 2};
        Arrays.sort(sorted);
        long[] filled = new long[3];
        Arrays.fill(filled, 7);
        System.out.println(Arrays.toString(Arrays.copyOf(sorted, 4)) + Arrays.toString(filled) + Objects.hash(1, "a"));

        for (String pattern : new String[] {"#.00", "0.00", "#.##", "#,##0.0#", "0"})
            for (double value : new double[] {0, 0.125, -0.5, 1234567.891})
                System.out.print(new java.text.DecimalFormat(pattern).format(value) + " ");
        StringBuilder roomy = new StringBuilder();
        roomy.ensureCapacity(20);
        System.setProperty("colour", "red");
        System.getProperties().put(1, 2);
        System.out.println(new StringJoiner(", ", "[", "]").add("a").add("b") + System.getProperty("colour") + roomy.capacity() + new Random(1).ints(3).sum());

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> weak = new WeakReference<>(new Object(), queue), phantom = new PhantomReference<>(new Object(), queue);
        SoftReference<int[]> soft = new SoftReference<>(new int[] {5});
        Map<Object, String> cache = new WeakHashMap<>();
        cache.put(new Object(), "gone");
        cache.put(sorted, "kept");
        new Library();
        System.gc();
        TimeUnit.MILLISECONDS.sleep(300);
        System.out.println(weak.get() + " " + soft.get()[0] + " " + (queue.poll() != null) + (queue.poll() != null) + queue.poll() + cache.values() + (saved != null));
        saved = null;
        System.gc();
        Thread.sleep(300);
        Runtime runtime = Runtime.getRuntime();
        System.out.println(saved + " " + runtime.maxMemory() + " " + runtime.totalMemory());
    }
}
