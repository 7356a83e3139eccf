// When does CMS collect old? Once it is fuller than the initiating occupancy, and mostly while the program runs.
// -XX:+UseConcMarkSweepGC -Xms20M -Xmx20M -Xmn10M -XX:CMSInitiatingOccupancyFraction=50
public class CmsCycle {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) throws InterruptedException {
        byte[] dropped = new byte[4 * MB + MB / 4];
        byte[] kept = new byte[2 * MB];
        byte[] next = new byte[MB + MB / 2];
        dropped = null;
        Thread.sleep(3000);
    }
}
