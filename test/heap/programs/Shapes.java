import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;
import support.MemoryLoader;

/** Heaps that strain one part of the collector each. The argument names the method. */
public class Shapes {
    static class Link {
        Object leaf = new Object();
        Link next;
    }

    public static class Plugin implements IntSupplier {
        public int getAsInt() {
            return "a constant".length();
        }
    }

    static Object sink;

    /** Marking leaves each leaf on its stack while it follows the chain. */
    public static void deep() {
        Link first = null;
        for (int i = 0; i < 1_500_000; i++) {
            Link link = new Link();
            link.next = first;
            first = link;
        }
        System.gc();
        int count = 0;
        for (Link link = first; link != null; link = link.next) if (link.leaf.getClass() == Object.class) count++;
        System.out.println(count);
    }

    /** Each array needs nearly all of the heap. */
    public static void large() {
        for (int i = 0; i < 20; i++) {
            sink = null;
            sink = new byte[(26 + i % 3) << 20];
        }
        System.out.println(((byte[]) sink).length >> 20);
    }

    /** One array in fifty stays. */
    public static void leak() {
        java.util.List<int[]> kept = new java.util.LinkedList<>();
        try {
            for (int i = 0; ; i++) {
                sink = new int[200];
                if (i % 50 == 0 || i < 70_000) kept.add((int[]) sink);
            }
        } catch (OutOfMemoryError error) {
            System.out.println(kept.size() * 840L * 100 / Runtime.getRuntime().maxMemory() >= 95);
        }
    }

    /** It never asks for a collection. */
    public static void classes() throws Exception {
        byte[] bytes = MemoryLoader.bytesOf("Shapes$Plugin");
        int sum = 0;
        for (int i = 0; i < 6000; i++)
            sum += ((IntSupplier) new MemoryLoader(null).define(null, bytes).getConstructor().newInstance()).getAsInt();
        System.out.println(sum);
    }

    /** `System.gc` only starts a cycle here, which must go on though nothing is allocated. */
    public static void asleep() throws InterruptedException {
        WeakReference<Object> reference = new WeakReference<>(sink = new Object());
        for (int i = 0; i < 3; i++) System.gc();
        Thread.sleep(1);
        sink = null;
        System.gc();
        while (reference.get() != null) Thread.sleep(1);
        System.out.println("cleared");
    }

    public static void main(String[] args) throws Exception {
        Shapes.class.getMethod(args[0]).invoke(null);
    }
}
