// A stand-in for a service: most objects die young, sessions live for a while, and one caller asks for a collection.
// -Xms128M -Xmx128M
public class Sessions {
    static Object[][] sessions = new Object[400_000][];
    static byte[] request;

    public static void main(String[] args) {
        for (int i = 0; i < 2_000_000; i++) {
            request = new byte[400];
            sessions[i % sessions.length] = new Object[] {new byte[40]};
            if (i == 1_500_000) {
                System.gc();
            }
        }
    }
}
