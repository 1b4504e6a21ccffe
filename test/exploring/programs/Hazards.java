import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** What users' programs hold beside threads and monitors. `Correct` must raise no alarm, and all others must. */
public class Hazards {
    static void nap(long ms) {
        try {
            Thread.sleep(ms);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Nobody asks the futures. */
    static class SwallowedTask {
        public static void main(String[] args) {
            Queue<String> jobs = new ArrayDeque<>();
            jobs.add("only");
            ExecutorService pool = Executors.newFixedThreadPool(2);
            for (int i = 0; i < 2; i++) pool.submit(() -> jobs.isEmpty() ? null : jobs.remove());
            pool.shutdown();
        }
    }

    static class SwallowedFuture {
        static volatile String name = "Ada";

        public static void main(String[] args) {
            var length = CompletableFuture.supplyAsync(() -> name == null ? 0 : name.length());
            name = null;
            length.exceptionally(failure -> 0).join();
        }
    }

    /** A heartbeat keeps a timer going. */
    static class Locks {
        static void take(ReentrantLock first, ReentrantLock second) {
            first.lock();
            second.lock();
            second.unlock();
            first.unlock();
        }

        public static void main(String[] args) throws InterruptedException {
            Thread heart = new Thread(() -> {
                while (true) nap(1000);
            });
            heart.setDaemon(true);
            heart.start();
            ReentrantLock a = new ReentrantLock();
            ReentrantLock b = new ReentrantLock();
            Classics.both(() -> take(a, b), () -> take(b, a));
        }
    }

    static class AfterSleep {
        public static void main(String[] args) throws InterruptedException {
            AtomicInteger total = new AtomicInteger();
            Runnable work = () -> {
                nap(500);
                total.set(total.get() + 1);
            };
            Classics.both(work, work);
            System.out.println(total);
        }
    }

    static class Livelock {
        static volatile boolean leftWants;
        static volatile boolean rightWants;

        public static void main(String[] args) throws InterruptedException {
            Classics.both(() -> {
                leftWants = true;
                while (rightWants) Thread.onSpinWait();
                leftWants = false;
            }, () -> {
                rightWants = true;
                while (leftWants) Thread.onSpinWait();
                rightWants = false;
            });
        }
    }

    /** Only the workers print. */
    static class Singleton {
        static Singleton instance;

        Singleton() {
            System.out.println("made");
        }

        public static void main(String[] args) throws InterruptedException {
            Runnable get = () -> {
                if (instance == null) instance = new Singleton();
            };
            Classics.both(get, get);
        }
    }

    static class InputAndFiles {
        static int count;

        public static void main(String[] args) throws Exception {
            Classics.both(() -> count += 1, () -> count += 2);
            Files.writeString(Files.createFile(Path.of("made.txt")), "x");
            Files.delete(Path.of("kept.txt"));
            System.exit(count == System.in.read() - '0' ? 0 : 3);
        }
    }

    static class Correct {
        static volatile boolean go;
        static final Queue<Integer> BOX = new ArrayDeque<>();

        static Integer take() {
            while (true) {
                synchronized (BOX) {
                    if (!BOX.isEmpty()) return BOX.remove();
                }
            }
        }

        public static void main(String[] args) throws Exception {
            long start = System.nanoTime();
            AtomicInteger tickets = new AtomicInteger();
            ExecutorService pool = Executors.newFixedThreadPool(3);
            for (int i = 0; i < 2; i++) {
                pool.submit(() -> {
                    if (!go) System.out.println("waiting");
                    while (!go) Thread.onSpinWait();
                    System.out.println(Thread.currentThread().getName());
                    return tickets.addAndGet(take());
                });
            }
            try {
                pool.submit(() -> Integer.parseInt("expected")).get(5, TimeUnit.SECONDS);
            } catch (ExecutionException e) {
                go = true;
            }
            pool.submit(() -> nap(1_000_000));
            for (int i = 1; i <= 2; i++) {
                nap(60_000);
                synchronized (BOX) {
                    BOX.add(i);
                }
            }
            while (tickets.get() < 3) Thread.yield();
            pool.shutdownNow();
            while (!pool.isTerminated()) {}
            System.out.println(tickets.get());
            System.out.println(System.nanoTime() - start);
        }
    }
}
