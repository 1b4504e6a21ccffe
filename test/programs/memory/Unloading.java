// collect every: 256k
import static support.Show.*;

import java.lang.invoke.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
import support.MemoryLoader;

public class Unloading {
    public static class Plugin implements IntSupplier, Supplier<Object> {
        static final int[] LUGGAGE = new int[100];
        static int calls;

        public int getAsInt() {
            IntSupplier lambda = () -> ++calls;
            return ("only in the plugin " + lambda.getAsInt()).length();
        }

        public Object get() {
            return new IllegalStateException();
        }
    }

    public static class Other implements IntSupplier {
        public int getAsInt() {
            return -1;
        }
    }

    public static class Failing {
        static final Object SELF = List.of(Failing.class).get(1);
    }

    interface Holding {
        Object of(Class<?> type) throws Throwable;
    }

    static Object held;

    static Class<?> load(String simpleName) throws ClassNotFoundException {
        return new MemoryLoader("plugins").copy("Unloading$" + simpleName).loadClass("Unloading$" + simpleName);
    }

    static Object make(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor().newInstance();
    }

    static boolean lives(Reference<?> reference) {
        System.gc();
        return !reference.refersTo(null);
    }

    static Reference<?> hold(Holding holding) throws Throwable {
        Class<?> type = load("Plugin");
        ((IntSupplier) make(type)).getAsInt();
        held = holding.of(type);
        return new WeakReference<>(type);
    }

    static void check(String label, Holding holding) throws Throwable {
        Reference<?> type = hold(holding);
        boolean whileHeld = lives(type);
        held = null;
        show(label, whileHeld + " " + lives(type));
    }

    static Reference<?> hidden(MethodHandles.Lookup.ClassOption... options) throws IllegalAccessException {
        byte[] bytes = MemoryLoader.bytesOf("Unloading$Other");
        return new WeakReference<>(MethodHandles.lookup().defineHiddenClass(bytes, true, options).lookupClass());
    }

    static Reference<?> failed() throws ClassNotFoundException {
        Class<?> type = load("Failing");
        failureKind("initializer", () -> make(type));
        return new WeakReference<>(type);
    }

    static int sum(IntSupplier supplier) {
        int sum = 0;
        for (int i = 0; i < 400; i++) sum += supplier.getAsInt();
        return sum;
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        check("nothing", type -> null);
        check("the class", type -> type);
        check("its loader", Class::getClassLoader);
        check("its module", Class::getModule);
        check("an instance", Unloading::make);
        check("an empty array", type -> Array.newInstance(type, 0, 0));
        check("a method", type -> type.getMethod("get"));
        check("a child loader", type -> new MemoryLoader("child", type.getClassLoader()));
        check("a stack trace", type -> ((Supplier<Object>) make(type)).get());
        check("only what its static holds", type -> {
            Field field = type.getDeclaredField("LUGGAGE");
            field.setAccessible(true);
            return field.get(null);
        });
        show("hidden classes", lives(hidden()) + " " + lives(hidden(MethodHandles.Lookup.ClassOption.STRONG)));
        show("a class that failed", lives(failed()));

        // The next class may lie where the last one did, which code that was compiled for that one must not believe.
        long total = 0;
        for (int round = 0; round < 24; round++) {
            total = total * 3 + sum((IntSupplier) make(load(round / 4 % 2 == 0 ? "Other" : "Plugin")));
            System.gc();
        }
        show("one call site, many classes", total);

        Reference<String> interned = new WeakReference<>(new StringBuilder("not a ").append("literal").toString().intern());
        Reference<String> literal = new WeakReference<>("a literal");
        show("interned strings", lives(interned) + " " + lives(literal));
    }
}
