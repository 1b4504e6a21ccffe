import static support.Show.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Locks, atomics, queues and barriers under contention. */
public class ConcurrentTools {
    static int guarded;
    static long written;
    volatile int updated;

    public static void main(String[] args) throws Exception {
        int workers = 4;
        ConcurrentTools shared = new ConcurrentTools();
        AtomicIntegerFieldUpdater<ConcurrentTools> updater = AtomicIntegerFieldUpdater.newUpdater(ConcurrentTools.class, "updated");
        ReentrantLock lock = new ReentrantLock(true);
        StampedLock stamped = new StampedLock();
        Semaphore permits = new Semaphore(2);
        AtomicInteger inside = new AtomicInteger();
        AtomicBoolean crowded = new AtomicBoolean();
        AtomicLongArray slots = new AtomicLongArray(3);
        LongAdder adder = new LongAdder();
        Map<Integer, Integer> counts = new ConcurrentHashMap<>();
        NavigableSet<Integer> sorted = new ConcurrentSkipListSet<>();
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        CyclicBarrier barrier = new CyclicBarrier(workers, () -> show("round", guarded + " " + written));
        CountDownLatch done = new CountDownLatch(workers);
        for (int w = 0; w < workers; w++) {
            int id = w;
            new Thread(new FutureTask<>(() -> {
                for (int i = 1; i <= 600; i++) {
                    lock.lock();
                    guarded++;
                    lock.unlock();
                    long stamp = stamped.writeLock();
                    written += i;
                    stamped.unlockWrite(stamp);
                    permits.acquire();
                    if (inside.incrementAndGet() > 2) crowded.set(true);
                    inside.decrementAndGet();
                    permits.release();
                    updater.incrementAndGet(shared);
                    slots.addAndGet(i % 3, 1L << 33);
                    adder.add(i);
                    counts.merge(i % 100, 1, Integer::sum);
                    sorted.add(i * workers + id);
                    queue.add(i);
                    if (i % 200 == 0) barrier.await();
                }
                done.countDown();
                return null;
            })).start();
        }
        done.await();
        show("results", List.of(crowded, shared.updated, slots, adder, counts.hashCode(), sorted.size(), sorted.ceiling(1000), queue.size()));

        BlockingQueue<String> handoff = new SynchronousQueue<>();
        Exchanger<String> exchanger = new Exchanger<>();
        new Thread(new FutureTask<>(() -> exchanger.exchange(handoff.take() + " and back"))).start();
        handoff.put("there");
        show("exchanged", exchanger.exchange(""));
        lock.lock();
        show("timeouts", lock.newCondition().await(5, TimeUnit.MILLISECONDS) + " " + new ArrayBlockingQueue<>(1).poll(5, TimeUnit.MILLISECONDS));
    }
}
