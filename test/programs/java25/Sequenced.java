import static support.Show.*;

import module java.base;

public class Sequenced {
    public static void main(String[] args) {
        List<SequencedCollection<Integer>> all =
                List.of(new ArrayList<>(), new LinkedList<>(), new ArrayDeque<>(), new LinkedHashSet<>());
        for (var each : all) {
            failureKind("empty", each::getFirst);
            each.addLast(2);
            each.addFirst(1);
            each.reversed().addFirst(3);
            show(each.getClass().getSimpleName(), each.reversed() + " " + each.getLast() + " " + each.removeFirst());
        }
        failureKind("sorted", () -> new TreeSet<Integer>().addFirst(1));
        failureKind("immutable", () -> List.of(1, 2).reversed().removeLast());
        LinkedHashMap<String, Integer> map = LinkedHashMap.newLinkedHashMap(3);
        map.put("b", 2);
        map.putFirst("a", 1);
        map.putLast("c", 3);
        show("map", map.reversed() + " " + map.pollLastEntry() + " " + map.sequencedKeySet().getLast());

        show("windows", Stream.of(1, 2, 3, 4).gather(Gatherers.windowSliding(3)).toList());
        show("sums", Stream.of(1, 2, 3).gather(Gatherers.scan(() -> 0, Integer::sum).andThen(Gatherers.windowFixed(2))).toList());
        Gatherer<Integer, ?, Integer> twiceBelow3 = Gatherer.of((_, n, next) -> n < 3 && next.push(n) && next.push(n));
        show("own", Stream.iterate(0, n -> n + 1).gather(twiceBelow3).toList());
    }
}
