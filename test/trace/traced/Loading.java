package traced;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Supertypes first, two loaders with one class, loads that fail, and loading on a named thread. */
public class Loading {
    public interface Service {
        Object MARK = new Object();

        default void serve() {}
    }

    public static class Base {
        static int ready = 1;
    }

    public static class Plugin extends Base implements Service, Runnable {
        static int runs = 0;

        @Override
        public void run() {
            runs++;
        }
    }

    public static class Late extends Base {}

    public static class Orphan extends Missing {}

    public static class Missing {}

    public static class Damaged {}

    public static class Element {}

    static class Failing {
        static int value = Integer.parseInt("x");
    }

    static class Isolating extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.endsWith("Missing")) throw new ClassNotFoundException(name);
            if (!name.matches(".*(Plugin|Orphan|Damaged)")) return super.loadClass(name, resolve);
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, name.endsWith("Damaged") ? 20 : bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static class Worker extends Thread {
        Worker() {
            super("traced-loader");
        }

        @Override
        public void run() {
            new Late();
        }
    }

    public static void main(String[] args) throws Exception {
        for (ClassLoader loader : Arrays.asList(new Isolating(), new Isolating())) {
            ((Runnable) Class.forName("traced.Loading$Plugin", true, loader).getConstructor().newInstance()).run();
        }
        int failures = new Element[1][1].length;
        for (String name : Arrays.asList("traced.Loading$Orphan", "traced.Loading$Damaged", "traced.Loading$Failing")) {
            try {
                Class.forName(name, true, new Isolating());
            } catch (LinkageError e) {
                failures++;
            }
        }
        Thread worker = new Worker();
        worker.start();
        worker.join();
        new Late();
    }
}
