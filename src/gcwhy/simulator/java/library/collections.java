package java.util;

interface Iterator<E> {
    boolean hasNext();
    E next();
    default void remove() { throw new UnsupportedOperationException("remove"); }
}
interface Collection<E> extends Iterable<E> {
    int size();
    default boolean add(E item) { throw new UnsupportedOperationException(); }
    default boolean isEmpty() { return size() == 0; }
    default boolean contains(Object item) { for (E own : this) if (Objects.equals(item, own)) return true; return false; }
    default boolean addAll(Collection<E> items) { for (E item : items) add(item); return !items.isEmpty(); }
    default boolean removeAll(Collection<E> items) { int before = size(); for (Iterator<E> i = iterator(); i.hasNext();) if (items.contains(i.next())) i.remove(); return size() < before; }
    default boolean removeIf(Predicate<E> test) { int before = size(); for (Iterator<E> i = iterator(); i.hasNext();) if (test.test(i.next())) i.remove(); return size() < before; }
    default boolean remove(Object item) {
        for (Iterator<E> i = iterator(); i.hasNext();) if (Objects.equals(item, i.next())) { i.remove(); return true; }
        return false;
    }
    default void clear() { for (Iterator<E> i = iterator(); i.hasNext();) { i.next(); i.remove(); } }
    default boolean containsAll(Collection<E> items) { for (E item : items) if (!contains(item)) return false; return true; }
    default Stream<E> stream() { return Stream.over(this); }
    default Stream<E> parallelStream() { return stream(); }
    default Object[] toArray() { return toArray(new Object[size()]); }
    default <T> T[] toArray(T[] array) {
        if (array.length < size()) array = Vm.arrayLike(array, size());
        int index = 0;
        for (Object item : this) array[index++] = item;
        return array;
    }
}
abstract class AbstractCollection<E> implements Collection<E> {
    String toString() {
        StringBuilder text = new StringBuilder().append('[');
        for (Iterator<E> i = iterator(); i.hasNext();) text.append(i.next()).append(i.hasNext() ? ", " : "");
        return text.append(']').toString();
    }
}
interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E item);
    E remove(int index);
    void add(int index, E item);
    static <T> List<T> of(T... items) { return new UnmodifiableList<>(Arrays.asList(items)); }
    static <T> List<T> copyOf(Collection<T> items) { return new UnmodifiableList<>(new ArrayList<>(items)); }
    default E getFirst() { return get(0); }
    default E getLast() { return get(size() - 1); }
    default E removeFirst() { return remove(0); }
    default E removeLast() { return remove(size() - 1); }
    default List<E> subList(int from, int to) {
        if (from < 0 || from > to || to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        return new SubList<>(this, from, to - from);
    }
    default int indexOf(Object item) { int index = 0; for (E own : this) { if (Objects.equals(item, own)) return index; index++; } return -1; }
    default void sort(Comparator<E> order) { Object[] items = toArray(); Arrays.sort(items, order); for (int i = 0; i < items.length; i++) set(i, items[i]); }
}
abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    int modCount;
    void check(int index, int size) {
        if (index >= 0 && index < size) return;
        throw new IndexOutOfBoundsException(Vm.releaseHas("DETAILED_ARRAY_ERRORS") ? "Index " + index + " out of bounds for length " + size() : "Index: " + index + ", Size: " + size());
    }
    int hashCode() { int hash = 1; for (E item : this) hash = 31 * hash + Objects.hashCode(item); return hash; }
    boolean equals(Object other) { return other instanceof List list && Arrays.equals(toArray(), list.toArray()); }
}
class SubList<E> extends AbstractList<E> {
    List<E> whole;
    int offset, size;
    SubList(List<E> whole, int offset, int size) { this.whole = whole; this.offset = offset; this.size = size; }
    int size() { return size; }
    E get(int index) { check(index, size); return whole.get(offset + index); }
    E set(int index, E item) { check(index, size); return whole.set(offset + index, item); }
    E remove(int index) { check(index, size--); return whole.remove(offset + index); }
    void add(int index, E item) { check(index, ++size); whole.add(offset + index, item); }
    boolean add(E item) { add(size, item); return true; }
    void clear() {
        for (int i = offset; i + size < whole.size(); i++) whole.set(i, whole.get(i + size));
        for (; size > 0; size--) whole.remove(whole.size() - 1);
    }
    Iterator<E> iterator() {
        return new Iterator<E>() {
            int cursor;
            public boolean hasNext() { return cursor < size; }
            public E next() { return get(cursor++); }
            public void remove() { SubList.this.remove(--cursor); }
        };
    }
}
interface Queue<E> extends Collection<E> {
    E poll();
    E peek();
    E remove();
    default boolean offer(E item) { return add(item); }
}
interface Deque<E> extends Queue<E> {
    void addFirst(E item);
    E removeLast();
    E getFirst();
    E getLast();
    default void addLast(E item) { add(item); }
    default void push(E item) { addFirst(item); }
    default boolean offerLast(E item) { return add(item); }
    default boolean offerFirst(E item) { addFirst(item); return true; }
    default E pop() { return remove(); }
    default E removeFirst() { return remove(); }
    default E poll() { return isEmpty() ? null : remove(); }
    default E pollFirst() { return poll(); }
    default E pollLast() { return isEmpty() ? null : removeLast(); }
    default E peek() { return isEmpty() ? null : getFirst(); }
    default E peekFirst() { return peek(); }
    default E peekLast() { return isEmpty() ? null : getLast(); }
}
class ArrayList<E> extends AbstractList<E> {
    static final Object[] UNSIZED = {};
    Object[] items;
    int size;
    ArrayList() { items = UNSIZED; }
    ArrayList(int capacity) { items = new Object[capacity]; }
    ArrayList(Collection<E> others) { items = others.toArray(); size = items.length; }
    int grown(int capacity) { return items == UNSIZED ? 10 : capacity + (capacity >> 1); }
    void ensureCapacity(int needed) { if (needed > items.length) items = Arrays.copyOf(items, Math.max(needed, grown(items.length))); }
    void trimToSize() { if (size < items.length) items = Arrays.copyOf(items, size); }
    int size() { return size; }
    boolean add(E item) { if (size == items.length) ensureCapacity(size + 1); modCount++; items[size++] = item; return true; }
    boolean addAll(Collection<E> others) {
        Object[] added = others.toArray();
        ensureCapacity(size + added.length);
        for (Object item : added) add(item);
        return added.length > 0;
    }
    void add(int index, E item) { check(index, size + 1); add(item); System.arraycopy(items, index, items, index + 1, size - index - 1); items[index] = item; }
    E get(int index) { if (index < 0 || index >= size) check(index, size); return items[index]; }
    E set(int index, E item) { E old = get(index); items[index] = item; return old; }
    E remove(int index) { E old = get(index); modCount++; System.arraycopy(items, index + 1, items, index, --size - index); items[size] = null; return old; }
    void clear() { modCount++; size = 0; if (items != UNSIZED) Vm.clear(items); }
    Iterator<E> iterator() {
        return new Iterator<E>() {
            int cursor, expected = modCount, last;
            public boolean hasNext() { return cursor != size; }
            public E next() { if (expected != modCount) throw new ConcurrentModificationException(); return get(cursor++); }
            public void remove() { ArrayList.this.remove(--cursor); expected = modCount; }
        };
    }
}
class Vector<E> extends ArrayList<E> {
    int capacityIncrement;
    Vector() { super(10); }
    Vector(int capacity) { super(capacity); }
    Vector(Collection<E> others) { super(others); }
    int capacity() { return items.length; }
    int grown(int capacity) { return 2 * capacity; }
    void addElement(E item) { add(item); }
    E elementAt(int index) { return get(index); }
    void removeAllElements() { clear(); }
}
class Stack<E> extends Vector<E> {
    E push(E item) { add(item); return item; }
    E pop() { return remove(size - 1); }
    E peek() { return get(size - 1); }
    boolean empty() { return size == 0; }
}
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E> {
    Object[] items;
    int head, size;
    ArrayDeque() { this(16); }
    ArrayDeque(int capacity) { items = new Object[Math.max(8, capacity)]; }
    int slot(int index) { return (head + index + items.length) % items.length; }
    void added() {
        if (++size < items.length) return;
        Object[] larger = new Object[size + (Vm.releaseHas("DEQUE_GROWS_BY_HALF") && size >= 64 ? size >> 1 : size)];
        for (int i = 0; i < size; i++) larger[i] = items[slot(i)];
        items = larger;
        head = 0;
    }
    E take(int index) { E item = at(index); items[slot(index)] = null; size--; return item; }
    E at(int index) { if (size == 0) throw new NoSuchElementException(); return items[slot(index)]; }
    int size() { return size; }
    boolean add(E item) { items[slot(size)] = item; added(); return true; }
    void addFirst(E item) { items[head = slot(-1)] = item; added(); }
    E remove() { E item = take(0); head = slot(1); return item; }
    E removeLast() { return take(size - 1); }
    E getFirst() { return at(0); }
    E getLast() { return at(size - 1); }
    Iterator<E> iterator() {
        return new Iterator<E>() {
            int cursor;
            public boolean hasNext() { return cursor < size; }
            public E next() { return at(cursor++); }
            public void remove() { for (int i = --cursor; i > 0; i--) items[slot(i)] = at(i - 1); ArrayDeque.this.remove(); }
        };
    }
}
class LinkedList<E> extends AbstractList<E> implements Deque<E> {
    static class Node { Object item; Node next, previous; }
    Node first, last;
    int size;
    LinkedList() {}
    LinkedList(Collection<E> others) { addAll(others); }
    void link(E item, Node next) {
        Node node = new Node();
        node.item = item;
        node.next = next;
        node.previous = next == null ? last : next.previous;
        if (node.previous == null) first = node; else node.previous.next = node;
        if (next == null) last = node; else next.previous = node;
        size++;
        modCount++;
    }
    E unlink(Node node) {
        E item = existing(node).item;
        if (node.previous == null) first = node.next; else node.previous.next = node.next;
        if (node.next == null) last = node.previous; else node.next.previous = node.previous;
        node.item = node.next = node.previous = null;
        size--;
        modCount++;
        return item;
    }
    Node existing(Node node) { if (node == null) throw new NoSuchElementException(); return node; }
    Node node(int index) {
        check(index, size);
        Node node = index < size / 2 ? first : last;
        if (index < size / 2) while (index-- > 0) node = node.next; else while (++index < size) node = node.previous;
        return node;
    }
    int size() { return size; }
    boolean add(E item) { link(item, null); return true; }
    void add(int index, E item) { link(item, index == size ? null : node(index)); }
    void addFirst(E item) { link(item, first); }
    E get(int index) { return node(index).item; }
    E getFirst() { return existing(first).item; }
    E getLast() { return existing(last).item; }
    E set(int index, E item) { E old = get(index); node(index).item = item; return old; }
    E remove(int index) { return unlink(node(index)); }
    E remove() { return unlink(first); }
    E removeFirst() { return unlink(first); }
    E removeLast() { return unlink(last); }
    Iterator<E> iterator() {
        return new Iterator<E>() {
            Node next = first, returned;
            int expected = modCount;
            public boolean hasNext() { return next != null; }
            public E next() { if (expected != modCount) throw new ConcurrentModificationException(); returned = existing(next); next = next.next; return returned.item; }
            public void remove() { unlink(returned); expected = modCount; }
        };
    }
}
interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
    static <K, V> Map<K, V> of(Object... pairs) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) map.put(pairs[i], pairs[i + 1]);
        return new UnmodifiableMap<>(map);
    }
    int size();
    V get(Object key);
    V put(K key, V value);
    V remove(Object key);
    boolean containsKey(Object key);
    void clear();
    Set<Entry<K, V>> entrySet();
    Set<K> keySet();
    Collection<V> values();
    default boolean isEmpty() { return size() == 0; }
    default boolean containsValue(Object value) { return values().contains(value); }
    default V getOrDefault(Object key, V otherwise) { V value = get(key); return value != null ? value : otherwise; }
    default V putIfAbsent(K key, V value) { V old = get(key); return old != null ? old : put(key, value); }
    default V prepend(K key, V value) { put(key, value); return value; }
    default V computeIfAbsent(K key, Function<K, V> make) { V value = get(key); return value == null && (value = make.apply(key)) != null ? prepend(key, value) : value; }
    default V merge(K key, V value, BiFunction<V, V, V> join) { V old = get(key); if (old == null) return prepend(key, value); value = join.apply(old, value); if (value == null) remove(key); else put(key, value); return value; }
    default V compute(K key, BiFunction<K, V, V> change) {
        V value = change.apply(key, get(key));
        if (value == null) remove(key); else if (containsKey(key)) put(key, value); else prepend(key, value);
        return value;
    }
    default V computeIfPresent(K key, BiFunction<K, V, V> change) { return get(key) == null ? null : compute(key, change); }
    default void putAll(Map<K, V> other) { for (Entry<K, V> entry : other.entrySet()) put(entry.getKey(), entry.getValue()); }
    default void forEach(BiConsumer<K, V> action) { for (Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue()); }
}
class HashMap<K, V> implements Map<K, V> {
    static class Node<K, V> implements Entry<K, V> {
        int hash;
        Object key;
        V value;
        Node<K, V> next;
        public K getKey() { return key; }
        public V getValue() { return value; }
        public V setValue(V fresh) { V old = value; value = fresh; return old; }
        public String toString() { return getKey() + "=" + value; }
    }
    Node<K, V>[] table;
    int size, threshold, modCount;
    float loadFactor;
    Object keys, values, entries;
    HashMap() { this(16); }
    HashMap(int capacity) { this(capacity, 0.75f); }
    HashMap(int capacity, float load) { loadFactor = load; for (threshold = 1; threshold < capacity && threshold < 1 << 30;) threshold *= 2; }
    HashMap(Map<K, V> other) { this((int) (other.size() / 0.75f + 1)); putAll(other); }
    static int hash(Object key) { int hash = key == null ? 0 : key.hashCode(); return hash ^ hash >>> 16; }
    Node<K, V> find(Object key, int hash) {
        Node<K, V> node = table == null ? null : table[hash & table.length - 1];
        while (node != null && !(node.hash == hash && Objects.equals(key, node.getKey()))) node = node.next;
        return node;
    }
    void append(Node<K, V> node) {
        int index = node.hash & table.length - 1;
        Node<K, V> last = table[index];
        if (last == null) { table[index] = node; return; }
        while (last.next != null) last = last.next;
        last.next = node;
    }
    void resize() {
        Node<K, V>[] old = table;
        table = new Node[old == null ? threshold : 2 * old.length];
        threshold = (int) (table.length * loadFactor);
        if (old != null) for (Node<K, V> node : old) while (node != null) { Node<K, V> next = node.next; node.next = null; append(node); node = next; }
    }
    Node<K, V> newNode(K key) { Node<K, V> node = new Node<>(); node.key = key; return node; }
    void accessed(Node<K, V> node) {}
    void inserted() {}
    boolean failsFast() { return true; }
    void unlink(Node<K, V> node) {
        int index = node.hash & table.length - 1;
        Node<K, V> before = table[index];
        if (before == node) table[index] = node.next;
        else { while (before.next != node) before = before.next; before.next = node.next; }
        size--;
        modCount++;
    }
    // The first node if `node` is null.
    Node<K, V> after(Node<K, V> node) {
        if (node != null && node.next != null) return node.next;
        if (table != null) for (int i = node == null ? 0 : (node.hash & table.length - 1) + 1; i < table.length; i++) if (table[i] != null) return table[i];
        return null;
    }
    int size() { return size; }
    boolean containsKey(Object key) { return find(key, hash(key)) != null; }
    V get(Object key) { Node<K, V> node = find(key, hash(key)); if (node == null) return null; accessed(node); return node.value; }
    V remove(Object key) { Node<K, V> node = find(key, hash(key)); if (node == null) return null; unlink(node); return node.value; }
    V put(K key, V value) {
        int hash = hash(key);
        Node<K, V> node = find(key, hash);
        if (node != null) { accessed(node); return node.setValue(value); }
        if (table == null) resize();
        node = newNode(key);
        node.hash = hash;
        node.value = value;
        append(node);
        modCount++;
        if (++size > threshold) resize();
        inserted();
        return null;
    }
    // Unlike put, computeIfAbsent and merge add at the front of a bucket, which shows in the order of iteration.
    V prepend(K key, V value) {
        remove(key);
        if (table == null || size > threshold) resize();
        Node<K, V> node = newNode(key);
        node.hash = hash(key);
        node.value = value;
        node.next = table[node.hash & table.length - 1];
        table[node.hash & table.length - 1] = node;
        modCount++;
        size++;
        inserted();
        return value;
    }
    void clear() { if (table != null) Vm.clear(table); size = 0; modCount++; }
    Set<Entry<K, V>> entrySet() { if (entries == null) entries = new View<>(0); return entries; }
    Set<K> keySet() { if (keys == null) keys = new View<>(1); return keys; }
    Collection<V> values() { if (values == null) values = new View<>(2); return values; }
    String toString() { String text = entrySet().toString(); return "{" + text.substring(1, text.length() - 1) + "}"; }
    class View<T> extends AbstractCollection<T> implements Set<T> {
        int part;
        View(int part) { this.part = part; }
        int size() { return HashMap.this.size(); }
        Iterator<T> iterator() {
            size();
            return new Iterator<T>() {
                Node<K, V> next = after(null), returned;
                int expected = modCount;
                public boolean hasNext() { return next != null; }
                public void remove() { unlink(returned); expected = modCount; }
                public T next() {
                    if (expected != modCount && failsFast()) throw new ConcurrentModificationException();
                    if (next == null) throw new NoSuchElementException();
                    next = after(returned = next);
                    return part == 0 ? returned : part == 1 ? returned.getKey() : returned.value;
                }
            };
        }
    }
}
class Hashtable<K, V> extends HashMap<K, V> {
    Hashtable() {}
    Hashtable(int capacity) { super(capacity); }
}
class Properties extends Hashtable<Object, Object> {
    String getProperty(String name) { return (String) get(name); }
    String getProperty(String name, String otherwise) { return containsKey(name) ? getProperty(name) : otherwise; }
    Object setProperty(String name, String value) { return put(name, value); }
}
class LinkedHashMap<K, V> extends HashMap<K, V> {
    static class Linked<K, V> extends Node<K, V> { Linked<K, V> before, after; }
    Linked<K, V> head, tail;
    boolean accessOrder;
    LinkedHashMap() {}
    LinkedHashMap(int capacity) { super(capacity); }
    LinkedHashMap(int capacity, float load) { super(capacity, load); }
    LinkedHashMap(int capacity, float load, boolean byAccess) { super(capacity, load); accessOrder = byAccess; }
    void attach(Linked<K, V> node) { node.before = tail; if (tail == null) head = node; else tail.after = node; tail = node; }
    void detach(Linked<K, V> node) {
        if (node.before == null) head = node.after; else node.before.after = node.after;
        if (node.after == null) tail = node.before; else node.after.before = node.before;
        node.before = node.after = null;
    }
    boolean removeEldestEntry(Entry<K, V> eldest) { return false; }
    Node<K, V> newNode(K key) { Linked<K, V> node = new Linked<>(); node.key = key; attach(node); return node; }
    Node<K, V> after(Node<K, V> node) { return node == null ? head : ((Linked<K, V>) node).after; }
    void accessed(Node<K, V> node) { if (accessOrder) { detach((Linked) node); attach((Linked) node); } }
    void inserted() { if (removeEldestEntry(head)) unlink(head); }
    void unlink(Node<K, V> node) { super.unlink(node); detach((Linked) node); }
    void clear() { super.clear(); head = tail = null; }
}
class WeakHashMap<K, V> extends HashMap<K, V> {
    static class Key extends WeakReference<Object> {
        Node node;
        Key(Object key, ReferenceQueue<Object> queue) { super(key, queue); }
    }
    static class Weak<K, V> extends Node<K, V> { public K getKey() { return key == null ? null : ((Key) key).get(); } }
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    WeakHashMap() {}
    WeakHashMap(int capacity) { super(capacity); }
    void expunge() { for (Object key; (key = queue.poll()) != null;) if (((Key) key).node != null) unlink(((Key) key).node); }
    Node<K, V> newNode(K key) { Weak<K, V> node = new Weak<>(); Key weak = new Key(key, queue); weak.node = node; node.key = weak; return node; }
    Node<K, V> find(Object key, int hash) { expunge(); return super.find(key, hash); }
    void unlink(Node<K, V> node) { super.unlink(node); ((Key) node.key).node = null; }
    void clear() { while (after(null) != null) unlink(after(null)); }
    int size() { expunge(); return size; }
}
interface Set<E> extends Collection<E> {
    static <T> Set<T> of(T... items) { return new UnmodifiableSet<>(new LinkedHashSet<>(Arrays.asList(items))); }
}
class HashSet<E> extends AbstractCollection<E> implements Set<E> {
    HashMap<E, Object> map;
    HashSet() { map = newMap(16); }
    HashSet(int capacity) { map = newMap(capacity); }
    HashSet(int capacity, float load) { this(capacity); map.loadFactor = load; }
    HashSet(Collection<E> items) { this(Math.max((int) (items.size() / 0.75f) + 1, 16)); addAll(items); }
    HashMap<E, Object> newMap(int capacity) { return new HashMap<>(capacity); }
    int size() { return map.size(); }
    boolean add(E item) { return map.put(item, Boolean.TRUE) == null; }
    boolean remove(Object item) { return map.remove(item) != null; }
    boolean contains(Object item) { return map.containsKey(item); }
    void clear() { map.clear(); }
    Iterator<E> iterator() { return map.keySet().iterator(); }
}
class LinkedHashSet<E> extends HashSet<E> {
    LinkedHashSet() {}
    LinkedHashSet(int capacity) { super(capacity); }
    LinkedHashSet(Collection<E> items) { super(items); }
    HashMap<E, Object> newMap(int capacity) { return new LinkedHashMap<>(capacity); }
}
