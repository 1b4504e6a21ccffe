import static support.Show.*;

import java.util.*;
import java.util.concurrent.*;

public class Futures {
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;
        Fibonacci(int n) { this.n = n; }

        @Override
        protected Integer compute() {
            if (n < 2) return n;
            ForkJoinTask<Integer> left = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + left.join();
        }
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<Callable<Integer>> tasks = new ArrayList<>();
        for (int divisor : new int[] {1, 2, 0, 5}) tasks.add(() -> 100 / divisor);
        for (Future<Integer> future : pool.invokeAll(tasks)) result("task", future::get);
        CountDownLatch started = new CountDownLatch(1);
        Future<?> endless = pool.submit(() -> {
            started.countDown();
            return new LinkedBlockingQueue<>().take();
        });
        started.await();
        result("impatient", () -> endless.get(10, TimeUnit.MILLISECONDS));
        show("cancelled", endless.cancel(true));

        CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> "left", pool).thenApplyAsync(String::toUpperCase);
        CompletableFuture<Integer> second = CompletableFuture.supplyAsync(() -> Integer.parseInt("x")).exceptionally(e -> e.getMessage().length());
        show("combined", first.thenCombine(second, (a, b) -> a + b).join());
        result("timed out", () -> new CompletableFuture<>().orTimeout(5, TimeUnit.MILLISECONDS).join());
        pool.shutdown();
        show("terminated", pool.awaitTermination(1, TimeUnit.MINUTES));
        failureKind("rejected", () -> pool.execute(() -> {}));
        show("fork and join", new ForkJoinPool(3).invoke(new Fibonacci(15)));

        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch beats = new CountDownLatch(3);
        scheduler.scheduleAtFixedRate(beats::countDown, 0, 5, TimeUnit.MILLISECONDS);
        beats.await();
        show("scheduled", scheduler.schedule(() -> "later", 10, TimeUnit.MILLISECONDS).get());
        scheduler.shutdownNow();
        Timer timer = new Timer();
        timer.schedule(new TimerTask() {
            @Override
            public void run() {
                System.out.println("the timer keeps the VM alive");
                timer.cancel();
            }
        }, 30);
    }
}
