package java.util;

final class Objects {
    static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
    static int hashCode(Object item) { return item == null ? 0 : item.hashCode(); }
    static int hash(Object... items) { int hash = 1; for (Object item : items) hash = 31 * hash + hashCode(item); return hash; }
    static boolean isNull(Object item) { return item == null; }
    static boolean nonNull(Object item) { return item != null; }
    static String toString(Object item) { return String.valueOf(item); }
    static <T> T requireNonNull(T item) { return requireNonNull(item, null); }
    static <T> T requireNonNull(T item, String message) { if (item == null) throw new NullPointerException(message); return item; }
}
final class Arrays {
    static void fill($p[] array, $p value) { Vm.fill(array, 0, array.length, value); }
    static void fill($p[] array, int from, int to, $p value) { Vm.fill(array, from, to, value); }
    static void fill(Object[] array, Object value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static $p[] copyOf($p[] array, int length) { return copied(array, array.length, 0, length); }
    static <T> T[] copyOf(T[] array, int length) { return copied(array, array.length, 0, length); }
    static $p[] copyOfRange($p[] array, int from, int to) { return copied(array, array.length, from, to); }
    static <T> T[] copyOfRange(T[] array, int from, int to) { return copied(array, array.length, from, to); }
    private static <T> T copied(T array, int length, int from, int to) {
        T copy = Vm.arrayLike(array, to - from);
        System.arraycopy(array, from, copy, 0, Math.min(length, to) - from);
        return copy;
    }
    static boolean equals($p[] a, $p[] b) { for (int i = 0; i < a.length && i < b.length; i++) if (a[i] != b[i]) return false; return a.length == b.length; }
    static boolean equals(Object[] a, Object[] b) { for (int i = 0; i < a.length && i < b.length; i++) if (!Objects.equals(a[i], b[i])) return false; return a.length == b.length; }
    static String toString($p[] a) { if (a == null) return "null"; StringBuilder text = new StringBuilder().append('['); for (int i = 0; i < a.length; i++) text.append(i == 0 ? "" : ", ").append(a[i]); return text.append(']').toString(); }
    static String toString(Object[] array) { return array == null ? "null" : asList(array).toString(); }
    static <T> List<T> asList(T... items) { return new FixedSizeList<>(items); }
    static <T> Stream<T> stream(T[] items) { return Stream.of(items); }
    static $PStream stream($t[] values) { return $PStream.of(values); }
    static int hashCode(Object[] items) { return Objects.hash(items); }
    static <T> void setAll(T[] items, IntFunction<T> make) { for (int i = 0; i < items.length; i++) items[i] = make.apply(i); }
    static void sort($p[] array) { Vm.sort(array); }
    static void sort(Object[] array) { sort(array, null); }
    static <T> void sort(T[] array, Comparator<T> order) { merge(array.clone(), array, 0, array.length, order); }
    private static void merge(Object[] source, Object[] target, int from, int to, Comparator order) {
        if (to - from < 2) return;
        int middle = from + to >>> 1;
        merge(target, source, from, middle, order);
        merge(target, source, middle, to, order);
        for (int i = from, a = from, b = middle; i < to; i++) {
            boolean first = b == to || a < middle && (order == null ? ((Comparable) source[a]).compareTo(source[b]) : order.compare(source[a], source[b])) <= 0;
            target[i] = first ? source[a++] : source[b++];
        }
    }
}
final class Collections {
    static <T> void sort(List<T> list) { list.sort(null); }
    static <T> void sort(List<T> list, Comparator<T> order) { list.sort(order); }
    static <T> void swap(List<T> list, int a, int b) { list.set(a, list.set(b, list.get(a))); }
    static <T> void reverse(List<T> list) { for (int i = 0; i < list.size() / 2; i++) swap(list, i, list.size() - 1 - i); }
    static <T> void shuffle(List<T> list) { shuffle(list, new Random()); }
    static <T> void shuffle(List<T> list, Random random) { for (int i = list.size(); i > 1; i--) swap(list, i - 1, random.nextInt(i)); }
    static <T> boolean addAll(Collection<T> target, T... items) { for (T item : items) target.add(item); return items.length > 0; }
    static <T extends Comparable> T max(Collection<T> items) { T best = items.iterator().next(); for (T item : items) if (item.compareTo(best) > 0) best = item; return best; }
    static <T extends Comparable> T min(Collection<T> items) { T best = items.iterator().next(); for (T item : items) if (item.compareTo(best) < 0) best = item; return best; }
    static <T> List<T> nCopies(int count, T item) { List<T> list = new ArrayList<>(count); while (list.size() < count) list.add(item); return unmodifiableList(list); }
    static <K, V> Map<K, V> emptyMap() { return Map.of(); }
    static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map) { return new UnmodifiableMap<>(map); }
    static <K, V> Map<K, V> singletonMap(K key, V value) { return Map.of(key, value); }
    static <T> Set<T> emptySet() { return Set.of(); }
    static <T> Set<T> singleton(T item) { return new UnmodifiableSet<>(singletonList(item)); }
    static <T> Set<T> unmodifiableSet(Set<T> set) { return new UnmodifiableSet<>(set); }
    static <T> Collection<T> synchronizedCollection(Collection<T> items) { return items; }
    static <T> Set<T> synchronizedSet(Set<T> set) { return set; }
    static <T> Set<T> newSetFromMap(Map<T, Boolean> map) { HashSet<T> set = new HashSet<>(); set.map = (HashMap) map; return set; }
    static <T> List<T> emptyList() { return List.of(); }
    static <T> List<T> singletonList(T item) { return nCopies(1, item); }
    static <T> List<T> unmodifiableList(List<T> list) { return new UnmodifiableList<>(list); }
    static <T> Comparator<T> reverseOrder() { return Comparator.reverseOrder(); }
    static <T> List<T> synchronizedList(List<T> list) { return list; }
    static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return map; }
}
interface Comparator<T> {
    int compare(T a, T b);
    default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
    static <T> Comparator<T> comparing(Function<T, Comparable> key) { return (a, b) -> key.apply(a).compareTo(key.apply(b)); }
    static <T> Comparator<T> comparing$P(To$PFunction<T> key) { return (a, b) -> $B.compare(key.applyAs$P(a), key.applyAs$P(b)); }
    static <T> Comparator<T> naturalOrder() { return (a, b) -> ((Comparable) a).compareTo(b); }
    static <T> Comparator<T> reverseOrder() { return (a, b) -> ((Comparable) b).compareTo(a); }
}
class Random {
    // Without a seed, each run gives the same numbers.
    static long unseeded;
    long seed;
    Random() { this(++unseeded * 0x9E3779B97F4A7C15L); }
    Random(long initial) { seed = initial ^ 0x5DEECE66DL; }
    int next(int bits) { seed = seed * 0x5DEECE66DL + 11 & (1L << 48) - 1; return (int) (seed >>> 48 - bits); }
    int nextInt() { return next(32); }
    int nextInt(int from, int to) { return from + nextInt(to - from); }
    int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & bound - 1) == 0) return (int) (bound * (long) next(31) >> 31);
        while (true) { int bits = next(31), value = bits % bound; if (bits - value + (bound - 1) >= 0) return value; }
    }
    long nextLong() { return ((long) next(32) << 32) + next(32); }
    long nextLong(long bound) { return (nextLong() >>> 1) % bound; }
    boolean nextBoolean() { return next(1) != 0; }
    float nextFloat() { return next(24) / (float) (1 << 24); }
    double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }
    IntStream ints() { return IntStream.generate(() -> nextInt()); }
    IntStream ints(long count) { return ints().limit(count); }
    void nextBytes(byte[] bytes) { for (int i = 0, bits = 0; i < bytes.length; i++, bits >>= 8) { if (i % 4 == 0) bits = nextInt(); bytes[i] = (byte) bits; } }
}
final class StringJoiner {
    String separator, prefix, suffix;
    StringBuilder joined;
    StringJoiner(String separator) { this(separator, "", ""); }
    StringJoiner(String separator, String prefix, String suffix) { this.separator = separator; this.prefix = prefix; this.suffix = suffix; }
    StringJoiner add(CharSequence item) {
        joined = joined == null ? new StringBuilder() : joined.append(separator);
        joined.append(item);
        return this;
    }
    String toString() { return prefix + (joined == null ? "" : joined) + suffix; }
}
final class UUID {
    static final Random random = new Random();
    long high = random.nextLong(), low = random.nextLong();
    static UUID randomUUID() { return new UUID(); }
    static String digits(long value, int count) { return Vm.radix(value & (1L << 4 * count) - 1 | 1L << 4 * count, 16, 64).substring(1); }
    String toString() { return digits(high >> 32, 8) + "-" + digits(high >> 16, 4) + "-4" + digits(high, 3) + "-a" + digits(low >> 48, 3) + "-" + digits(low, 12); }
}

