// Why is eden in use before the program has allocated anything?
// Flags: -Xms9M -Xmx9M
public class EmptyMain {
    public static void main(String[] args) {
    }
}
