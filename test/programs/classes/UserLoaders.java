import static support.Show.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import support.MemoryLoader;

/** Namespaces, lazy resolution through a user's loader, and loaders that misbehave. */
public class UserLoaders {
    public static class Plugin implements Supplier<Object> {
        static int calls;

        @Override
        public Object get() {
            return ++calls == 1 ? "first" : new Helper[] {new Helper()}[0].toString() + calls;
        }
    }

    public static class Helper {
        @Override public String toString() { return "helper of " + getClass().getClassLoader().getName() + " "; }
    }

    static final String PLUGIN = "UserLoaders$Plugin";
    static final String HELPER = "UserLoaders$Helper";

    static class Logging extends MemoryLoader {
        Logging(String name) {
            super(name);
            copy(PLUGIN).copy(HELPER);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("UserLoaders")) System.out.println("  " + getName() + " is asked for " + name);
            System.gc();
            return super.loadClass(name, resolve);
        }
    }

    interface Answer {
        Class<?> give() throws ClassNotFoundException;
    }

    static Supplier<?> plugin(ClassLoader loader) throws Exception {
        return (Supplier<?>) Class.forName(PLUGIN, true, loader).getConstructor().newInstance();
    }

    static void misbehave(String label, Answer answer) throws Exception {
        Supplier<?> plugin = plugin(new MemoryLoader(label) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.equals(HELPER) ? answer.give() : super.loadClass(name, resolve);
            }
        }.copy(PLUGIN));
        plugin.get();
        result(label, plugin::get);
    }

    public static void main(String[] args) throws Exception {
        Supplier<?> red = plugin(new Logging("red"));
        Supplier<?> blue = plugin(new Logging("blue"));
        for (Supplier<?> plugin : List.of(red, red, blue, red, blue)) show("call", plugin.get());
        ClassLoader loader = red.getClass().getClassLoader();
        show("distinct", (red.getClass() == blue.getClass()) + " " + (red instanceof Plugin) + " " + Plugin.calls);
        result("cast", () -> (Plugin) red);
        show("array class", Class.forName("[[L" + HELPER + ";", false, loader).getClassLoader().getName());
        show("module", red.getClass().getModule() == loader.getUnnamedModule());
        List<String> chain = new ArrayList<>();
        for (ClassLoader each = loader; each != null; each = each.getParent()) chain.add(each.getName());
        show("parents", chain + " " + String.class.getClassLoader() + " " + Thread.currentThread().getContextClassLoader().getName());

        misbehave("not found", () -> { throw new ClassNotFoundException("gone"); });
        misbehave("throwing", () -> { throw new IllegalStateException("broken loader"); });
        misbehave("null", () -> null);
        misbehave("another class", () -> String.class);
        for (String name : new String[] {"absent.Type", "java/lang/String", "int", "[Labsent.Type;", "[V", "[[D", ""}) {
            result("forName " + name, () -> Class.forName(name));
        }
        result("boot loader", () -> Class.forName("UserLoaders", false, null));
        java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, given) -> null);
        result("a proxy's package is not listed", () ->
                java.util.Arrays.stream(Package.getPackages()).filter(each -> each.getName().contains("proxy")).count());
    }
}
