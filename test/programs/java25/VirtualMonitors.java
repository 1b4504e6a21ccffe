// options: -ea -esa -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.util.*;
import java.util.concurrent.*;

/** With one carrier, each of these would hang if a monitor pinned its thread. */
public class VirtualMonitors {
    static final Object LOCK = new Object();
    static int count;
    static int turn;

    interface Task {
        void run() throws InterruptedException;
    }

    static Thread start(Task task) {
        return Thread.startVirtualThread(() -> {
            try {
                task.run();
            } catch (InterruptedException e) {
                System.out.println("interrupted, and now " + Thread.currentThread().isInterrupted());
            }
        });
    }

    static Thread await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        System.out.println(state + " in " + thread.getStackTrace()[0].getMethodName());
        return thread;
    }

    static synchronized void add() {
        int seen = count;
        Thread.yield();
        count = seen + 1;
    }

    static void waitOnLock(long ms) throws InterruptedException {
        synchronized (LOCK) {
            synchronized (LOCK) {
                LOCK.wait(ms);
            }
            System.out.println("still holds it: " + Thread.holdsLock(LOCK));
        }
    }

    /** An initializer does pin. */
    static class Pinning {
        static final String VALUE;

        static {
            try {
                Thread.sleep(2);
                waitOnLock(2);
                waitOnLock(0);
                VALUE = "notified";
            } catch (InterruptedException e) {
                throw new IllegalStateException("interrupted while pinned");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        var release = new CountDownLatch(1);
        Thread holder = await(start(() -> {
            synchronized (LOCK) {
                release.await();
            }
        }), Thread.State.WAITING);
        Thread blocked = await(start(VirtualMonitors::enter), Thread.State.BLOCKED);
        start(release::countDown).join();
        holder.join();
        blocked.join();

        Thread waiter = await(start(() -> waitOnLock(0)), Thread.State.WAITING);
        synchronized (LOCK) {
            LOCK.notify();
            await(waiter, Thread.State.BLOCKED);
        }
        waiter.join();
        start(() -> waitOnLock(3)).join();
        waiter = await(start(() -> waitOnLock(Long.MAX_VALUE)), Thread.State.TIMED_WAITING);
        waiter.interrupt();
        waiter.join();

        var threads = new ArrayList<Thread>();
        for (int i = 0; i < 30; i++) {
            int place = 29 - i;
            threads.add(start(() -> {
                for (int j = 0; j < 5; j++) add();
                synchronized (LOCK) {
                    while (turn != place) LOCK.wait(place % 2 * 3);
                    turn++;
                    LOCK.notifyAll();
                }
            }));
        }
        for (int j = 0; j < 50; j++) add();
        for (var thread : threads) thread.join();
        System.out.println(count + " " + turn);

        Thread pinned = start(() -> {
            try {
                System.out.println(Pinning.VALUE);
            } catch (ExceptionInInitializerError e) {
                System.out.println(e.getCause().getMessage());
            }
        });
        while (pinned.getState() != Thread.State.WAITING) Thread.sleep(1);
        Thread starved = start(() -> System.out.println("has the carrier at last"));
        System.out.println("ran: " + starved.join(java.time.Duration.ofMillis(10)));
        pinned.interrupt();
        starved.join();
    }

    static void enter() {
        synchronized (LOCK) {
            System.out.println("entered");
        }
    }
}
