import static support.Show.*;

import java.util.concurrent.CountDownLatch;

/** System.exit from another thread: hooks run side by side, finally blocks do not, and the status is cut to a byte. */
public class ExitWithHooks {
    public static void main(String[] args) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        CountDownLatch firstDone = new CountDownLatch(1);
        runtime.addShutdownHook(new Thread(() -> attempt("second hook", firstDone::await)));
        runtime.addShutdownHook(new Thread(() -> {
            attempt("too late for another", () -> runtime.addShutdownHook(new Thread()));
            firstDone.countDown();
        }));
        Thread removed = new Thread(() -> System.out.println("never"));
        runtime.addShutdownHook(removed);
        show("removed", runtime.removeShutdownHook(removed));
        new Thread(() -> System.exit(259)).start();
        try {
            Thread.sleep(60_000);
        } finally {
            System.out.println("never");
        }
    }
}
