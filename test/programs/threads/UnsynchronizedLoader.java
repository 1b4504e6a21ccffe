import static support.Show.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;
import support.MemoryLoader;

/** The VM locks a loader that is not parallel capable, so one that forgets to synchronize defines a class once. */
public class UnsynchronizedLoader {
    static final String WANTED = "UnsynchronizedLoader$Wanted";

    public static class Wanted {}

    static class Careless extends ClassLoader {
        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.equals(WANTED)) return super.loadClass(name);
            show("locked by the VM", Thread.holdsLock(this));
            LockSupport.parkNanos(20_000_000);
            byte[] bytes = MemoryLoader.bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = new Careless();
        Callable<Class<?>> load = () -> Class.forName(WANTED, true, loader);
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Set<Class<?>> classes = new HashSet<>();
        for (Future<Class<?>> future : pool.invokeAll(Collections.nCopies(4, load))) classes.add(future.get());
        pool.shutdown();
        show("classes", classes.size());
        failureKind("missing", () -> Class.forName("Absent", true, loader));
        show("locked afterwards", Thread.holdsLock(loader));
    }
}
