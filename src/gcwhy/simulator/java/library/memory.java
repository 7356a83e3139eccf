package java.nio;

final class ByteOrder {
    static final ByteOrder BIG_ENDIAN = new ByteOrder(), LITTLE_ENDIAN = new ByteOrder();
    static ByteOrder nativeOrder() { return LITTLE_ENDIAN; }
}
class Buffer {
    long address;
    int mark, position, limit, capacity;
    int capacity() { return capacity; }
    int position() { return position; }
    int limit() { return limit; }
    int remaining() { return limit - position; }
    boolean hasRemaining() { return position < limit; }
}
class ByteBuffer extends Buffer {
    byte[] hb;
    int offset;
    boolean little;
    ByteBuffer(byte[] bytes) { hb = bytes; limit = capacity = bytes.length; }
    static ByteBuffer allocate(int capacity) { return new ByteBuffer(new byte[capacity]); }
    static ByteBuffer allocateDirect(int capacity) { return new DirectByteBuffer(capacity); }
    static ByteBuffer wrap(byte[] bytes) { return new ByteBuffer(bytes); }
    boolean isDirect() { return false; }
    byte[] array() { return hb; }
    ByteBuffer order(ByteOrder order) { little = order == ByteOrder.LITTLE_ENDIAN; return this; }
    ByteBuffer position(int fresh) { position = fresh; return this; }
    ByteBuffer limit(int fresh) { limit = fresh; return this; }
    ByteBuffer rewind() { return position(0); }
    ByteBuffer flip() { return limit(position).rewind(); }
    ByteBuffer clear() { return limit(capacity).rewind(); }
    private int advance(int count, boolean writing) {
        if (count > remaining()) throw writing ? new BufferOverflowException() : new BufferUnderflowException();
        position += count;
        return position - count;
    }
    private ByteBuffer putBytes(int at, int count, long bits) {
        for (int i = 0; i < count; i++) hb[little ? at + i : at + count - 1 - i] = (byte) (bits >> 8 * i);
        return this;
    }
    private long getBytes(int at, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) bits = bits << 8 | hb[little ? at + count - 1 - i : at + i] & 255;
        return bits;
    }
    ByteBuffer put(byte value) { return put(advance(1, true), value); }
    ByteBuffer put(int at, byte value) { hb[at] = value; return this; }
    ByteBuffer put(byte[] bytes) { System.arraycopy(bytes, 0, hb, advance(bytes.length, true), bytes.length); return this; }
    ByteBuffer putInt(int value) { return putBytes(advance(4, true), 4, value); }
    ByteBuffer putInt(int at, int value) { return putBytes(at, 4, value); }
    ByteBuffer putLong(long value) { return putBytes(advance(8, true), 8, value); }
    byte get() { return hb[advance(1, false)]; }
    byte get(int at) { return hb[at]; }
    ByteBuffer get(byte[] bytes) { System.arraycopy(hb, advance(bytes.length, false), bytes, 0, bytes.length); return this; }
    int getInt() { return getInt(advance(4, false)); }
    int getInt(int at) { return (int) getBytes(at, 4); }
    long getLong() { return getBytes(advance(8, false), 8); }
    String toString() { return "java.nio." + (isDirect() ? "Direct" : "Heap") + "ByteBuffer[pos=" + position + " lim=" + limit + " cap=" + capacity + "]"; }
}
final class DirectByteBuffer extends ByteBuffer implements DirectBuffer {
    static long reserved, count;
    DirectCleaner cleaner;
    DirectByteBuffer(int capacity) {
        super(reserve(capacity));
        cleaner = new DirectCleaner(this, capacity);
    }
    static long maximum() { return Vm.flag("MaxDirectMemorySize") > 0 ? Vm.flag("MaxDirectMemorySize") : Runtime.getRuntime().maxMemory(); }
    // As java.nio.Bits does: dead buffers are freed only by a collection, so it asks for one before it gives up.
    private static byte[] reserve(int size) {
        if (size < 0) throw new IllegalArgumentException("capacity < 0: (" + size + " < 0)");
        Vm.runPending();
        if (reserved + size > maximum()) { System.gc(); Vm.runPending(); }
        if (reserved + size > maximum()) Thread.sleep(511);
        if (reserved + size > maximum()) {
            if (!Vm.releaseHas("DETAILED_DIRECT_MEMORY_ERROR")) throw new OutOfMemoryError("Direct buffer memory");
            throw new OutOfMemoryError("Cannot reserve " + size + " bytes of direct buffer memory (allocated: " + reserved + ", limit: " + maximum() + ")");
        }
        reserved += size;
        count++;
        return Vm.offHeapBytes(size);
    }
    boolean isDirect() { return true; }
    byte[] array() { throw new UnsupportedOperationException(); }
    DirectCleaner cleaner() { return cleaner; }
}
final class DirectCleaner extends Cleanup {
    long size;
    DirectCleaner(Object buffer, long size) { super(buffer, null); this.size = size; }
    void perform() { DirectByteBuffer.reserved -= size; DirectByteBuffer.count--; }
}

