import java.math.*;
import java.util.*;
import java.util.concurrent.*;

public class Values {
    enum Color { RED, GREEN { }, BLUE }

    record Point(int x, double y) {}

    static class Node {
        Node next = this;
        char mark = '\n';

        public String toString() {
            throw new AssertionError("toString was called");
        }
    }

    static class Counted extends ArrayList<String> {
        int size = -1;
    }

    static int visits = 7;
    static final String NAME = "values";

    static void look(Object shown, String expected) {
        return; // look
    }

    static void same(Object shown) {
        look(shown, shown.toString());
    }

    static <T extends Map<Integer, Integer>> T squares(T map) {
        for (int n : new int[] {3, 17, 1, 33}) map.put(n, n * n);
        return map;
    }

    public static void main(String[] args) {
        List<Integer> three = List.of(3, 1, 2);
        var deque = new ArrayDeque<>(three);
        deque.addFirst(9);
        var queue = new ArrayBlockingQueue<>(3, false, three);
        queue.add(queue.remove());
        var colors = new EnumMap<Color, Integer>(Color.class);
        colors.put(Color.BLUE, null);
        colors.put(Color.RED, 1);
        for (Object each : List.of(
                three, List.of(1), List.of(1, 2), three.subList(1, 2), Set.of(1), Map.of(1, 2), Arrays.asList(1, null),
                new ArrayList<>(three), new ArrayList<>(three).subList(1, 3), new LinkedList<>(three), deque, queue,
                new Vector<>(three), new PriorityQueue<>(three), new HashSet<>(three), new LinkedHashSet<>(three),
                new TreeSet<>(three), new CopyOnWriteArrayList<>(three), new LinkedBlockingQueue<>(three),
                squares(new HashMap<>()), squares(new LinkedHashMap<>()), squares(new TreeMap<>()),
                squares(new ConcurrentHashMap<>()), squares(new HashMap<>()).keySet(), squares(new TreeMap<>()).values(),
                Collections.unmodifiableList(new ArrayList<>(three)), Collections.synchronizedMap(squares(new TreeMap<>())),
                Collections.emptyList(), Collections.singletonMap(1, 2), new HashMap<>(), colors,
                new ConcurrentLinkedQueue<>(three), new PriorityBlockingQueue<>(three), new ConcurrentSkipListSet<>(three),
                squares(new ConcurrentSkipListMap<>()), squares(new IdentityHashMap<>()),
                EnumSet.of(Color.RED, Color.BLUE), Color.GREEN, new Point(1, 2), 1.5f, 1e21, -7L, true,
                BigInteger.TWO.pow(100).negate(), new BigDecimal("-0.050"), new BigDecimal("12E+9"),
                new BigDecimal("123456789012345678901234.5"))) {
            same(each);
        }
        look("a\"π😀\n", "\"a\\\"π😀\\n\"");
        look(new StringBuilder("ab").append(1), "\"ab1\"");
        look('x', "'x'");
        look(new char[][] {{'a'}, null}, "[['a'], null]");
        look(new boolean[] {true}, "[true]");
        look(new Node(), "Node{next=Node{next=Node{…}, mark='\\n'}, mark='\\n'}");
        look(new IllegalStateException("why"), "IllegalStateException: \"why\"");
        look(Color.class, "Color.class");
        look(Map.of("k", List.of("v")), "{\"k\"=[\"v\"]}");
        var counted = new Counted();
        counted.add("one");
        look(counted, "[\"one\"]");

        int[] million = new int[1_000_000];
        Arrays.setAll(million, index -> index);
        var cycle = new ArrayList<Object>();
        cycle.add(cycle);
        var words = new TreeMap<>(Map.of("a", new Point(1, 1), "b", new Point(2, 2)));
        Object alias = words;
        System.gc(); // large
        return; // collected
    }
}
