package java.lang;

class Object {
    native int hashCode();
    native Class getClass();
    boolean equals(Object other) { return this == other; }
    String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    void finalize() {}
    void wait() { wait(0); }
    void wait(long millis) {
        int holds = monitorHolds();
        Vm.release(this, holds);
        try { Thread.awaitUntil(this, Thread.deadline(millis)); } finally { Vm.acquire(this, holds); }
    }
    void notify() { monitorHolds(); Vm.signal(this, false); }
    void notifyAll() { monitorHolds(); Vm.signal(this, true); }
    private int monitorHolds() { if (Vm.holds(this) == 0) throw new IllegalMonitorStateException(); return Vm.holds(this); }
    Object clone() {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return Vm.copy(this);
    }
}
final class Vm {
    static native String text($p value);
    static native String radix(long value, int radix, int bits);
    static native int floatBits(float value);
    static native long doubleBits(double value);
    static native long parseInteger(String text, long low, long high);
    static native double parseReal(String text);
    static native void print(String text, boolean newline, boolean error);
    static native String stackTrace(Throwable throwable);
    static native void fillInStackTrace(Throwable throwable);
    static native <T> T copy(T original);
    static native <T> T arrayLike(T array, int length);
    static native void fill(Object array, int from, int to, $p value);
    static native void sort(Object array);
    static native void clear(Object array);
    static native byte[] offHeapBytes(int length);
    static native long noteBlock(long address, long size);
    static native double seconds();
    static native String date(String pattern, long millis);
    static native boolean start(Thread thread, String name, boolean daemon);
    static native Thread current();
    static native String adopt(Thread thread);
    static native int threadCount();
    static native void await(Object key, double seconds);
    static native void signal(Object key, boolean everyone);
    static native void wake(Thread thread);
    static native int holds(Object item);
    static native void release(Object item, int holds);
    static native void acquire(Object item, int holds);
    static native long heapFigure(int which);
    static native String beanName(boolean pool, int index);
    static native double beanFigure(boolean pool, int index, int which);
    static native long flag(String name);
    static native String option(int index);
    static native String property(String name);
    static native String field(Class holder, int index);
    static native Object getField(Class holder, String name, Object item);
    static native void exit();
    static native void addMetadata(int bytes);
    static native String frame(Throwable throwable, int index);
    static native String decimal(String a, String operator, String b);
    static native String exactly(double value);
    static native String fixed(double value, int places, boolean grouped);
    static native void lacking(String name);
    static native void refer(Object reference, Object referent, String strength);
    static native Object referent(Object reference);
    static native void runPending();
    static native boolean compactStrings();
    static native boolean releaseHas(String behaviour);
}
final class Class<T> {
    native String getName();
    native String getSimpleName();
    native boolean isInstance(Object item);
    native T newInstance();
    Constructor<T> getConstructor() { return new Constructor<>(this); }
    Constructor<T> getDeclaredConstructor() { return getConstructor(); }
    static native Class forName(String name);
    ClassLoader getClassLoader() { return ClassLoader.SYSTEM; }
    T cast(Object item) { return (T) item; }
    Field getDeclaredField(String name) {
        for (Field field : getDeclaredFields()) if (field.name.equals(name)) return field;
        throw new NoSuchFieldException(name);
    }
    Field[] getDeclaredFields() {
        ArrayList<Field> fields = new ArrayList<>();
        while (Vm.field(this, fields.size()) != null) fields.add(new Field(this, Vm.field(this, fields.size())));
        return fields.toArray(new Field[0]);
    }
    String toString() { return "class " + getName(); }
}
final class Void {}
interface Cloneable {}
interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Comparable<T> { int compareTo(T other); }
interface CharSequence { int length(); char charAt(int index); }
interface Iterable<T> {
    Iterator<T> iterator();
    default void forEach(Consumer<T> action) { for (T item : this) action.accept(item); }
}
abstract class Enum<E> implements Comparable<E> {
    String name;
    int ordinal;
    String name() { return name; }
    int ordinal() { return ordinal; }
    String toString() { return name; }
    int compareTo(E other) { return ordinal - ((Enum) other).ordinal; }
}
final class System {
    static final PrintStream out = new PrintStream(false), err = new PrintStream(true);
    static final InputStream in = new InputStream();
    static native void gc();
    static void exit(int status) { Shutdown.runHooks(); Vm.exit(); }
    static native long nanoTime();
    static native void arraycopy(Object source, int from, Object target, int to, int length);
    static native int identityHashCode(Object item);
    static long currentTimeMillis() { return 1700000000000L + nanoTime() / 1000000; }
    static native void runFinalization();
    static String getProperty(String name) { return properties == null ? Vm.property(name) : properties.getProperty(name, Vm.property(name)); }
    static String getProperty(String name, String otherwise) { return getProperty(name) != null ? getProperty(name) : otherwise; }
    static Properties properties;
    static Properties getProperties() { return properties == null ? properties = new Properties() : properties; }
    static String setProperty(String name, String value) { return (String) getProperties().put(name, value); }
    static String lineSeparator() { return "\n"; }
}
final class Runtime {
    static final Runtime current = new Runtime();
    static Runtime getRuntime() { return current; }
    long totalMemory() { return Vm.heapFigure(1); }
    long freeMemory() { return totalMemory() - Vm.heapFigure(0); }
    long maxMemory() { return Vm.heapFigure(2); }
    void addShutdownHook(Thread hook) { Shutdown.add(hook); }
    void exit(int status) { System.exit(status); }
    void halt(int status) { Vm.exit(); }
    int availableProcessors() { return 2; }
    void gc() { System.gc(); }
    void runFinalization() { System.runFinalization(); }
}
final class Math {
    static final double PI = 3.141592653589793, E = 2.718281828459045;
    static final Random random = new Random();
    static $n min($n a, $n b) { return a < b ? a : b; }
    static $n max($n a, $n b) { return a > b ? a : b; }
    static $n abs($n a) { return a < 0 ? -a : a; }
    static int floorMod(int a, int b) { return (a % b + b) % b; }
    static long round(double a) { return (long) floor(a + 0.5); }
    static int round(float a) { return (int) floor(a + 0.5); }
    static double random() { return random.nextDouble(); }
    static double ceil(double a) { return -floor(-a); }
    static native double floor(double a);
    static native double sqrt(double a);
    static native double log(double a);
    static native double log10(double a);
    static native double exp(double a);
    static native double sin(double a);
    static native double cos(double a);
    static native double tan(double a);
    static native double atan(double a);
    static native double pow(double a, double b);
}
abstract class Number {
    abstract $n $nValue();
}
final class NUMBER extends Number implements Comparable<NUMBER> {
    final $t value;
    static final $t MIN_VALUE = $low, MAX_VALUE = $high;
    static final double NaN = 0.0 / 0, POSITIVE_INFINITY = 1.0 / 0, NEGATIVE_INFINITY = -1.0 / 0;
    static final int BYTES = $width, SIZE = 8 * BYTES;
    static final NUMBER[] cache = new NUMBER[$cached];
    static { for (int i = 0; i < cache.length; i++) cache[i] = new NUMBER(($t) (i - 128)); }
    NUMBER($t value) { this.value = value; }
    NUMBER(String text) { this(parse$T(text)); }
    static NUMBER valueOf($t value) {
        return $cached == 0 || value < -128 || value > 127 ? new NUMBER(value) : cache[(int) value + 128];
    }
    static NUMBER valueOf(String text) { return valueOf(parse$T(text)); }
    static $t parse$T(String text) {
        if ($cached == 0) return ($t) Vm.parseReal(text);
        return ($t) Vm.parseInteger(text, (long) MIN_VALUE, (long) MAX_VALUE);
    }
    static int compare($t a, $t b) { return a < b ? -1 : a > b ? 1 : 0; }
    static $t max($t a, $t b) { return a > b ? a : b; }
    static $t min($t a, $t b) { return a < b ? a : b; }
    static $t sum($t a, $t b) { return ($t) (a + b); }
    static int hashCode($t value) { return $hash; }
    static String toString($t value) { return String.valueOf(value); }
    static String toHexString($t value) { return String.create(Vm.radix((long) value, 16, MAX_VALUE > 0x7fffffff ? 64 : 32)); }
    static String toBinaryString($t value) { return String.create(Vm.radix((long) value, 2, MAX_VALUE > 0x7fffffff ? 64 : 32)); }
    $$n $$nValue() { return ($$n) value; }
    byte byteValue() { return (byte) value; }
    short shortValue() { return (short) value; }
    int compareTo(NUMBER other) { return compare(value, other.value); }
    int hashCode() { return $hash; }
    boolean equals(Object other) { return other instanceof NUMBER same && same.value == value; }
    String toString() { return String.valueOf(value); }
}
final class Boolean implements Comparable<Boolean> {
    final boolean value;
    static final Boolean TRUE = new Boolean(true), FALSE = new Boolean(false);
    Boolean(boolean value) { this.value = value; }
    static Boolean valueOf(boolean value) { return value ? TRUE : FALSE; }
    static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
    boolean booleanValue() { return value; }
    int compareTo(Boolean other) { return value == other.value ? 0 : value ? 1 : -1; }
    int hashCode() { return value ? 1231 : 1237; }
    boolean equals(Object other) { return other instanceof Boolean same && same.value == value; }
    String toString() { return value ? "true" : "false"; }
}
final class Character implements Comparable<Character> {
    final char value;
    static final char MAX_VALUE = 65535;
    static final Character[] cache = new Character[128];
    static { for (char c = 0; c < 128; c++) cache[c] = new Character(c); }
    Character(char value) { this.value = value; }
    static Character valueOf(char c) { return c > 127 ? new Character(c) : cache[c]; }
    static native boolean isDigit(char c);
    static native boolean isLetter(char c);
    static native boolean isWhitespace(char c);
    static char toUpperCase(char c) { return Vm.text(c).toUpperCase().charAt(0); }
    static char toLowerCase(char c) { return Vm.text(c).toLowerCase().charAt(0); }
    char charValue() { return value; }
    int compareTo(Character other) { return value - other.value; }
    int hashCode() { return value; }
    boolean equals(Object other) { return other instanceof Character same && same.value == value; }
    String toString() { return String.valueOf(value); }
}
final class String implements CharSequence, Comparable<String> {
    // `new String(...)` calls these.
    static native String create(String original);
    static native String create(char[] characters);
    static native String create(byte[] bytes);
    static String create(byte[] bytes, Object utf8) { return create(bytes); }
    static String create(byte[] all, int from, int count) { return create(Arrays.copyOfRange(all, from, from + count)); }
    static String create(char[] all, int from, int count) { return create(Arrays.copyOfRange(all, from, from + count)); }
    static String create() { return create(""); }
    static String create(CharSequence builder) { return builder.toString(); }
    static String valueOf($p value) { return create(Vm.text(value)); }
    static String valueOf(char[] characters) { return create(characters); }
    static String valueOf(Object item) { return item == null ? "null" : item.toString(); }
    static native String format(String template, Object... arguments);
    static String join(CharSequence separator, CharSequence... items) { return join(separator, Arrays.asList(items)); }
    static String join(CharSequence separator, Iterable<CharSequence> items) {
        StringBuilder text = new StringBuilder();
        int count = 0;
        for (Object item : items) text.append(count++ == 0 ? "" : separator).append(item);
        return text.toString();
    }
    native int length();
    native char charAt(int index);
    native int hashCode();
    native int compareTo(String other);
    native int indexOf(String part);
    native int indexOf(String part, int from);
    native int lastIndexOf(String part);
    native boolean startsWith(String part);
    native boolean endsWith(String part);
    native String substring(int from, int to);
    native String concat(String other);
    native String repeat(int count);
    native String replace(String target, String replacement);
    native String toUpperCase();
    native String toLowerCase();
    native String trim();
    native char[] toCharArray();
    native byte[] getBytes();
    byte[] getBytes(Object utf8) { return getBytes(); }
    String intern() { return (String) intern(this); }
    static native Object intern(Object string);
    boolean equals(Object other) { return other instanceof String same && compareTo(same) == 0; }
    boolean equalsIgnoreCase(String other) { return other != null && toLowerCase().equals(other.toLowerCase()); }
    boolean isEmpty() { return length() == 0; }
    boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
    int indexOf(char c) { return indexOf(Vm.text(c)); }
    String substring(int from) { return substring(from, length()); }
    String replace(char target, char replacement) { return replace(Vm.text(target), Vm.text(replacement)); }
    String formatted(Object... arguments) { return format(this, arguments); }
    String toString() { return this; }
    boolean isBlank() { return trim().isEmpty(); }
    String strip() { return trim(); }
    int lastIndexOf(char c) { return lastIndexOf(Vm.text(c)); }
    IntStream chars() { return IntStream.range(0, length()).map(index -> charAt(index)); }
    native boolean matches(String regex);
    private native String replaceMatches(String regex, String replacement, int most);
    private native long find(String regex, int from);
    String replaceAll(String regex, String replacement) { return replaceMatches(regex, replacement, 0); }
    String replaceFirst(String regex, String replacement) { return replaceMatches(regex, replacement, 1); }
    String[] split(String regex) { return split(regex, 0); }
    String[] split(String regex, int limit) {
        ArrayList<String> parts = new ArrayList<>();
        int rest = 0;
        for (int from = 0; from <= length() && (limit <= 0 || parts.size() < limit - 1);) {
            long match = find(regex, from);
            if (match < 0) break;
            int start = (int) (match >> 32), end = (int) match;
            if (end > 0) { parts.add(substring(rest, start)); rest = end; }
            from = end > start ? end : end + 1;
        }
        if (rest == 0) return new String[] {this};
        parts.add(substring(rest));
        while (limit == 0 && !parts.isEmpty() && parts.getLast().isEmpty()) parts.removeLast();
        return parts.toArray(new String[parts.size()]);
    }
}
final class StringBuilder implements CharSequence {
    // The characters are kept beside the heap; `value` takes their room on it.
    byte[] value;
    int count;
    boolean wide = !Vm.compactStrings();
    StringBuilder() { this(16); }
    StringBuilder(int capacity) { value = new byte[wide ? 2 * capacity : capacity]; splice(0, 0, null); }
    StringBuilder(String text) { this(text.length() + 16); append(text); }
    private native void splice(int from, int to, Object text);
    private static native boolean isWide(String text);
    StringBuilder replace(int from, int to, String text) {
        if (text == null) text = "null";
        if (from < 0 || from > count || from > to) throw new StringIndexOutOfBoundsException("start " + from + ", length " + count);
        if (to > count) to = count;
        int needed = count + text.length() - (to - from), capacity = capacity();
        if (needed > capacity || !wide && isWide(text)) {
            wide |= isWide(text);
            long size = (needed > capacity ? Math.max(2L * capacity + 2, needed) : capacity) * (wide ? 2 : 1);
            value = new byte[(int) Math.min(size, Integer.MAX_VALUE)];
        }
        splice(from, to, text);
        count = needed;
        return this;
    }
    StringBuilder append(String text) { return replace(count, count, text); }
    StringBuilder append($p value) { return replace(count, count, Vm.text(value)); }
    StringBuilder append(char[] characters) { return append(String.create(characters)); }
    StringBuilder append(Object item) { return append(String.valueOf(item)); }
    StringBuilder insert(int at, Object item) { return replace(at, at, String.valueOf(item)); }
    StringBuilder delete(int from, int to) { return replace(from, to, ""); }
    StringBuilder deleteCharAt(int at) { return replace(at, at + 1, ""); }
    void setCharAt(int at, char c) { replace(at, at + 1, Vm.text(c)); }
    void setLength(int length) { if (length < count) delete(length, count); else append("\0".repeat(length - count)); }
    void ensureCapacity(int needed) {
        if (needed > capacity()) value = new byte[Math.max(2 * capacity() + 2, needed) * (wide ? 2 : 1)];
    }
    StringBuilder repeat(CharSequence text, int times) { return append(text.toString().repeat(times)); }
    int length() { return count; }
    boolean isEmpty() { return count == 0; }
    String substring(int from) { return substring(from, count); }
    int capacity() { return wide ? value.length / 2 : value.length; }
    int indexOf(String part) { return toString().indexOf(part); }
    String substring(int from, int to) { return toString().substring(from, to); }
    native StringBuilder reverse();
    native char charAt(int index);
    native String toString();
}
final class Assertion {
    static void fail() { throw new AssertionError(); }
    static void fail(Object detail) { throw new AssertionError(String.valueOf(detail)); }
}
final class IO {
    static void print(Object item) { System.out.print(item); }
    static void println(Object item) { System.out.println(item); }
    static void println() { System.out.println(); }
}
class Throwable {
    String message;
    Throwable cause;
    Object backtrace = new byte[660];
    Throwable(String message, Throwable cause) { this.message = message; this.cause = cause; Vm.fillInStackTrace(this); }
    Throwable() { this(null, null); }
    Throwable(String message) { this(message, null); }
    Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
    String getMessage() { return message; }
    String getLocalizedMessage() { return getMessage(); }
    Throwable getCause() { return cause; }
    Throwable initCause(Throwable fresh) { cause = fresh; return this; }
    String toString() { return getMessage() == null ? getClass().getName() : getClass().getName().concat(": ").concat(getMessage()); }
    StackTraceElement[] getStackTrace() {
        ArrayList<StackTraceElement> frames = new ArrayList<>();
        while (Vm.frame(this, frames.size()) != null) frames.add(new StackTraceElement(Vm.frame(this, frames.size())));
        return frames.toArray(new StackTraceElement[0]);
    }
    void printStackTrace() { printStackTrace(System.err); }
    void printStackTrace(PrintStream stream) { stream.print(Vm.stackTrace(this)); }
}
class EXCEPTION extends $parent {
    EXCEPTION() { super(null, null); }
    EXCEPTION(String message) { super(message, null); }
    EXCEPTION(String message, Throwable cause) { super(message, cause); }
    EXCEPTION(Throwable cause) { super(cause); }
}