package sun.nio.ch;

interface DirectBuffer { DirectCleaner cleaner(); }

package java.lang.ref;

class Cleanup extends PhantomReference<Object> implements Cleaner.Cleanable {
    // A list keeps each one alive until it has run.
    static final ReferenceQueue<Object> ANY_QUEUE = new ReferenceQueue<>();
    static Cleanup first;
    Cleanup earlier, later;
    Runnable action;
    boolean done;
    Cleanup(Object referent, Runnable action) {
        super(referent, ANY_QUEUE);
        this.action = action;
        later = first;
        if (first != null) first.earlier = this;
        first = this;
    }
    void perform() { action.run(); }
    boolean enqueue() { clean(); return true; }
    void clean() {
        if (done) return;
        done = true;
        if (earlier == null) first = later; else earlier.later = later;
        if (later != null) later.earlier = earlier;
        perform();
    }
}
final class Cleaner {
    interface Cleanable { void clean(); }
    static Cleaner create() { return new Cleaner(); }
    Cleanable register(Object item, Runnable action) { return new Cleanup(item, action); }
}

package sun.misc;

final class VM { static long maxDirectMemory() { return DirectByteBuffer.maximum(); } }
final class Unsafe {
    static final Unsafe theUnsafe = new Unsafe();
    // MaxDirectMemorySize does not apply here. Only the operating system refuses, and this stands for its limit.
    static final long NATIVE_MEMORY = 16L << 30;
    static long allocated, lastAddress = 0x7f0000000000L;
    long allocateMemory(long size) {
        if (allocated + size > NATIVE_MEMORY) throw new OutOfMemoryError();
        allocated += size;
        Vm.noteBlock(lastAddress += size + 16, size);
        return lastAddress;
    }
    void freeMemory(long address) { allocated -= Vm.noteBlock(address, 0); }
    long reallocateMemory(long address, long size) { freeMemory(address); return allocateMemory(size); }
    void setMemory(long address, long size, byte value) {}
    void invokeCleaner(ByteBuffer buffer) { ((DirectBuffer) buffer).cleaner().clean(); }
}

package java.lang.reflect;

final class Constructor<T> {
    Class<T> holder;
    Constructor(Class<T> holder) { this.holder = holder; }
    void setAccessible(boolean on) {}
    T newInstance() { return holder.newInstance(); }
}
final class Field {
    Class holder;
    String name;
    Field(Class holder, String name) { this.holder = holder; this.name = name; }
    String getName() { return name; }
    void setAccessible(boolean on) {}
    Object get(Object item) { return Vm.getField(holder, name, item); }
}

package java.lang.management;

