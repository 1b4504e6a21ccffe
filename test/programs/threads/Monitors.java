import static support.Show.*;

import java.util.*;

/** Mutual exclusion, reentrancy, and wait and notify. */
public class Monitors {
    static class Mailbox {
        private final Deque<Integer> items = new ArrayDeque<>();

        synchronized void put(int item) throws InterruptedException {
            while (items.size() == 2) wait();
            items.add(item);
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (items.isEmpty()) wait();
            notifyAll();
            return items.remove();
        }
    }

    static long total;
    static boolean released;

    static synchronized void add(int amount) { total += amount; }
    static synchronized void failWhileLocked() { throw new IllegalStateException(); }

    static Thread start(Action action) {
        Thread thread = new Thread(() -> {
            try {
                action.run();
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
        return thread;
    }

    static void nest(Object lock, int depth) throws InterruptedException {
        synchronized (lock) {
            if (depth > 0) nest(lock, depth - 1);
            else while (!released) lock.wait();
        }
    }

    public static void main(String[] args) throws Exception {
        Mailbox mailbox = new Mailbox();
        List<Thread> threads = new ArrayList<>();
        for (int n = 0; n < 3; n++) {
            threads.add(start(() -> { for (int i = 1; i <= 200; i++) mailbox.put(i); }));
            threads.add(start(() -> { for (int i = 1; i <= 200; i++) add(mailbox.take()); }));
            threads.add(start(() -> { for (int i = 0; i < 10_000; i++) add(1); }));
        }
        for (Thread thread : threads) thread.join();
        show("total", total);

        Object lock = new Object();
        Thread deep = start(() -> nest(lock, 300));
        while (deep.getState() != Thread.State.WAITING) Thread.yield();
        synchronized (lock) {
            int hash = lock.hashCode();
            System.gc();
            released = true;
            lock.notify();
            show("notified, but still shut out", deep.getState() + " " + (hash == lock.hashCode()));
        }
        deep.join();
        attempt("unwinding", Monitors::failWhileLocked);
        show("released", !Thread.holdsLock(Monitors.class));
        attempt("wait without the lock", lock::wait);
        attempt("notify without the lock", lock::notifyAll);
        synchronized (lock) {
            attempt("timeout", () -> lock.wait(5));
            attempt("negative timeout", () -> lock.wait(-1));
        }
    }
}