package java.security;

class SecureRandom extends Random {}

package java.math;

final class BigDecimal extends Number implements Comparable<BigDecimal> {
    // The digits are kept beside the heap, as the JDK keeps up to 18 of them in the object itself.
    static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TEN = valueOf(10);
    String digits;
    long intCompact;
    int scale, precision;
    Object intVal;
    BigDecimal(String text) { digits = Vm.decimal(text, "+", "0"); }
    BigDecimal(long value) { this(Vm.text(value)); }
    BigDecimal(double value) { this(Vm.exactly(value)); }
    static BigDecimal valueOf(long value) { return new BigDecimal(value); }
    static BigDecimal valueOf(double value) { return new BigDecimal(Vm.text(value)); }
    BigDecimal add(BigDecimal other) { return new BigDecimal(Vm.decimal(digits, "+", other.digits)); }
    BigDecimal subtract(BigDecimal other) { return new BigDecimal(Vm.decimal(digits, "-", other.digits)); }
    BigDecimal multiply(BigDecimal other) { return new BigDecimal(Vm.decimal(digits, "*", other.digits)); }
    int compareTo(BigDecimal other) { return Double.compare(Vm.parseReal(Vm.decimal(digits, "-", other.digits)), 0); }
    $n $nValue() { return ($n) Vm.parseReal(digits); }
    boolean equals(Object other) { return other instanceof BigDecimal same && digits.equals(same.digits); }
    int hashCode() { return digits.hashCode(); }
    String toString() { return digits; }
}
