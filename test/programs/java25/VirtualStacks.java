// options: -Djdk.trackAllThreads=false
// collect every: 256k
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;

/** What only an unmounted stack holds lives as long as its thread, and no longer. */
public class VirtualStacks {
    static final BlockingQueue<WeakReference<Object>> PUBLISHED = new LinkedBlockingQueue<>();

    static Thread parkHolding(Object held) throws InterruptedException {
        Thread thread = Thread.startVirtualThread(() -> {
            var mine = new StringBuilder("mine");
            PUBLISHED.add(new WeakReference<>(mine));
            while (!Thread.interrupted()) LockSupport.park();
            System.out.println(mine + " " + (held instanceof Thread));
            if (held instanceof Thread next) next.interrupt();
        });
        while (thread.getState() != Thread.State.WAITING) Thread.sleep(1);
        return thread;
    }

    static long descend(int depth, int seed) throws InterruptedException {
        int[] numbers = {depth, seed};
        long wide = (long) seed << 33;
        String text = "level " + depth;
        if (depth % 4 == 0) Thread.sleep(1);
        long below = depth == 0 ? 0 : descend(depth - 1, seed);
        Thread.yield();
        return below + numbers[0] * numbers[1] + wide + text.hashCode() + new byte[300].length;
    }

    public static void main(String[] args) throws Exception {
        parkHolding(null);
        var abandoned = PUBLISHED.take();
        // The second is reached only through the first one's stack.
        Thread first = parkHolding(parkHolding(null));
        var ofSecond = PUBLISHED.take();
        var ofFirst = PUBLISHED.take();
        while (abandoned.get() != null) {
            System.gc();
            Thread.sleep(1);
        }
        System.out.println(ofFirst.get() + " " + ofSecond.get());
        first.interrupt();
        while (ofSecond.get() != null) {
            System.gc();
            Thread.sleep(1);
        }

        var sum = new AtomicLong();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 200; i++) {
                int seed = i;
                executor.submit(() -> sum.addAndGet(descend(seed % 13, seed)));
            }
        }
        System.out.println(sum);
    }
}
