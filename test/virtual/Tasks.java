import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class Tasks {
    static final Object LEFT = new Object();
    static final Object RIGHT = new Object();
    static final AtomicLong SUM = new AtomicLong();
    static int count;

    static void work(int number) throws InterruptedException {
        int doubled = number * 2; // doubles
        Thread.sleep(5); // sleeps
        SUM.addAndGet(doubled); // adds
    }

    static void spawn(int tasks) {
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < tasks; i++) {
                int number = i;
                executor.submit(() -> {
                    work(number);
                    return null;
                });
            }
        }
    }

    static void crowd(int size) throws InterruptedException {
        var arrived = new CountDownLatch(size);
        var go = new CountDownLatch(1);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < size; i++) {
                int number = i;
                executor.submit(() -> {
                    arrived.countDown();
                    go.await();
                    return SUM.addAndGet(number);
                });
            }
            arrived.await();
            go.countDown(); // gathered
        }
    }

    static void race(Runnable left, Runnable right) throws InterruptedException {
        Thread first = Thread.ofVirtual().name("left").start(left);
        Thread.ofVirtual().name("right").start(right).join();
        first.join();
    }

    static void lock(Object outer, Object inner, Runnable between) {
        synchronized (outer) {
            between.run();
            synchronized (inner) {
                count++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Runnable nothing = () -> {};
        switch (args[0]) {
            case "work" -> {
                Thread.startVirtualThread(Tasks::aside).join();
                spawn(Integer.parseInt(args[1]));
            }
            case "crowd" -> crowd(Integer.parseInt(args[1]));
            case "update" -> race(() -> count++, () -> count++);
            case "order" -> race(() -> lock(LEFT, RIGHT, nothing), () -> lock(RIGHT, LEFT, nothing));
            case "correct" -> race(() -> lock(LEFT, RIGHT, Thread::yield), () -> lock(LEFT, RIGHT, Thread::yield));
            case "deadlock" -> {
                Runnable meet = new Phaser(2)::arriveAndAwaitAdvance;
                race(() -> lock(LEFT, RIGHT, meet), () -> lock(RIGHT, LEFT, meet));
            }
        }
        System.out.println(SUM.get() + count);
    }

    static void aside() {
        Thread.yield();
    }
}
