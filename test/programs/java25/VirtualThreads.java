// options: -ea -esa
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;

/** The life of a virtual thread, as the program and other threads see it. */
public class VirtualThreads {
    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    static volatile boolean stop;

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    static void print(StackTraceElement[] trace) {
        for (var frame : trace) System.out.println("  " + frame.getClassName() + "." + frame.getMethodName());
    }

    static int recurse(int depth) {
        if (depth == 0) {
            Thread.yield();
            return 0;
        }
        return recurse(depth - 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        Thread first = Thread.ofVirtual().name("first").unstarted(() -> {
            Thread self = Thread.currentThread();
            System.out.println(self.toString().replaceAll("\\d+", "N"));
            System.out.println(self.isVirtual() + " " + self.isDaemon() + " " + self.getThreadGroup().getName());
            LOCAL.set("kept");
            LockSupport.park();
            System.out.println(LOCAL.get() + " " + (Thread.currentThread() == self));
            print(new Throwable().getStackTrace());
            StackWalker.getInstance().forEach(frame -> System.out.println("walked " + frame.getMethodName()));
            try {
                Thread.sleep(Duration.ofHours(1));
            } catch (InterruptedException e) {
                System.out.println("interrupted, and now " + self.isInterrupted());
            }
        });
        System.out.println(first.getState());
        first.start();
        await(first, Thread.State.WAITING);
        print(first.getStackTrace());
        System.out.println("listed: " + Thread.getAllStackTraces().containsKey(first));
        System.out.println("info: " + ManagementFactory.getThreadMXBean().getThreadInfo(first.threadId()));
        LockSupport.unpark(first);
        await(first, Thread.State.TIMED_WAITING);
        System.out.println("joined: " + first.join(Duration.ofMillis(5)));
        first.interrupt();
        first.join();
        System.out.println(first.getState() + " " + first.getStackTrace().length);

        var spinning = new CountDownLatch(1);
        Thread spinner = Thread.startVirtualThread(() -> {
            spinning.countDown();
            while (!stop) {}
        });
        spinning.await();
        var trace = spinner.getStackTrace();
        System.out.println(spinner.getState() + " from " + trace[trace.length - 1].getMethodName());
        stop = true;

        Thread.ofVirtual().name("thrower").start(() -> { throw new IllegalStateException("uncaught"); }).join();
        Thread.ofVirtual()
                .uncaughtExceptionHandler((t, e) -> { throw new Error("from the handler"); })
                .start(() -> { throw new IllegalStateException(); })
                .join();

        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println(executor.submit(() -> recurse(2000)).get());
            System.out.println(executor.submit(() -> {
                try {
                    return "" + recurse(Integer.MAX_VALUE);
                } catch (StackOverflowError e) {
                    return "overflow";
                }
            }).get());
            var queue = new SynchronousQueue<Integer>();
            executor.submit(() -> {
                for (int i = 1; i <= 200; i++) queue.put(i);
                return null;
            });
            System.out.println(executor.submit(() -> {
                long sum = 0;
                for (int i = 1; i <= 200; i++) sum += queue.take();
                return sum;
            }).get());
            var pipe = Pipe.open();
            executor.submit(() -> {
                for (int i = 0; i < 3; i++) {
                    Thread.sleep(2);
                    Channels.newOutputStream(pipe.sink()).write(new byte[50_000]);
                }
                pipe.sink().close();
                return null;
            });
            System.out.println(executor.submit(() -> Channels.newInputStream(pipe.source()).readAllBytes().length).get());
        }
        // They do not keep the program alive.
        Thread.startVirtualThread(LockSupport::park);
    }
}
