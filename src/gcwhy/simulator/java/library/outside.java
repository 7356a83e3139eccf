package java.io;

interface Serializable {}
interface Closeable extends AutoCloseable {}
class InputStream implements Closeable {
    // Standard input is empty, and whoever waits for a key gets on after a second.
    int read() { Thread.sleep(1000); return -1; }
    int read(byte[] bytes) { return read(); }
    void close() {}
}
class InputStreamReader { InputStreamReader(InputStream in) {} }
class BufferedReader implements Closeable {
    Object buffers = new byte[24 * 1024];
    BufferedReader(InputStreamReader in) {}
    String readLine() { System.in.read(); return null; }
    void close() {}
}
class ByteArrayOutputStream implements Closeable {
    byte[] buf;
    int count;
    ByteArrayOutputStream() { this(32); }
    ByteArrayOutputStream(int capacity) { buf = new byte[capacity]; }
    private void ensure(int more) { if (count + more > buf.length) buf = Arrays.copyOf(buf, Math.max(2 * buf.length, count + more)); }
    void write(int value) { ensure(1); buf[count++] = (byte) value; }
    void write(byte[] bytes) { write(bytes, 0, bytes.length); }
    void write(byte[] bytes, int from, int length) { ensure(length); System.arraycopy(bytes, from, buf, count, length); count += length; }
    byte[] toByteArray() { return Arrays.copyOf(buf, count); }
    int size() { return count; }
    void reset() { count = 0; }
    void flush() {}
    void close() {}
}
final class PrintStream {
    boolean error;
    private PrintStream(boolean error) { this.error = error; }
    void print($p value) { print(String.valueOf(value)); }
    void print(char[] characters) { print(String.valueOf(characters)); }
    void print(Object item) { print(String.valueOf(item)); }
    void print(String text) { Vm.print(text == null ? "null" : text, false, error); }
    void println($p value) { println(String.valueOf(value)); }
    void println(char[] characters) { println(String.valueOf(characters)); }
    void println(Object item) { println(String.valueOf(item)); }
    void println(String text) { Vm.print(text == null ? "null" : text, true, error); }
    void println() { println(""); }
    PrintStream printf(String template, Object... arguments) { print(String.format(template, arguments)); return this; }
    PrintStream format(String template, Object... arguments) { return printf(template, arguments); }
    void flush() {}
}

package java.util;

final class Scanner implements Closeable {
    Object buffers = new byte[10 * 1024];
    Scanner(InputStream in) {}
    String nextLine() { System.in.read(); return ""; }
    String next() { return nextLine(); }
    int nextInt() { nextLine(); return 0; }
    boolean hasNext() { nextLine(); return false; }
    boolean hasNextLine() { return hasNext(); }
    void close() {}
}
class Date {
    long millis;
    Object calendar;
    Date() { this(System.currentTimeMillis()); }
    Date(long millis) { this.millis = millis; }
    long getTime() { return millis; }
    String toString() { return new SimpleDateFormat("EEE MMM dd HH:mm:ss 'UTC' yyyy").format(this); }
}

package java.text;

class DateFormat {
    String pattern;
    String format(Date date) { return format(date.millis); }
    String format(long millis) { return String.create(Vm.date(pattern, millis)); }
}
class SimpleDateFormat extends DateFormat {
    Object calendarAndSymbols = new byte[2000];
    SimpleDateFormat(String pattern) { this.pattern = pattern; }
}

class DecimalFormat {
    // Patterns of digits, such as #,##0.00.
    int least, most;
    boolean grouped, leadingZero;
    DecimalFormat(String pattern) {
        if (!pattern.matches("[#0,]*(\\.0*#*)?")) Vm.lacking("new DecimalFormat(\"" + pattern + "\")");
        int point = pattern.indexOf('.');
        grouped = pattern.contains(",");
        most = point < 0 ? 0 : pattern.length() - point - 1;
        least = point < 0 ? 0 : Math.max(pattern.lastIndexOf('0') - point, 0);
        leadingZero = point < 0 || least == 0 || pattern.substring(0, point).contains("0");
    }
    String format(double value) {
        String text = Vm.fixed(value, most, grouped);
        for (int digits = most; digits > least && text.endsWith("0"); digits--) text = text.substring(0, text.length() - 1);
        if (text.endsWith(".")) text = text.substring(0, text.length() - 1);
        return leadingZero ? text : text.replaceFirst("^(-?)0", "$1");
    }
}

package java.time;

