/** Fixed work: keeps a window of arrays alive while it allocates. With an argument, it serves that work on a port. */
public class Churn {
    static final byte[][] WINDOW = new byte[3000][];

    static void work() {
        for (int i = 0; i < 400_000; i++) WINDOW[i % WINDOW.length] = new byte[1000];
    }

    public static void main(String[] args) throws Exception {
        work();
        if (args.length == 0) return;
        try (java.net.ServerSocket server = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
            java.nio.file.Files.write(java.nio.file.Paths.get(args[0]), ("" + server.getLocalPort()).getBytes());
            while (true) {
                try (java.net.Socket client = server.accept()) {
                    work();
                }
            }
        }
    }
}
