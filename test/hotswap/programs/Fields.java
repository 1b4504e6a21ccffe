import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.util.*;

public class Fields {
    static class Base {
        byte flag = 1;
        long wide; // v2 v3
        String label; // v2 v3
        volatile int count = 7;
        int gone = 5; // v1
        Object changes = "text"; // v1
        double changes; // v2 v3
        boolean last; // v3
    }

    static class Middle extends Base {
        String own = "own";
        int[] more = {1}; // v2 v3
        int count = -1; // v3
    }

    static class Late extends Middle {
        long late = 9;
    }

    static class Weak extends WeakReference<Object> {
        Weak(Object referent) { super(referent); }
        List<String> notes = new ArrayList<>(); // v2 v3
    }

    record Point(int x) {} // v1
    record Point(int x, String tag) { Point(int x) { this(x, "new"); } } // v2 v3

    static class Reader {
        static int count(Middle middle) { return middle.count; }
    }

    static String describe(Base base) {
        return base.flag + " " + base.count + " " + base.gone + " " + base.changes; // v1
        return base.flag + " " + base.count + " " + base.wide + " " + base.label + " " + base.changes; // v2 v3
    }

    static void fill(Base base, int index) {
        base.wide = -1L - index; // v2 v3
        base.label = "label" + index; // v2 v3
    }

    static int gone(Base base) {
        Swap.to(2);
        return ++base.gone; // v1
        return 0; // v2 v3
    }

    static void run() throws Throwable {
        VarHandle count = MethodHandles.lookup().findVarHandle(Base.class, "count", int.class);
        var reflected = Base.class.getDeclaredField("count");
        Base[] all = new Base[30_000];
        for (int i = 0; i < all.length; i++) all[i] = i % 2 == 0 ? new Base() : new Middle();
        Middle middle = (Middle) all[1];
        Weak weak = new Weak(middle);
        Point point = new Point(4);
        int hash = System.identityHashCode(middle);
        Swap.say(describe(middle), Reader.count(middle));
        synchronized (middle) {
            Swap.say("removed field in an obsolete frame:", gone(middle));
            Swap.say(Thread.holdsLock(middle), hash == System.identityHashCode(middle), weak.get() == middle);
        }
        Swap.say(describe(middle), middle.own, point, new Point(5));
        for (int i = 0; i < all.length; i++) fill(all[i], i);
        Late late = new Late();
        fill(late, 0);
        System.gc();
        count.getAndAdd(middle, 1);
        Swap.say(describe(all[29_998]), describe(middle), middle.own, reflected.get(middle), describe(late), late.late);
        Swap.say(Arrays.stream(Base.class.getDeclaredFields()).map(field -> field.getName()).toList());
        Swap.say(Base.class.getDeclaredField("label").get(middle));
        Swap.to(3);
        System.gc();
        Swap.say(describe(late), late.late, "hidden by a new field:", Reader.count(middle));
    }
}
