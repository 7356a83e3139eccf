package java.util.function;

interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface Consumer<T> { void accept(T item); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> {
    boolean test(T item);
    default Predicate<T> negate() { return item -> !test(item); }
}
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Function<T, R> {
    R apply(T item);
    static <T> Function<T, T> identity() { return item -> item; }
    default <V> Function<T, V> andThen(Function<R, V> next) { return item -> next.apply(apply(item)); }
}
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface $PSupplier { $t getAs$P(); }
interface $PConsumer { void accept($t value); }
interface $PPredicate { boolean test($t value); }
interface $PFunction<R> { R apply($t value); }
interface To$PFunction<T> { $t applyAs$P(T item); }
interface $PUnaryOperator { $t applyAs$P($t value); }
interface $PBinaryOperator { $t applyAs$P($t first, $t second); }

package java.util.stream;

final class Stream<T> {
    // A source pushes each element into a sink, until the sink answers false. It gives false if it was stopped so.
    // Parallel streams run on the calling thread.
    final Predicate<Predicate<T>> source;
    Stream(Predicate<Predicate<T>> source) { this.source = source; }
    static <T> Stream<T> over(Iterable<T> items) {
        return new Stream<T>(sink -> { for (T item : items) if (!sink.test(item)) return false; return true; });
    }
    static <T> Stream<T> of(T... items) { return over(Arrays.asList(items)); }
    static <T> Stream<T> generate(Supplier<T> next) { return new Stream<T>(sink -> { while (sink.test(next.get())); return false; }); }
    static <T> Stream<T> iterate(T seed, UnaryOperator<T> next) {
        return new Stream<T>(sink -> { for (T item = seed; sink.test(item);) item = next.apply(item); return false; });
    }
    static <T> Stream<T> concat(Stream<T> a, Stream<T> b) { return new Stream<T>(sink -> a.source.test(sink) && b.source.test(sink)); }
    Stream<T> parallel() { return this; }
    Stream<T> filter(Predicate<T> wanted) { return new Stream<T>(sink -> source.test(item -> !wanted.test(item) || sink.test(item))); }
    <R> Stream<R> map(Function<T, R> change) { return new Stream<R>(sink -> source.test(item -> sink.test(change.apply(item)))); }
    <R> Stream<R> flatMap(Function<T, Stream<R>> change) { return new Stream<R>(sink -> source.test(item -> change.apply(item).source.test(sink))); }
    $PStream mapTo$P(To$PFunction<T> change) { return new $PStream(sink -> source.test(item -> sink.test(change.applyAs$P(item)))); }
    Stream<T> peek(Consumer<T> action) { return filter(item -> { action.accept(item); return true; }); }
    Stream<T> limit(long most) {
        AtomicLong taken = new AtomicLong();
        return new Stream<T>(sink -> most == 0 || source.test(item -> sink.test(item) && taken.incrementAndGet() < most) || taken.get() == most);
    }
    Stream<T> skip(long count) { AtomicLong seen = new AtomicLong(); return filter(item -> seen.incrementAndGet() > count); }
    Stream<T> distinct() { Set<T> seen = new HashSet<>(); return filter(item -> seen.add(item)); }
    Stream<T> sorted() { return sorted(null); }
    Stream<T> sorted(Comparator<T> order) { List<T> all = toList(); all.sort(order); return over(all); }
    void forEach(Consumer<T> action) { source.test(item -> { action.accept(item); return true; }); }
    void forEachOrdered(Consumer<T> action) { forEach(action); }
    List<T> toList() { List<T> all = new ArrayList<>(); forEach(item -> all.add(item)); return all; }
    Object[] toArray() { return toList().toArray(); }
    <A> A toArray(IntFunction<A> make) { List<T> all = toList(); return (A) all.toArray((Object[]) make.apply(all.size())); }
    <R> R collect(Collector<T, R> collector) { return collector.collect(this); }
    long count() { AtomicLong count = new AtomicLong(); forEach(item -> count.incrementAndGet()); return count.get(); }
    T reduce(T first, BinaryOperator<T> join) {
        AtomicReference<T> total = new AtomicReference<>(first);
        forEach(item -> total.set(join.apply(total.get(), item)));
        return total.get();
    }
    Optional<T> reduce(BinaryOperator<T> join) { return Optional.ofNullable(reduce(null, (a, b) -> a == null ? b : join.apply(a, b))); }
    Optional<T> max(Comparator<T> order) { return reduce((a, b) -> order.compare(a, b) >= 0 ? a : b); }
    Optional<T> min(Comparator<T> order) { return reduce((a, b) -> order.compare(a, b) <= 0 ? a : b); }
    Optional<T> findFirst() { return limit(1).reduce((a, b) -> a); }
    Optional<T> findAny() { return findFirst(); }
    boolean anyMatch(Predicate<T> wanted) { return filter(wanted).limit(1).count() > 0; }
    boolean allMatch(Predicate<T> wanted) { return !anyMatch(wanted.negate()); }
    boolean noneMatch(Predicate<T> wanted) { return !anyMatch(wanted); }
}
final class $PStream {
    final Predicate<$PPredicate> source;
    $PStream(Predicate<$PPredicate> source) { this.source = source; }
    static $PStream range($t from, $t to) {
        return new $PStream(sink -> { for ($t value = from; value < to; value++) if (!sink.test(value)) return false; return true; });
    }
    static $PStream rangeClosed($t from, $t to) { return range(from, to + 1); }
    static $PStream of($t... values) { return new $PStream(sink -> { for ($t value : values) if (!sink.test(value)) return false; return true; }); }
    static $PStream generate($PSupplier next) { return new $PStream(sink -> { while (sink.test(next.getAs$P())); return false; }); }
    static $PStream iterate($t seed, $PUnaryOperator next) {
        return new $PStream(sink -> { for ($t value = seed; sink.test(value);) value = next.applyAs$P(value); return false; });
    }
    $PStream parallel() { return this; }
    $PStream filter($PPredicate wanted) { return new $PStream(sink -> source.test(value -> !wanted.test(value) || sink.test(value))); }
    $PStream map($PUnaryOperator change) { return new $PStream(sink -> source.test(value -> sink.test(change.applyAs$P(value)))); }
    <R> Stream<R> mapToObj($PFunction<R> change) { return new Stream<R>(sink -> source.test(value -> sink.test(change.apply(value)))); }
    Stream<$B> boxed() { return mapToObj(value -> $B.valueOf(value)); }
    $PStream limit(long most) { return boxed().limit(most).mapTo$P(box -> box); }
    $PStream sorted() { return boxed().sorted().mapTo$P(box -> box); }
    void forEach($PConsumer action) { source.test(value -> { action.accept(value); return true; }); }
    $t reduce($t first, $PBinaryOperator join) {
        Atomic$B total = new Atomic$B(first);
        forEach(value -> total.set(join.applyAs$P(total.get(), value)));
        return total.get();
    }
    $t sum() { return reduce(0, (a, b) -> a + b); }
    long count() { return (long) map(value -> 1).sum(); }
    Optional$P max() { return new Optional$P(boxed().max(Comparator.naturalOrder())); }
    Optional$P min() { return new Optional$P(boxed().min(Comparator.naturalOrder())); }
    OptionalDouble average() {
        AtomicDouble sum = new AtomicDouble();
        long count = map(value -> { sum.addAndGet(value); return value; }).count();
        return new OptionalDouble(Optional.ofNullable(count == 0 ? null : Double.valueOf(sum.get() / count)));
    }
    $t[] toArray() {
        List<$B> all = boxed().toList();
        $t[] array = new $t[all.size()];
        for (int i = 0; i < array.length; i++) array[i] = all.get(i);
        return array;
    }
}
interface Collector<T, R> { R collect(Stream<T> stream); }
final class Collectors {
    static <T> Collector<T, List<T>> toList() { return stream -> stream.toList(); }
    static <T> Collector<T, Set<T>> toSet() { return toCollection(() -> new HashSet<T>()); }
    static <T, C extends Collection> Collector<T, C> toCollection(Supplier<C> make) {
        return stream -> { C all = make.get(); stream.forEach(item -> all.add(item)); return all; };
    }
    static <T, K, V> Collector<T, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value) {
        return toMap(key, value, (a, b) -> { throw new IllegalStateException("Duplicate key"); });
    }
    static <T, K, V> Collector<T, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, BinaryOperator<V> join) {
        return stream -> { Map<K, V> map = new HashMap<>(); stream.forEach(item -> map.merge(key.apply(item), value.apply(item), join)); return map; };
    }
    static <T, K> Collector<T, Map<K, List<T>>> groupingBy(Function<T, K> key) { return groupingBy(key, Collectors.toList()); }
    static <T, K, R> Collector<T, Map<K, R>> groupingBy(Function<T, K> key, Collector<T, R> each) {
        return stream -> {
            Map<K, Object> groups = new HashMap<>();
            stream.forEach(item -> ((List<T>) groups.computeIfAbsent(key.apply(item), absent -> new ArrayList<T>())).add(item));
            for (Map.Entry<K, Object> group : groups.entrySet()) group.setValue(each.collect(Stream.over((List<T>) group.getValue())));
            return groups;
        };
    }
    static <T> Collector<T, Long> counting() { return stream -> stream.count(); }
    static <T> Collector<T, String> joining() { return joining(""); }
    static <T> Collector<T, String> joining(String separator) { return joining(separator, "", ""); }
    static <T> Collector<T, String> joining(String separator, String prefix, String suffix) {
        return stream -> prefix + String.join(separator, stream.toList()) + suffix;
    }
}

