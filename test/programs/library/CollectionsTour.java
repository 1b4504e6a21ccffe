import static support.Show.*;

import java.util.*;

public class CollectionsTour {
    /** Collides so often that HashMap turns its buckets into trees. */
    record Clashing(int id) implements Comparable<Clashing> {
        @Override public int hashCode() { return id % 3; }
        @Override public int compareTo(Clashing other) { return Integer.compare(id, other.id); }
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        Map<Clashing, Integer> clashing = new HashMap<>();
        NavigableMap<Integer, Integer> tree = new TreeMap<>();
        for (int i = 0; i < 2000; i++) {
            int key = random.nextInt(300);
            clashing.merge(new Clashing(key), 1, Integer::sum);
            if (tree.putIfAbsent(key, i) != null) tree.remove(key);
        }
        show("maps", clashing.size() + " " + clashing.hashCode() + " " + tree.subMap(100, true, 120, false).descendingMap());
        Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) {
            @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 3; }
        };
        for (String word : "to be or not to be that is".split(" ")) recent.compute(word, (key, count) -> count == null ? 1 : count + 1);
        show("least recently used", recent + " " + new HashSet<>(recent.keySet()));
        List<Integer> numbers = new ArrayList<>(tree.keySet());
        Collections.shuffle(numbers, random);
        PriorityQueue<Integer> heap = new PriorityQueue<>(numbers);
        Deque<Integer> deque = new ArrayDeque<>();
        for (int i = 0; i < 9; i++) if (i % 2 == 0) deque.addFirst(heap.poll()); else deque.addLast(heap.poll());
        numbers.sort(Comparator.comparing(n -> n % 10));
        show("queues", deque + " " + numbers.hashCode() + " " + new LinkedList<>(numbers).subList(3, 8));
        double[] values = random.doubles(3000).toArray();
        values[0] = Double.NaN;
        values[1] = -0.0;
        Arrays.sort(values);
        show("sorted", Arrays.hashCode(values) + " " + Arrays.binarySearch(values, 0.5) + " " + random.nextGaussian());
        BitSet composite = new BitSet();
        for (int i = 2; i < 40; i++) for (int j = 2 * i; j < 1000; j += i) composite.set(j);
        show("bits", composite.cardinality() + " " + composite.nextClearBit(950) + " " + new SplittableRandom(3).nextLong());
        attempt("modified while iterating", () -> { for (Integer n : numbers) numbers.remove(n); });
        attempt("unmodifiable", () -> List.of(1).add(2));
        attempt("duplicate", () -> Set.of(1, 1));
    }
}