final class ManagementFactory {
    static MemoryMXBean getMemoryMXBean() { return new MemoryMXBean(); }
    static ClassLoadingMXBean getClassLoadingMXBean() { return new ClassLoadingMXBean(); }
    static RuntimeMXBean getRuntimeMXBean() { return new RuntimeMXBean(); }
    static <T> List<T> getPlatformMXBeans(Class<T> kind) {
        if (kind != BufferPoolMXBean.class) Vm.lacking("ManagementFactory.getPlatformMXBeans(" + kind.getSimpleName() + ")");
        return (List) List.of(new BufferPoolMXBean());
    }
    static List<MemoryPoolMXBean> getMemoryPoolMXBeans() {
        List<MemoryPoolMXBean> pools = new ArrayList<>();
        while (Vm.beanName(true, pools.size()) != null) pools.add(new MemoryPoolMXBean(pools.size()));
        return pools;
    }
    static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
        List<GarbageCollectorMXBean> collectors = new ArrayList<>();
        while (Vm.beanName(false, collectors.size()) != null) collectors.add(new GarbageCollectorMXBean(collectors.size()));
        return collectors;
    }
}
enum MemoryType { HEAP, NON_HEAP; String toString() { return this == HEAP ? "Heap memory" : "Non-heap memory"; } }
final class MemoryUsage {
    long used, committed, max;
    MemoryUsage(long used, long committed, long max) { this.used = used; this.committed = committed; this.max = max; }
    long getInit() { return -1; }  // the JDK's value for "undefined"
    long getUsed() { return used; }
    long getCommitted() { return committed; }
    long getMax() { return max; }
    private static String shown(long bytes) { return bytes + "(" + (bytes >> 10) + "K)"; }
    String toString() { return "init = " + shown(getInit()) + " used = " + shown(used) + " committed = " + shown(committed) + " max = " + shown(max); }
}
final class MemoryMXBean {
    MemoryUsage getHeapMemoryUsage() { return new MemoryUsage(Vm.heapFigure(0), Vm.heapFigure(1), Vm.heapFigure(2)); }
    MemoryUsage getNonHeapMemoryUsage() { return new MemoryUsage(Vm.heapFigure(3), Vm.heapFigure(3), -1); }
    void gc() { System.gc(); }
}
final class MemoryPoolMXBean {
    int index;
    MemoryPoolMXBean(int index) { this.index = index; }
    private long figure(int which) { return (long) Vm.beanFigure(true, index, which); }
    String getName() { return Vm.beanName(true, index); }
    MemoryType getType() { return getName().equals("Metaspace") ? MemoryType.NON_HEAP : MemoryType.HEAP; }
    MemoryUsage getUsage() { return new MemoryUsage(figure(0), figure(1), figure(2)); }
}
final class GarbageCollectorMXBean {
    int index;
    GarbageCollectorMXBean(int index) { this.index = index; }
    String getName() { return Vm.beanName(false, index); }
    long getCollectionCount() { return (long) Vm.beanFigure(false, index, 0); }
    long getCollectionTime() { return (long) (1000 * Vm.beanFigure(false, index, 1)); }
}
final class BufferPoolMXBean {
    String getName() { return "direct"; }
    long getCount() { return DirectByteBuffer.count; }
    long getMemoryUsed() { return DirectByteBuffer.reserved; }
    long getTotalCapacity() { return DirectByteBuffer.reserved; }
}
final class ClassLoadingMXBean {
    static final int AT_START = 450;  // about what a plain launch loads
    int getLoadedClassCount() { return AT_START + ClassLoader.defined; }
    long getTotalLoadedClassCount() { return getLoadedClassCount(); }
    long getUnloadedClassCount() { return 0; }
}
final class RuntimeMXBean {
    String getName() { return getPid() + "@localhost"; }
    long getPid() { return 4242; }
    long getUptime() { return System.nanoTime() / 1000000; }
    List<String> getInputArguments() {
        List<String> options = new ArrayList<>();
        while (Vm.option(options.size()) != null) options.add(Vm.option(options.size()));
        return options;
    }
}
