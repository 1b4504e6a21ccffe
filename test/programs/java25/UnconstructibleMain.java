public class UnconstructibleMain {
    UnconstructibleMain() {
        throw new UnsupportedOperationException("no instance");
    }

    void main() {
        IO.println("unreachable");
    }
}
