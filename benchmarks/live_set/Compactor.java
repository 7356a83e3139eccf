/** An agent that compacts the heap a few times a second, so that the GC log shows the true live set. */
public class Compactor {
    public static void premain(String arguments) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    Thread.sleep(250);
                    System.gc();
                }
            } catch (InterruptedException stopped) {
                // The JVM is exiting.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
