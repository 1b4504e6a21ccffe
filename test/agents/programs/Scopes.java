import static java.lang.Math.max;

import java.math.BigDecimal;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.*;

public class Scopes<T extends Comparable<T>> extends Ancestor {
    enum Size { SMALL, LARGE }

    private record Item(String name, int price, Size size) {}

    static class Fragile {
        static final int READY = Integer.parseInt("7");
    }

    class Inner {
        private int depth = 2;

        void visit(String label) {
            Runnable task = new Thread("worker") {
                @Override
                public void run() {
                    System.out.println(label + depth + name); // anonymous
                }
            };
            task.run();
        }
    }

    private static final ReentrantLock LOCK = new ReentrantLock();
    private static final ThreadLocal<String> OWNER = ThreadLocal.withInitial(() -> "nobody");
    private static int created;
    private final List<T> sorted = new ArrayList<>();
    private String name = "shop";

    private int twice(int n) {
        return 2 * n;
    }

    private static String pick(Object value) {
        return "object";
    }

    private static String pick(long value) {
        return "long";
    }

    @Override
    String greet() {
        return "child";
    }

    <R extends Number> void inspect(T first, R weight) {
        record Pair(int left, int right) {}
        List<Item> items = new ArrayList<>(List.of(new Item("tea", 3, Size.SMALL), new Item("cake", 5, Size.LARGE)));
        Map<String, Long> totals = new TreeMap<>(Map.of("a", 1L, "b", 2L));
        int[][] grid = {{1, 2}, {3, 4}};
        int count = 3;
        char letter = 'x';
        String text = null;
        Long boxed = 9L;
        var pair = new Pair(1, 2);
        IntUnaryOperator step = n -> n + 1;
        sorted.add(first);
        OWNER.set("main");
        created++; // method
        totals.entrySet().forEach(entry -> {
            items.size(); // lambda
        });
        System.out.println(count + " " + letter + " " + text + " " + boxed + " " + step.applyAsInt(1) + " " + totals);
    }

    public static void main(String[] args) throws Exception {
        var scopes = new Scopes<String>();
        scopes.inspect("pear", 1.5);
        scopes.new Inner().visit("label");
        System.out.println(new BigDecimal(max(created, 0)) + " " + LOCK.isLocked()); // static
    }
}

class Ancestor {
    private int secret = 42;
    protected String family = "tree";

    String greet() {
        return "ancestor";
    }
}
