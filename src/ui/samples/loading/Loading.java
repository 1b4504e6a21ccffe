import java.io.IOException;
import java.io.InputStream;

/**
 * A class is loaded when it is first needed, not before.
 * Press Run, and read the order of things in Classes.
 */
public class Loading {
    interface Shape {}

    static class Polygon implements Shape {
        static { System.out.println("Polygon comes first"); }
    }

    static class Square extends Polygon {
        static { System.out.println("then Square"); }
    }

    static class Plugin {}

    /** The same bytes in another loader are another class. */
    static class Sandbox extends ClassLoader {
        Sandbox() {
            super("sandbox", null);
        }

        Class<?> copy(String name) throws IOException {
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> new Square(), "worker");
        worker.start();
        worker.join();

        Class<?> copy = new Sandbox().copy("Loading$Plugin");
        System.out.println("one class: " + (copy == Plugin.class));

        try {
            Class.forName("Missing");
        } catch (ClassNotFoundException e) {
            System.out.println("no class " + e.getMessage());
        }
    }
}
