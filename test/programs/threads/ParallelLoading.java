import static support.Show.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import support.MemoryLoader;

/** Threads that race to load, initialize and link the same things all get one result. */
public class ParallelLoading {
    public static final AtomicInteger INITIALIZED = new AtomicInteger();

    public static class Task implements Callable<Object> {
        @Override
        public Object call() {
            IntSupplier lambda = () -> Table.SIZE;
            return "size " + lambda.getAsInt();
        }
    }

    public static class Table {
        static final int SIZE;

        static {
            INITIALIZED.incrementAndGet();
            Thread.yield();
            SIZE = 64;
        }
    }

    static class Slow extends MemoryLoader {
        Slow() { super("slow"); }

        @Override
        public Class<?> define(String name, byte[] bytes) {
            java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
            System.out.println("defining " + name);
            return super.define(name, bytes);
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = new Slow().copy("ParallelLoading$Task").copy("ParallelLoading$Table");
        Callable<Object> run = () -> ((Callable<?>) Class.forName("ParallelLoading$Task", true, loader).getConstructor().newInstance()).call();
        ExecutorService pool = Executors.newFixedThreadPool(6);
        for (Future<Object> future : pool.invokeAll(Collections.nCopies(6, run))) show("result", future.get());
        pool.shutdown();
        show("initialized", INITIALIZED);
    }
}
