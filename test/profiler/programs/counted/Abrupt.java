package counted;

import java.util.concurrent.FutureTask;

/** Exceptions, constructors and class initializers. */
public class Abrupt {
    static class Base {
        Base(int size) { if (size < 0) throw new IllegalArgumentException("negative"); }
    }

    static class Derived extends Base {
        Derived() { this(checked(1)); }
        Derived(int size) {
            super(size > 100 ? checked(size) : new StringBuilder(size > 0 ? "a" : "b").length() * size);
            if (size == 7) throw new Refusal();
        }
    }

    static class Refusal extends RuntimeException {
        @Override public String getMessage() { return "refused"; }
    }

    static class Early { static int value = checked(1); }
    static class Parent { static int value = checked(2); }
    static class Child extends Parent { static int own = checked(3); }
    static class Broken { static int value = checked(200); }
    interface Constants { Object LOCK = new Derived(); }

    static class Resource implements AutoCloseable {
        @Override public void close() { after(); }
    }

    static int checked(int n) {
        if (n > 100) throw new IllegalStateException("too large");
        return n;
    }

    static void after() { Thread.holdsLock(Abrupt.class); }

    static synchronized long descend(int depth, Object object) {
        try {
            return depth == 0 ? object.hashCode() : descend(depth - 1, object) + 1;
        } finally {
            if (depth % 2 == 0) after();
        }
    }

    static void attempt(Runnable action) {
        try (Resource resource = new Resource()) {
            action.run();
        } catch (RuntimeException | LinkageError error) {
            StackTraceElement top = error.getStackTrace()[0];
            System.out.println(error + " at " + top.getMethodName() + ":" + top.getLineNumber());
        }
    }

    static void root(boolean fails) {
        attempt(() -> descend(5, null));
        for (int size : new int[] {1, -1, 7, 101}) attempt(() -> new Derived(size));
        attempt(() -> System.out.println(Early.value + Child.own + Constants.LOCK.getClass().getName()));
        if (!fails) attempt(() -> System.out.println(Broken.value));
        // The JDK catches this one.
        new FutureTask<>(() -> checked(300)).run();
        if (fails) checked(400);
    }

    public static void main(String[] args) {
        checked(Early.value);
        attempt(() -> root(true));
        after();
        root(false);
        // As a root, this constructor is left from within its call of super.
        attempt(() -> new Derived(-1));
        after();
    }
}
