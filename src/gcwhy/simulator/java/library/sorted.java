package java.util;

interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry();
    Entry<K, V> lastEntry();
    Entry<K, V> pollFirstEntry();
    K ceilingKey(K key);
    K floorKey(K key);
}
class TreeMap<K, V> extends HashMap<K, V> implements NavigableMap<K, V> {
    // A treap, whose nodes have the size of the JDK's. A node's `hash` is its random priority.
    static class Branch<K, V> extends Node<K, V> { Branch<K, V> left, right; }
    Branch<K, V> root;
    Comparator<K> order;
    TreeMap() {}
    TreeMap(Comparator<K> order) { this.order = order; }
    TreeMap(Map<K, V> other) { putAll(other); }
    private int compare(Object a, Object b) { return order == null ? ((Comparable) a).compareTo(b) : order.compare(a, b); }
    // The nearest node above the key (side 1) or below it (side -1).
    private Branch<K, V> nearest(Object key, int side, boolean inclusive) {
        Branch<K, V> best = null;
        for (Branch<K, V> node = root; node != null;) {
            int gap = compare(node.key, key);
            if (gap == 0 && inclusive) return node;
            boolean beyond = side > 0 ? gap > 0 : gap < 0;
            if (beyond) best = node;
            node = beyond == side > 0 ? node.left : node.right;
        }
        return best;
    }
    private Branch<K, V> insert(Branch<K, V> top, Branch<K, V> node) {
        if (top == null) return node;
        boolean left = compare(node.key, top.key) < 0;
        Branch<K, V> child = insert(left ? top.left : top.right, node);
        boolean rises = child.hash > top.hash;
        if (left) { top.left = rises ? child.right : child; if (rises) child.right = top; }
        else { top.right = rises ? child.left : child; if (rises) child.left = top; }
        return rises ? child : top;
    }
    private Branch<K, V> join(Branch<K, V> low, Branch<K, V> high) {
        if (low == null || high == null) return low == null ? high : low;
        if (low.hash > high.hash) { low.right = join(low.right, high); return low; }
        high.left = join(low, high.left);
        return high;
    }
    private Branch<K, V> without(Branch<K, V> top, Node<K, V> node) {
        if (top == node) return join(top.left, top.right);
        if (compare(node.key, top.key) < 0) top.left = without(top.left, node); else top.right = without(top.right, node);
        return top;
    }
    Node<K, V> find(Object key, int hash) { Node<K, V> node = nearest(key, 1, true); return node != null && compare(node.key, key) == 0 ? node : null; }
    Node<K, V> after(Node<K, V> node) { return node == null ? (Node<K, V>) firstEntry() : nearest(node.key, 1, false); }
    void unlink(Node<K, V> node) { root = without(root, node); size--; modCount++; }
    V prepend(K key, V value) { put(key, value); return value; }
    V put(K key, V value) {
        Node<K, V> known = find(key, 0);
        if (known != null) return known.setValue(value);
        Branch<K, V> node = new Branch<>();
        node.key = key;
        node.value = value;
        node.hash = System.identityHashCode(node);
        root = insert(root, node);
        size++;
        modCount++;
        return null;
    }
    void clear() { root = null; size = 0; modCount++; }
    Entry<K, V> firstEntry() { Branch<K, V> node = root; while (node != null && node.left != null) node = node.left; return node; }
    Entry<K, V> lastEntry() { Branch<K, V> node = root; while (node != null && node.right != null) node = node.right; return node; }
    Entry<K, V> pollFirstEntry() { Node<K, V> node = after(null); if (node != null) unlink(node); return node; }
    private K keyOf(Entry<K, V> entry) { return entry == null ? null : entry.getKey(); }
    K firstKey() { if (root == null) throw new NoSuchElementException(); return firstEntry().getKey(); }
    K lastKey() { if (root == null) throw new NoSuchElementException(); return lastEntry().getKey(); }
    K ceilingKey(K key) { return keyOf(nearest(key, 1, true)); }
    K higherKey(K key) { return keyOf(nearest(key, 1, false)); }
    K floorKey(K key) { return keyOf(nearest(key, -1, true)); }
    K lowerKey(K key) { return keyOf(nearest(key, -1, false)); }
}
interface SortedSet<E> extends Set<E> { E first(); E last(); }
class TreeSet<E> extends HashSet<E> implements SortedSet<E> {
    TreeSet() {}
    TreeSet(Comparator<E> order) { map = new TreeMap<E, Object>(order); }
    TreeSet(Collection<E> items) { addAll(items); }
    HashMap<E, Object> newMap(int capacity) { return new TreeMap<>(); }
    E first() { return ((TreeMap<E, Object>) map).firstKey(); }
    E last() { return ((TreeMap<E, Object>) map).lastKey(); }
    E pollFirst() { if (isEmpty()) return null; E first = first(); remove(first); return first; }
}
class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E> {
    ArrayList<E> heap = new ArrayList<>(11);
    Comparator<E> order;
    PriorityQueue() {}
    PriorityQueue(int capacity) {}
    PriorityQueue(Comparator<E> order) { this.order = order; }
    private boolean less(int a, int b) {
        return (order == null ? ((Comparable) heap.get(a)).compareTo(heap.get(b)) : order.compare(heap.get(a), heap.get(b))) < 0;
    }
    int size() { return heap.size(); }
    void clear() { heap.clear(); }
    Iterator<E> iterator() { return heap.iterator(); }
    E peek() { return isEmpty() ? null : heap.get(0); }
    E poll() { return isEmpty() ? null : remove(); }
    boolean add(E item) {
        heap.add(item);
        for (int i = size() - 1; i > 0 && less(i, (i - 1) / 2); i = (i - 1) / 2) Collections.swap(heap, i, (i - 1) / 2);
        return true;
    }
    E remove() {
        if (isEmpty()) throw new NoSuchElementException();
        Collections.swap(heap, 0, size() - 1);
        E first = heap.removeLast();
        for (int i = 0, child = 1; child < size(); i = child, child = 2 * i + 1) {
            if (child + 1 < size() && less(child + 1, child)) child++;
            if (!less(child, i)) break;
            Collections.swap(heap, i, child);
        }
        return first;
    }
}
