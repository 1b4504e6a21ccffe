/** Other threads' exceptions go to their handlers, and leave the status at 0. */
public class UncaughtInThreads {
    static void run(String name, Thread.UncaughtExceptionHandler handler) throws InterruptedException {
        Thread thread = new Thread(() -> { throw new UnsupportedOperationException(name); }, name);
        thread.setUncaughtExceptionHandler(handler);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        run("unhandled", null);
        run("own handler", (thread, e) -> System.out.println(thread.getName() + " got " + e + " " + thread.isAlive()));
        run("failing handler", (thread, e) -> { throw new IllegalStateException(); });
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("default got " + e));
        run("default handler", null);
        Thread daemon = new Thread(() -> { while (true) Thread.onSpinWait(); });
        daemon.setDaemon(true);
        daemon.start();
    }
}
