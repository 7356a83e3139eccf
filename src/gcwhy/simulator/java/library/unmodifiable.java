package java.util;

class UnmodifiableIterator<E> implements Iterator<E> {
    Iterator<E> inner;
    UnmodifiableIterator(Iterator<E> inner) { this.inner = inner; }
    boolean hasNext() { return inner.hasNext(); }
    E next() { return inner.next(); }
}
class UnmodifiableSet<E> extends AbstractCollection<E> implements Set<E> {
    Collection<E> inner;
    UnmodifiableSet(Collection<E> inner) { this.inner = inner; }
    int size() { return inner.size(); }
    boolean contains(Object item) { return inner.contains(item); }
    Iterator<E> iterator() { return new UnmodifiableIterator<>(inner.iterator()); }
}
class UnmodifiableList<E> extends AbstractList<E> {
    List<E> inner;
    UnmodifiableList(List<E> inner) { this.inner = inner; }
    int size() { return inner.size(); }
    E get(int index) { return inner.get(index); }
    Iterator<E> iterator() { return new UnmodifiableIterator<>(inner.iterator()); }
    E set(int index, E item) { throw new UnsupportedOperationException(); }
    E remove(int index) { throw new UnsupportedOperationException(); }
    void add(int index, E item) { throw new UnsupportedOperationException(); }
}
class FixedSizeList<E> extends UnmodifiableList<E> {
    FixedSizeList(E[] items) {
        super(new ArrayList<>());
        ((ArrayList) inner).items = items;
        ((ArrayList) inner).size = items.length;
    }
    E set(int index, E item) { return inner.set(index, item); }
}
class UnmodifiableMap<K, V> implements Map<K, V> {
    Map<K, V> inner;
    UnmodifiableMap(Map<K, V> inner) { this.inner = inner; }
    int size() { return inner.size(); }
    V get(Object key) { return inner.get(key); }
    boolean containsKey(Object key) { return inner.containsKey(key); }
    Set<Entry<K, V>> entrySet() { return new UnmodifiableSet<>(inner.entrySet()); }
    Set<K> keySet() { return new UnmodifiableSet<>(inner.keySet()); }
    Collection<V> values() { return new UnmodifiableSet<>(inner.values()); }
    String toString() { return inner.toString(); }
    V put(K key, V value) { throw new UnsupportedOperationException(); }
    V remove(Object key) { throw new UnsupportedOperationException(); }
    void clear() { throw new UnsupportedOperationException(); }
}
