/** The status is 1, but only after the other threads and the hooks have finished. */
public class UncaughtInMain {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            System.out.println("outlived main");
        }).start();
        throw new IllegalStateException("nobody catches this", new java.io.IOException("the cause"));
    }
}
