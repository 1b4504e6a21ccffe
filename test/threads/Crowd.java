import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Starts threads until it is refused. A third of them sleep, a third wait and a third are parked. */
public class Crowd {
    public static void main(String[] args) throws Exception {
        Object monitor = new Object();
        CountDownLatch never = new CountDownLatch(1);
        AtomicInteger interrupted = new AtomicInteger();
        List<Thread> threads = new ArrayList<>();
        ThreadGroup group = null;
        try {
            while (true) {
                int number = threads.size();
                // A group searches its whole list for each thread that ends.
                if (number % 256 == 0) group = new ThreadGroup("crowd");
                long timeout = 1_000_000 + number * 7919L % 100_000;
                Thread thread = new Thread(group, () -> {
                    try {
                        if (number % 3 == 0) Thread.sleep(timeout);
                        else if (number % 3 == 1) never.await();
                        else synchronized (monitor) { monitor.wait(timeout); }
                    } catch (InterruptedException e) {
                        interrupted.incrementAndGet();
                    }
                });
                thread.start();
                threads.add(thread);
            }
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
        System.out.println(Thread.currentThread().getThreadGroup().getParent().activeCount());
        System.gc();
        for (int i = threads.size() - 1; i >= 0; i--) threads.get(i).interrupt();
        for (Thread thread : threads) thread.join();
        System.out.println(interrupted.get() == threads.size());
        new Thread(() -> System.out.println("room again")).start();
    }
}
