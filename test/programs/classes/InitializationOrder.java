import static support.Show.*;

/** What triggers initialization (JVMS 5.5), and in which order. */
public class InitializationOrder {
    static int note(String text) {
        System.out.println("  " + text);
        return text.length();
    }

    interface Marker { int X = note("Marker"); }
    interface Deep { int X = note("Deep"); default void deep() {} }
    interface WithDefault extends Deep { int Y = note("WithDefault"); default void run() {} }
    interface SubInterface extends WithDefault { int Z = note("SubInterface"); }

    static class Parent {
        static int inherited = note("Parent");
        int field = note("Parent's field");
        Parent() { note("Parent()"); }
    }

    static class Child extends Parent implements Marker, WithDefault {
        static final String CONSTANT = "folded";
        static { note("Child"); }
        { note("Child's block"); }
    }

    static class Chicken { static int value = Egg.value + 1; }
    static class Egg { static int value = Chicken.value + 10; }

    static class Singleton {
        static final Singleton INSTANCE = new Singleton();
        static final long CONSTANT = 1L << 40;
        static int late = 5;
        final String seen = "late was " + late;
    }

    static class Stored { static int value = note("Stored"); }
    static class Named { static { note("Named"); } }
    static class Reflected { static int value = note("Reflected"); }

    static class Slow {
        static int value;

        static {
            Thread reader = new Thread(InitializationOrder::readSlow, "reader");
            slowReader = reader;
            reader.start();
            try {
                reader.join(50);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            value = note("Slow is done");
        }
    }

    static Thread slowReader;

    static void readSlow() {
        note("the other thread read " + Slow.value);
    }

    public static void main(String[] args) throws Exception {
        show("no trigger", Child.CONSTANT + new Child[1].length + Child.class.getSimpleName() + ((Object) "" instanceof Child));
        show("an interface alone", SubInterface.Z);
        show("inherited static", Child.inherited);
        new Child();
        show("cycle", Chicken.value + " " + Egg.value);
        show("recursive request", Singleton.INSTANCE.seen + " " + Singleton.class.getDeclaredField("CONSTANT").get(null));
        Stored.value = note("the value comes first");
        show("loaded", Class.forName("InitializationOrder$Named", false, InitializationOrder.class.getClassLoader()));
        show("initialized", Class.forName("InitializationOrder$Named"));
        var field = Reflected.class.getDeclaredField("value");
        show("field found", field.getName());
        show("field read", field.getInt(null));
        int slow = Slow.value;
        slowReader.join();
        show("slow", slow);
    }
}
