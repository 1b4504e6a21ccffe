import static support.Show.*;

import module java.base;

public class PlatformThreads {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        show("main", main + " " + main.getState() + " " + main.isVirtual() + " " + main.getThreadGroup().getParent());
        var release = new CountDownLatch(1);
        var group = new ThreadGroup("crew");
        var builder = Thread.ofPlatform().group(group).name("hand-", 1).daemon().priority(7).stackSize(1 << 18);
        Thread first = builder.unstarted(() -> attempt("released", release::await));
        Thread second = builder.unstarted(() -> attempt("asleep", () -> Thread.sleep(Duration.ofDays(1))));
        show("ids", second.threadId() - first.threadId());
        failureKind("join before start", () -> first.join(Duration.ofMillis(1)));
        first.start();
        second.start();
        while (first.getState() != Thread.State.WAITING || second.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        show("waiting", first.getName() + " " + first.isDaemon() + " " + first.getPriority() + " " + group.activeCount());
        show("its trace", first.getStackTrace()[0]);
        show("joined in time", first.join(Duration.ofNanos(1500)));
        failureKind("stop", first::stop);
        release.countDown();
        show("joined", first.join(Duration.ofMinutes(1)) + " " + first.getState() + " " + first.getThreadGroup());
        second.interrupt();
        second.join();

        Future<Integer> good, bad;
        try (var pool = Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory())) {
            good = pool.submit(() -> 6 * 7);
            bad = pool.submit(() -> 1 / args.length);
        }
        show("futures", List.of(good.state(), good.resultNow(), bad.state(), bad.exceptionNow()));
        show("scheduled", ForkJoinPool.commonPool().schedule(() -> "later", 2, TimeUnit.MILLISECONDS).get());
        failureKind("security manager", () -> System.setSecurityManager(null));
    }
}