final class Duration {
    long nanos;
    Duration(long nanos) { this.nanos = nanos; }
    static Duration ofNanos(long nanos) { return new Duration(nanos); }
    static Duration ofMillis(long millis) { return new Duration(millis * 1000000); }
    static Duration ofSeconds(long seconds) { return ofMillis(1000 * seconds); }
    static Duration ofMinutes(long minutes) { return ofSeconds(60 * minutes); }
    static Duration between(Instant from, Instant to) { return ofMillis(to.millis - from.millis); }
    long toNanos() { return nanos; }
    long toMillis() { return nanos / 1000000; }
    long getSeconds() { return toMillis() / 1000; }
    String toString() { return "PT" + nanos / 1e9 + "S"; }
}
class Instant {
    long millis = System.currentTimeMillis();
    static Instant now() { return new Instant(); }
    long toEpochMilli() { return millis; }
    String toString() { return String.create(Vm.date("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", millis)); }
}
final class LocalDateTime extends Instant {
    static LocalDateTime now() { return new LocalDateTime(); }
    String toString() { return super.toString().replace("Z", ""); }
}

final class LocalTime extends Instant {
    static LocalTime now() { return new LocalTime(); }
    String toString() { return String.create(Vm.date("HH:mm:ss.SSS", millis)); }
}

package java.nio.charset;

final class Charset {}
final class StandardCharsets { static final Charset UTF_8 = new Charset(); }

package org.slf4j;

final class LoggerFactory { static Logger getLogger(Object name) { return new Logger(); } }
final class Logger {
    static Logger getLogger(Object name) { return new Logger(); }
    private void log(String level, Object message, Object[] arguments) {
        String text = String.valueOf(message);
        for (Object argument : arguments) {
            int at = text.indexOf("{}");
            text = at < 0 ? text + " " + argument : text.substring(0, at) + argument + text.substring(at + 2);
        }
        System.err.println("[" + Thread.currentThread().getName() + "] " + level + " " + text);
    }
    boolean isTraceEnabled() { return false; }
    boolean isDebugEnabled() { return false; }
    boolean isInfoEnabled() { return true; }
    boolean isWarnEnabled() { return true; }
    boolean isErrorEnabled() { return true; }
    void trace(Object message, Object... arguments) {}
    void debug(Object message, Object... arguments) {}
    void info(Object message, Object... arguments) { log("INFO", message, arguments); }
    void warn(Object message, Object... arguments) { log("WARN", message, arguments); }
    void error(Object message, Object... arguments) { log("ERROR", message, arguments); }
}

package com.google.common.collect;

final class Lists {
    static <T> ArrayList<T> newArrayList() { return new ArrayList<>(); }
    static <T> ArrayList<T> newArrayListWithCapacity(int capacity) { return new ArrayList<>(capacity); }
    static <T> LinkedList<T> newLinkedList() { return new LinkedList<>(); }
}
final class Maps {
    static <K, V> HashMap<K, V> newHashMap() { return new HashMap<>(); }
    static <K, V> ConcurrentMap<K, V> newConcurrentMap() { return new ConcurrentHashMap<>(); }
}
final class Sets { static <T> HashSet<T> newHashSet() { return new HashSet<>(); } }

package org.junit;

class Assert {
    // JUnit 4 has the message first, and JUnit 5 last.
    static void fail() { throw new AssertionError(); }
    static void fail(String message) { throw new AssertionError(message); }
    static void assertTrue(boolean truth) { if (!truth) fail(); }
    static void assertTrue(String message, boolean truth) { if (!truth) fail(message); }
    static void assertTrue(boolean truth, String message) { assertTrue(message, truth); }
    static void assertFalse(boolean truth) { assertTrue(!truth); }
    static void assertFalse(String message, boolean truth) { assertTrue(message, !truth); }
    static void assertFalse(boolean truth, String message) { assertTrue(message, !truth); }
    static void assertNull(Object item) { assertTrue(item == null); }
    static void assertNotNull(Object item) { assertTrue(item != null); }
    static void assertSame(Object expected, Object actual) { assertTrue(expected == actual); }
    static void assertNotSame(Object expected, Object actual) { assertTrue(expected != actual); }
    static void assertEquals(long expected, long actual) { assertEquals(Long.valueOf(expected), Long.valueOf(actual)); }
    static void assertEquals(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) fail("expected:<" + expected + "> but was:<" + actual + ">");
    }
    static void assertNotEquals(Object other, Object actual) { assertTrue(!Objects.equals(other, actual)); }
}
class Assertions extends Assert {}
