import java.nio.file.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;

/** Races, waits, collects, writes files, and depends on the clock and on entropy. With an argument its threads are virtual. */
public class Busy {
    static int racy;
    static long stamps;
    static final Map<Integer, String> names = new ConcurrentHashMap<>();

    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    public static void main(String[] args) throws Exception {
        var random = new Random(new SecureRandom().nextLong());
        var queue = new ArrayBlockingQueue<int[]>(4);
        var threads = new ArrayList<Thread>();
        ThreadFactory factory = Thread::new;
        if (args.length > 0) {
            var builder = Thread.class.getMethod("ofVirtual").invoke(null);
            factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
        }
        for (int index = 0; index < 3; index++) {
            threads.add(factory.newThread(() -> {
                try {
                    for (int round = 0; round < 40; round++) {
                        for (int count = 0; count < 3000; count++) racy++;
                        names.put(random.nextInt(100), "n" + fib(14));
                        stamps ^= System.nanoTime();
                        queue.put(new int[20_000]);
                        if (round % 20 == 0) Thread.sleep(1);
                    }
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        try (var log = Files.newBufferedWriter(Path.of("log.txt"))) {
            for (int taken = 0; taken < 120; taken++) {
                queue.take()[0] = taken;
                try {
                    Integer.parseInt(names.getOrDefault(taken, "0"));
                } catch (NumberFormatException e) {
                    stamps++;
                }
                if (taken % 10 != 0) continue;
                log.write(racy + " " + System.currentTimeMillis() + "\n");
                log.flush();
                System.out.println(new TreeMap<>(names).size() + " " + Files.getLastModifiedTime(Path.of("log.txt")).toMillis());
            }
        }
        System.out.println(racy + " " + stamps);
    }
}
