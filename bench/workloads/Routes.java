import java.util.*;
import java.util.concurrent.Callable;

/** Generic collections and boxing: Dijkstra's shortest paths over a road map. */
public class Routes implements Callable<Long> {
    private record Road(int to, int length) {}

    private record Visit(int town, long distance) implements Comparable<Visit> {
        @Override public int compareTo(Visit other) { return Long.compare(distance, other.distance); }
    }

    private final List<List<Road>> roads = new ArrayList<>();

    public Routes() {
        Random random = new Random(5);
        int towns = 8000;
        for (int town = 0; town < towns; town++) {
            roads.add(new ArrayList<>());
            for (int i = 0; i < 4; i++) roads.get(town).add(new Road(random.nextInt(towns), 1 + random.nextInt(100)));
        }
    }

    @Override
    public Long call() {
        Map<Integer, Long> settled = new TreeMap<>();
        Queue<Visit> queue = new PriorityQueue<>(List.of(new Visit(0, 0)));
        while (!queue.isEmpty()) {
            Visit visit = queue.remove();
            if (settled.putIfAbsent(visit.town(), visit.distance()) != null) continue;
            for (Road road : roads.get(visit.town())) {
                if (!settled.containsKey(road.to())) queue.add(new Visit(road.to(), visit.distance() + road.length()));
            }
        }
        long total = 0;
        for (long distance : settled.values()) total += distance;
        return total;
    }
}
