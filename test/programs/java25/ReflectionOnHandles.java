import static support.Show.*;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

public class ReflectionOnHandles {
    private static final Object FIXED = new Object();
    private volatile long count;

    protected static final class Nested {}

    private static long add(int a, long b) {
        return a + b;
    }

    private static void fail() {
        throw new ClassCastException("its own");
    }

    public static void main(String[] args) throws Exception {
        Class<?> own = ReflectionOnHandles.class;
        Method add = own.getDeclaredMethod("add", int.class, long.class);
        long sum = 0;
        for (int i = 0; i < 500; i++) sum += (long) add.invoke(null, (char) i, i);
        show("widened, and often", sum);
        failureKind("too few", () -> add.invoke(null, 1));
        failureKind("narrowed", () -> add.invoke(null, 1L, 1L));
        failureKind("null for an int", () -> add.invoke(null, null, 1L));
        result("thrown inside", () -> own.getDeclaredMethod("fail").invoke(null));
        result("caller", () -> MethodHandles.class.getMethod("lookup").invoke(null));
        result("polymorphic", () -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) null));

        var instance = new ReflectionOnHandles();
        Field count = own.getDeclaredField("count");
        count.setInt(instance, 7);
        show("field", count.get(instance));
        result("narrowed field", () -> count.getInt(instance));
        attempt("final field", () -> own.getDeclaredField("FIXED").set(null, ""));
        show("plain object", Object.class.getConstructor().newInstance().getClass());

        Runnable lambda = () -> {};
        for (Class<?> type : List.of(own, Nested.class, Nested[][].class, int.class, void.class, Map.Entry.class, Thread.State.class, lambda.getClass())) {
            show("flags", type.accessFlags() + " " + type.getModifiers() + " " + type.isPrimitive() + " " + type.isInterface());
        }
        show("domains", Nested[].class.getProtectionDomain() == own.getProtectionDomain());
        show("by name", Class.forPrimitiveName("long"));
        show("proxy", MethodHandleProxies.asInterfaceInstance(Comparable.class, MethodHandles.dropArguments(MethodHandles.constant(int.class, 4), 0, Object.class)).compareTo(""));
    }
}
