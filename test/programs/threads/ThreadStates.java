import static support.Show.*;

import java.util.*;
import java.util.concurrent.locks.LockSupport;

/** Each way to wait: its state, its stack as another thread sees it, and what an interrupt does to it. */
public class ThreadStates {
    static final Object LOCK = new Object();

    static void observe(String name, Thread.State expected, Action waiting) throws Exception {
        Thread thread = new Thread(() -> {
            attempt("  " + name, waiting);
            show("  still interrupted", Thread.currentThread().isInterrupted());
        }, name);
        thread.start();
        while (thread.getState() != expected) Thread.sleep(1);
        show(name, expected + " " + Arrays.asList(thread.getStackTrace()).subList(0, 2) + " " + LockSupport.getBlocker(thread));
        thread.interrupt();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        show("main", main + " " + main.getState() + " " + main.isDaemon() + " " + main.getThreadGroup().getParent().getName());
        observe("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        observe("wait", Thread.State.WAITING, () -> { synchronized (LOCK) { LOCK.wait(); } });
        observe("timed wait", Thread.State.TIMED_WAITING, () -> { synchronized (LOCK) { LOCK.wait(60_000); } });
        observe("join", Thread.State.WAITING, main::join);
        observe("park", Thread.State.WAITING, () -> { while (!Thread.currentThread().isInterrupted()) LockSupport.park("blocker"); });
        observe("park until", Thread.State.TIMED_WAITING, () -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.parkUntil(System.currentTimeMillis() + 60_000);
        });

        Thread blocked = new Thread(() -> { synchronized (LOCK) { show("entered", Thread.interrupted()); } });
        show("new", blocked.getState() + " " + blocked.isAlive() + " " + blocked.getName());
        synchronized (LOCK) {
            blocked.start();
            while (blocked.getState() != Thread.State.BLOCKED) Thread.yield();
            blocked.interrupt();
            blocked.join(10);
            show("an interrupt does not unblock", blocked.getState() + " " + Thread.getAllStackTraces().containsKey(blocked));
        }
        blocked.join();
        show("ended", blocked.getState() + " " + blocked.getThreadGroup() + " " + blocked.getStackTrace().length);
        attempt("started twice", blocked::start);

        main.interrupt();
        LockSupport.park();
        attempt("interrupted before sleeping", () -> Thread.sleep(60_000));
        LockSupport.unpark(main);
        LockSupport.park();
        LockSupport.parkNanos(1_000_000);
        attempt("negative sleep", () -> Thread.sleep(-1));

        InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
        inherited.set("from main");
        Thread spinner = new Thread(new ThreadGroup("workers"), () -> {
            while (!Thread.interrupted()) Thread.onSpinWait();
            show("spinner", Thread.currentThread().toString().replaceFirst("#\\d+", "#ID") + " " + inherited.get());
        }, "spinner");
        spinner.setPriority(3);
        spinner.start();
        spinner.setName("renamed");
        Thread.sleep(5);
        spinner.interrupt();
    }
}