package java.lang.ref;

abstract class Reference<T> {
    ReferenceQueue<T> queue;
    Reference<T> next;
    Object referent, discovered;  // they only take room: the collector keeps the referent itself
    Reference(T referent, ReferenceQueue<T> queue, String strength) { this.queue = queue; Vm.refer(this, referent, strength); }
    T get() { return (T) Vm.referent(this); }
    void clear() { Vm.refer(this, null, "weak"); }
    boolean refersTo(T item) { return Vm.referent(this) == item; }
    boolean isEnqueued() { Vm.runPending(); return next != null; }
    boolean enqueue() {
        if (queue == null) return false;
        next = queue.head == null ? this : queue.head;
        queue.head = this;
        Vm.signal(queue, true);
        queue = null;
        return true;
    }
    static void reachabilityFence(Object item) {}
}
class SoftReference<T> extends Reference<T> {
    long timestamp;
    SoftReference(T referent) { super(referent, null, "soft"); }
    SoftReference(T referent, ReferenceQueue<T> queue) { super(referent, queue, "soft"); }
}
class WeakReference<T> extends Reference<T> {
    WeakReference(T referent) { super(referent, null, "weak"); }
    WeakReference(T referent, ReferenceQueue<T> queue) { super(referent, queue, "weak"); }
}
class PhantomReference<T> extends Reference<T> {
    PhantomReference(T referent, ReferenceQueue<T> queue) { super(referent, queue, "phantom"); }
    T get() { return null; }
}
class ReferenceQueue<T> {
    Reference<T> head;
    Object lock = new Object();
    long length;
    Reference<T> poll() {
        Vm.runPending();
        Reference<T> first = head;
        if (first != null) { head = first.next == first ? null : first.next; first.next = null; }
        return first;
    }
    Reference<T> remove() { return remove(0); }
    Reference<T> remove(long millis) {
        Reference<T> first = poll();
        for (double end = Thread.deadline(millis); first == null && Thread.awaitUntil(this, end);) first = poll();
        return first;
    }
}
