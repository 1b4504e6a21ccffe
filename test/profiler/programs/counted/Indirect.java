package counted;

import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.function.IntSupplier;

/** Reflection, method handles, proxies, serialization, and classes of other loaders. */
public class Indirect {
    public static class Task {
        public Task() { helper(); }
        public int perform() { return helper(); }
    }

    /** Only `Isolating` loads these two. */
    public static class Plugin extends Task {
        @Override public int perform() { return Part.measure() + helper(); }
    }

    public static class Part {
        static int measure() { return helper() + 1; }
    }

    static class Isolating extends ClassLoader {
        Isolating() { super(Indirect.class.getClassLoader()); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.endsWith("$Plugin") && !name.endsWith("$Part")) return super.loadClass(name, resolve);
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    static class Saved implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException { out.writeInt(helper()); }
        private void readObject(ObjectInputStream in) throws IOException { in.readInt(); }
    }

    public static int helper() { return Integer.signum(5); }
    static int reflected(int n) { return n + helper(); }
    static int reflected(String other) { return helper(); }
    static int inflated() { return helper(); }
    static int reflectedOutside() { return helper(); }
    static int handledEarly(int n) { return n + helper(); }
    static int handledLate(long n) { return helper(); }
    static Object intercepted() { return helper(); }

    static Task plugin() throws Exception {
        return (Task) new Isolating().loadClass("counted.Indirect$Plugin").getConstructor().newInstance();
    }

    static void root(Task early, Method inflated, MethodHandle handle) throws Throwable {
        int sum = early.perform() + plugin().perform() + (int) inflated.invoke(null);
        Method method = Indirect.class.getDeclaredMethod("reflected", int.class);
        for (int i = 0; i < 20; i++) sum += (int) method.invoke(null, i);
        sum += (int) Task.class.getMethod("perform").invoke(early) + (int) handle.invokeExact(4);
        MethodType type = MethodType.methodType(int.class, long.class);
        sum += (int) MethodHandles.lookup().findStatic(Indirect.class, "handledLate", type).invoke(2);
        Class<?>[] interfaces = {IntSupplier.class};
        sum += ((IntSupplier) Proxy.newProxyInstance(null, interfaces, (self, called, args) -> intercepted())).getAsInt();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Saved());
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(sum);
    }

    public static void main(String[] args) throws Throwable {
        Method inflated = Indirect.class.getDeclaredMethod("inflated");
        // From the sixteenth call on, the JDK calls it from a class that it generates.
        for (int i = 0; i < 20; i++) inflated.invoke(null);
        MethodType type = MethodType.methodType(int.class, int.class);
        root(plugin(), inflated, MethodHandles.lookup().findStatic(Indirect.class, "handledEarly", type));
        Indirect.class.getDeclaredMethod("reflectedOutside").invoke(null);
    }
}