package java.util;

final class Optional<T> {
    final T value;
    Optional(T value) { this.value = value; }
    static <T> Optional<T> empty() { return new Optional<>(null); }
    static <T> Optional<T> of(T value) { return new Optional<>(Objects.requireNonNull(value)); }
    static <T> Optional<T> ofNullable(T value) { return new Optional<>(value); }
    boolean isPresent() { return value != null; }
    boolean isEmpty() { return value == null; }
    T get() { if (value == null) throw new NoSuchElementException("No value present"); return value; }
    T orElseThrow() { return get(); }
    T orElse(T otherwise) { return value != null ? value : otherwise; }
    T orElseGet(Supplier<T> otherwise) { return value != null ? value : otherwise.get(); }
    void ifPresent(Consumer<T> action) { if (value != null) action.accept(value); }
    Optional<T> filter(Predicate<T> wanted) { return value == null || wanted.test(value) ? this : empty(); }
    <R> Optional<R> map(Function<T, R> change) { return new Optional<R>(value == null ? null : change.apply(value)); }
    String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}
final class Optional$P {
    final Optional<$B> box;
    Optional$P(Optional<$B> box) { this.box = box; }
    boolean isPresent() { return box.isPresent(); }
    $t getAs$P() { return box.get(); }
    $t orElse($t otherwise) { return box.orElse(otherwise); }
}
