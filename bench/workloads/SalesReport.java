import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Streams, lambdas and records: groups and ranks sales. */
public class SalesReport implements Callable<Integer> {
    private record Key(String region, int month) {}

    private record Sale(Key key, int customer, long cents) {}

    private static final List<String> REGIONS = List.of("north", "south", "east", "west");

    @Override
    public Integer call() {
        Random random = new Random(3);
        List<Sale> sales = IntStream.range(0, 25_000)
                .mapToObj(i -> new Sale(new Key(REGIONS.get(random.nextInt(4)), i % 12), random.nextInt(2000), random.nextInt(50_000)))
                .toList();
        Map<Key, Long> totals = sales.stream().filter(sale -> sale.cents() > 1000).collect(groupingBy(Sale::key, summingLong(Sale::cents)));
        String best = sales.stream().collect(toMap(Sale::customer, Sale::cents, Long::sum)).entrySet().stream()
                .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed()).limit(500)
                .map(entry -> entry.getKey() + " spent " + entry.getValue()).collect(joining("\n"));
        return totals.hashCode() + best.hashCode();
    }
}
