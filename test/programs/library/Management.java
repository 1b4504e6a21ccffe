// options: -Xmx48m -Dgreeting=hello
// collect every: 512k
import static support.Show.attempt;
import static support.Show.result;
import static support.Show.show;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** What the management beans say alike on every VM. */
public class Management {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static class Door {}

    static class Key {}

    interface Work {
        void run() throws InterruptedException;
    }

    static Thread start(String name, Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (InterruptedException expected) {
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    static void describe(Thread thread) {
        ThreadInfo info = THREADS.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        LockInfo lock = info.getLockInfo();
        show(info.getThreadName(), Arrays.asList(info.getThreadState(), info.isDaemon(), info.getPriority(),
                lock == null ? null : lock.getClassName(), info.getLockOwnerName(), info.getStackTrace()[0].getMethodName()));
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            StackTraceElement frame = monitor.getLockedStackFrame();
            show("  holds", monitor.getClassName() + " in " + frame.getMethodName() + ":" + frame.getLineNumber());
        }
        for (LockInfo owned : info.getLockedSynchronizers()) show("  owns", owned.getClassName());
    }

    static List<String> names(long[] ids) {
        if (ids == null) return null;
        List<String> names = new ArrayList<>();
        for (ThreadInfo info : THREADS.getThreadInfo(ids)) names.add(info.getThreadName());
        Collections.sort(names);
        return names;
    }

    static synchronized void nested(Door door, Key key) throws InterruptedException {
        try {
            synchronized (key) {
                throw new IllegalStateException();
            }
        } catch (IllegalStateException left) {
            synchronized (door) {
                inner(door, key);
            }
        }
    }

    static void inner(Door door, Key key) throws InterruptedException {
        synchronized (door) {
            synchronized (key) {
                key.wait();
            }
        }
    }

    static void locks() throws InterruptedException {
        Door door = new Door();
        Key key = new Key();
        Thread waiter = start("waiter", () -> nested(door, key));
        await(waiter, Thread.State.WAITING);
        Thread knocker = start("knocker", () -> {
            synchronized (door) {
                Thread.sleep(1_000_000);
            }
        });
        await(knocker, Thread.State.BLOCKED);
        describe(waiter);
        describe(knocker);
        ThreadInfo info = THREADS.getThreadInfo(knocker.getId(), 1);
        show("lock name", info.getLockName().equals(door.toString()) && info.getLockOwnerId() == waiter.getId());
        show("one frame", List.of(info.getStackTrace().length, info.getLockedMonitors().length));
        show("counts", List.of(info.getBlockedCount(), info.getWaitedCount(), info.getBlockedTime(), info.getWaitedTime()));
        show("monitors within two frames", THREADS.getThreadInfo(new long[] {waiter.getId()}, true, false, 2)[0].getLockedMonitors().length);
        show("no deadlock", names(THREADS.findDeadlockedThreads()));
        waiter.interrupt();
        waiter.join();
        await(knocker, Thread.State.TIMED_WAITING);
        describe(knocker);
        show("ended", Arrays.asList(THREADS.getThreadInfo(waiter.getId() + 1000), THREADS.getThreadCpuTime(waiter.getId() + 1000)));
    }

    static void deadlock() throws InterruptedException {
        Door door = new Door();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch hasDoor = new CountDownLatch(1);
        Thread left = start("left", () -> {
            synchronized (door) {
                hasDoor.countDown();
                while (!lock.isLocked()) Thread.sleep(1);
                lock.lock();
            }
        });
        hasDoor.await();
        Thread right = start("right", () -> {
            lock.lock();
            synchronized (door) {
                lock.unlock();
            }
        });
        await(left, Thread.State.WAITING);
        await(right, Thread.State.BLOCKED);
        describe(left);
        describe(right);
        show("deadlocked", names(THREADS.findDeadlockedThreads()));
        show("on monitors alone", names(THREADS.findMonitorDeadlockedThreads()));
    }

    public static void main(String[] args) throws Exception {
        locks();
        deadlock();
        attempt("bad id", () -> THREADS.getThreadInfo(0));
        attempt("bad id with locks", () -> THREADS.getThreadInfo(new long[] {-1}, true, true));

        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        show("runtime", List.of(runtime.getSpecVersion(), runtime.getManagementSpecVersion(),
                runtime.getPid() == ProcessHandle.current().pid(), runtime.getSystemProperties().get("greeting")));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Metaspace")) show("Metaspace", Arrays.asList(pool.getType(), pool.getMemoryManagerNames()[0], pool.getCollectionUsage()));
        }

        HotSpotDiagnosticMXBean diagnostic = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        show("heap", diagnostic.getVMOption("MaxHeapSize").getValue());
        show("flag", diagnostic.getVMOption("HeapDumpOnOutOfMemoryError"));
        diagnostic.setVMOption("HeapDumpOnOutOfMemoryError", "true");
        show("changed", diagnostic.getVMOption("HeapDumpOnOutOfMemoryError"));
        attempt("fixed flag", () -> diagnostic.setVMOption("MaxHeapSize", "1"));
        result("unknown flag", () -> diagnostic.getVMOption("Nonsense"));
        attempt("dump into no folder", () -> diagnostic.dumpHeap("missing/heap.hprof", false));
    }
}
