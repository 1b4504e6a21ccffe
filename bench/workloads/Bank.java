import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/** Threads, monitors and atomics: tellers move money between accounts, and hand receipts over a queue. */
public class Bank implements Callable<Long> {
    private static final class Account {
        private long balance;

        synchronized void add(long amount) { balance += amount; }
        synchronized long balance() { return balance; }
    }

    @Override
    public Long call() throws Exception {
        Map<Integer, Account> accounts = new ConcurrentHashMap<>();
        BlockingQueue<Long> receipts = new LinkedBlockingQueue<>(64);
        AtomicLong turnover = new AtomicLong();
        ExecutorService tellers = Executors.newFixedThreadPool(4);
        int batches = 500;
        for (int batch = 0; batch < batches; batch++) {
            Random random = new Random(batch);
            tellers.submit(() -> {
                for (int i = 0; i < 100; i++) {
                    long amount = random.nextInt(1000);
                    accounts.computeIfAbsent(random.nextInt(200), id -> new Account()).add(-amount);
                    accounts.computeIfAbsent(random.nextInt(200), id -> new Account()).add(amount);
                    turnover.addAndGet(amount);
                }
                receipts.put(random.nextLong());
                return null;
            });
        }
        long checksum = 0;
        for (int batch = 0; batch < batches; batch++) checksum += receipts.take();
        tellers.shutdown();
        return checksum + turnover.get() + accounts.get(7).balance();
    }
}
