public class Halt {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("never")));
        System.out.print("no line break, ");
        System.err.print("none here either");
        Runtime.getRuntime().halt(42);
    }
}
