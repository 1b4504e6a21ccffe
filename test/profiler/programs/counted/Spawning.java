package counted;

import java.util.concurrent.*;

/** Threads that are started under the root, under such a thread, and outside. */
public class Spawning {
    static class Worker extends Thread {
        @Override public void run() {
            work(300);
            runOnThread(() -> work(20));
        }
    }

    static int step(int n) { return n * 31 + 7; }

    static int work(int steps) {
        int sum = 0;
        for (int i = 0; i < steps; i++) sum = step(sum);
        return sum;
    }

    static void runOnThread(Runnable action) {
        Thread thread = new Thread(action);
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException error) {
            throw new AssertionError(error);
        }
    }

    static void root() throws Exception {
        Worker[] workers = {new Worker(), new Worker()};
        for (Worker worker : workers) worker.start();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        System.out.println(work(500) + pool.submit(() -> work(40)).get());
        pool.shutdown();
        for (Worker worker : workers) worker.join();
    }

    public static void main(String[] args) throws Exception {
        Thread outside = new Thread(() -> work(1000));
        outside.start();
        root();
        outside.join();
    }
}
