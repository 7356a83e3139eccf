package planted;

import static planted.Faults.RANDOM;

import clojure.lang.RT;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import javax.servlet.http.HttpServletRequest;
import org.apache.lucene.store.*;
import org.apache.lucene.util.FixedBitSet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.session.SessionHandler;
import org.eclipse.jetty.util.ajax.JSON;

/** Faults whose objects are made elsewhere: in a lambda, an inner class, a library, or one array that grows. */
public class HiddenFaults {
    static final List<Object> KEPT = new LinkedList<>();
    static final Set<Long> SEEN = new HashSet<>();
    static final StringBuilder AUDIT = new StringBuilder();
    static final ScheduledThreadPoolExecutor TIMEOUTS = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });
    static volatile Object sink;
    static long next;

    static class Files { static final Directory DIRECTORY = new ByteBuffersDirectory(); }

    /** Sessions that never expire, in a server that listens nowhere. */
    static class Web {
        static final SessionHandler SESSIONS = new SessionHandler();
        static final HttpServletRequest REQUEST = (HttpServletRequest) Proxy.newProxyInstance(
            Web.class.getClassLoader(), new Class<?>[] {HttpServletRequest.class},
            (proxy, method, arguments) -> method.getName().equals("hashCode") ? (Object) 1
                : method.getReturnType() == boolean.class ? (Object) false : null);
        static {
            SESSIONS.setServer(new Server());
            try { SESSIONS.start(); } catch (Exception error) { throw new IllegalStateException(error); }
        }
    }

    static void leakLambda() { KEPT.add(IntStream.range(0, 8).mapToObj(i -> new long[20 + i]).collect(Collectors.toList())); }
    static void leakInnerClass() {
        new Runnable() { public void run() { KEPT.add(new char[100 + RANDOM.nextInt(900)]); } }.run();
    }
    static void leakBoxes() { SEEN.add(next++); }
    static void leakTimeouts() {
        byte[] request = new byte[300 + RANDOM.nextInt(900)];
        TIMEOUTS.schedule(() -> sink = request, 1, TimeUnit.DAYS).cancel(false);
    }
    static void leakBuilder() { AUDIT.append("request ").append(Long.toString(next++)).append(" was served in full\n"); }
    static void leakLuceneFiles() throws IOException {
        try (IndexOutput out = Files.DIRECTORY.createOutput("file" + next++, IOContext.DEFAULT)) {
            for (int i = RANDOM.nextInt(500); i >= 0; i--) out.writeLong(i);
        }
    }
    static void leakJettySessions() { Web.SESSIONS.newHttpSession(Web.REQUEST); }
    static void leakClojureVars() { RT.var("rules" + next % 500, "rule" + next++, RT.vector(next, next + 1)); }

    static void churnStream() { sink = IntStream.range(0, 300).boxed().map(i -> "n" + i).collect(Collectors.toList()); }
    static void churnExceptions() { sink = new IllegalStateException("miss " + next++).getStackTrace(); }
    static void churnJson() { sink = JSON.toString(Collections.singletonMap("ids", new long[100 + RANDOM.nextInt(200)])); }

    static void humongousBitSet() { sink = new FixedBitSet(10_000_000 + RANDOM.nextInt(10_000_000)); }
    static void humongousList() { sink = Optional.of(400_000).map(size -> new ArrayList<>(size)).get(); }

    static void explicitLambda() { Optional.of(next).ifPresent(value -> System.gc()); }
    static void explicitLoop() throws InterruptedException { Thread.sleep(25); System.gc(); Thread.sleep(25); }
}
