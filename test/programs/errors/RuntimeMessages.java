import static support.Show.*;

import java.util.List;

/** The messages of the exceptions that the VM itself throws. */
public class RuntimeMessages {
    static void copy(String label, Object from, int start, Object to, int at, int length) {
        attempt("copy " + label, () -> System.arraycopy(from, start, to, at, length));
    }

    public static void main(String[] args) {
        int zero = args.length;
        int[] ints = new int[3];
        Object[] strings = new String[2];
        result("divide", () -> 1 / zero);
        result("remainder", () -> 1L % zero);
        result("load", () -> ints[3]);
        result("store", () -> (new double[0])[zero - 1] = 1);
        result("far", () -> strings[Integer.MIN_VALUE]);
        result("bounds before type", () -> strings[2] = 1);
        result("store type", () -> strings[0] = ints);
        result("negative size", () -> new String[zero - 2]);
        result("negative inner size", () -> new int[0][zero - 3]);
        result("cast in the library", () -> (Integer) (Object) "text");
        result("cast to ours", () -> (RuntimeMessages) (Object) List.of());
        result("cast of ours", () -> (Runnable) (Object) new RuntimeMessages());
        result("cast between ours", () -> (support.Op) (Object) new RuntimeMessages());
        result("cast of arrays", () -> (long[]) (Object) ints);
        result("cast of our array", () -> (String[][]) (Object) new RuntimeMessages[0]);
        result("string index", () -> "abc".charAt(3));
        result("wide string index", () -> "€".charAt(-1));
        result("checked index", () -> new java.util.ArrayList<>().get(0));

        copy("from no array", "text", 0, ints, 0, 0);
        copy("to no array", ints, 0, "text", 0, 0);
        copy("objects to no array", strings, 0, 1, 0, 0);
        copy("between primitives", ints, 0, new long[3], 0, 0);
        copy("to objects", ints, 0, strings, 0, 0);
        copy("from objects", strings, 0, ints, 0, 0);
        for (Object array : new Object[] {ints, strings}) {
            copy("negative source", array, -1, array, 0, 1);
            copy("negative target", array, 0, array, -1, 1);
            copy("negative length", array, 0, array, 0, -1);
            copy("past the source", array, 2, array, 0, 2);
            copy("past the target", array, 0, array, 2, 2);
            copy("overflowing", array, 1, array, 1, Integer.MAX_VALUE);
        }
        copy("one wrong element", new Object[] {"fits", 1}, 0, strings, 0, 2);
        show("copied so far", strings);
        copy("unrelated elements", new Integer[] {null, 1}, 0, strings, 0, 2);
    }
}
