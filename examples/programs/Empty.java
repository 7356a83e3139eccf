// Does nothing, and still uses some of eden.
// -Xms9M -Xmx9M
public class Empty {
    public static void main(String[] args) {
    }
}
