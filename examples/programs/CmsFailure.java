// What is a concurrent mode failure? Old has no room while CMS's cycle is under way, so Serial Old takes over.
// -XX:+UseConcMarkSweepGC -Xms20M -Xmx20M -Xmn10M -XX:PretenureSizeThreshold=3M
public class CmsFailure {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) throws InterruptedException {
        byte[] first = new byte[6 * MB];
        byte[] young = new byte[5 * MB / 2];
        first = null;
        Thread.sleep(3000);
        byte[] second = new byte[6 * MB];
    }
}
