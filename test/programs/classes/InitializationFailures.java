import static support.Show.*;

public class InitializationFailures {
    static class Config {
        static final int PORT = Integer.parseInt("eighty");
        static void touch() {}
    }

    static class Fatal {
        static int value = fail();
        static int fail() { throw new AssertionError("errors are not wrapped"); }
    }

    static class BrokenParent { static int[] table = new int[-1]; }
    static class Innocent extends BrokenParent { static { System.out.println("never"); } }

    static class Escaping {
        static {
            escaped = new Escaping();
            if (escaped != null) throw new IllegalStateException("after escaping");
        }

        static int count;
        String name() { return "still usable"; }
        int read() { return count; }
    }

    static Escaping escaped;

    /** The cause of the later NoClassDefFoundError has a message that differs between 17.0.x builds. */
    static void again(String label, Action action) throws Throwable {
        try {
            action.run();
        } catch (NoClassDefFoundError e) {
            show(label, e);
        }
    }

    public static void main(String[] args) throws Throwable {
        try {
            System.out.println(Config.PORT);
        } catch (ExceptionInInitializerError e) {
            e.printStackTrace(System.out);
        }
        again("field", () -> System.out.println(Config.PORT));
        again("method", () -> Config.touch());
        again("instance", () -> new Config());
        again("by name", () -> Class.forName("InitializationFailures$Config"));
        result("error", () -> Fatal.value);
        again("error again", () -> Fatal.fail());
        result("parent", () -> new Innocent());
        again("child again", () -> new Innocent());
        again("parent again", () -> new BrokenParent());
        result("escape", () -> new Escaping());
        show("escaped", escaped.name());
        again("escaped static", () -> escaped.read());
    }
}
