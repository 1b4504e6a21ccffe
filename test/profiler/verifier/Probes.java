package vitrine;

import java.util.ArrayDeque;

/** What the probes are on HotSpot: they check that every exit is that of the innermost entry. */
public class Probes {
    public static final ArrayDeque<Integer> open = new ArrayDeque<>();
    public static long entries;

    public static void methodEntry(int method) {
        open.push(method);
        entries++;
    }

    public static void methodExit(int method) {
        if (open.pop() != method) Runtime.getRuntime().halt(3);
    }

    public static void point(int number) {}
}
