import java.util.*;
import java.util.concurrent.*;

/** Bindings follow a virtual thread from carrier to carrier. */
public class ScopedValues {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static final ScopedValue<Integer> DEPTH = ScopedValue.newInstance();

    static String serve() throws InterruptedException {
        String before = USER.get();
        Thread.sleep(1);
        String inner = ScopedValue.where(USER, "admin").where(DEPTH, 1).call(() -> {
            Thread.yield();
            return USER.get() + DEPTH.get();
        });
        return before + " " + inner + " " + USER.get() + " " + DEPTH.isBound();
    }

    static void overflow() {
        ScopedValue.where(DEPTH, DEPTH.get() + 1).run(ScopedValues::overflow);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(USER.orElse("nobody"));
        System.out.println(ScopedValue.where(USER, "main").call(ScopedValues::serve));
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            var results = new ArrayList<Future<String>>();
            for (int i = 0; i < 12; i++) {
                String name = "user" + i;
                results.add(executor.submit(() -> ScopedValue.where(USER, name).call(ScopedValues::serve)));
            }
            for (var result : results) System.out.println(result.get());
            System.out.println(ScopedValue.where(USER, "main").call(() -> executor.submit(USER::isBound).get()));
            executor.submit(() -> ScopedValue.where(DEPTH, 0).run(() -> {
                try {
                    overflow();
                } catch (StackOverflowError e) {
                    System.out.println("after the overflow: " + DEPTH.get());
                }
            })).get();
        }
        try {
            USER.get();
        } catch (NoSuchElementException e) {
            System.out.println(e.getMessage());
        }
    }
}
