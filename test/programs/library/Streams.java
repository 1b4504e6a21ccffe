import static java.util.stream.Collectors.*;
import static support.Show.*;

import java.util.*;
import java.util.stream.*;

public class Streams {
    record Sale(String region, String product, int units, double price) {
        double total() { return units * price; }
    }

    public static void main(String[] args) {
        Random random = new Random(7);
        String[] regions = {"north", "south", "east"};
        List<Sale> sales = Stream.generate(() -> new Sale(regions[random.nextInt(3)], "p" + random.nextInt(6), 1 + random.nextInt(9), random.nextInt(400) / 4.0))
                .limit(200).toList();
        show("by region", sales.stream().collect(groupingBy(Sale::region, TreeMap::new, summingDouble(Sale::total))));
        show("partition", sales.stream().collect(partitioningBy(sale -> sale.units() > 5, mapping(Sale::product, toCollection(TreeSet::new)))));
        show("top", sales.stream().sorted(Comparator.comparingDouble(Sale::total).reversed().thenComparing(Sale::product)).limit(2).toList());
        show("statistics", sales.stream().mapToInt(Sale::units).summaryStatistics());
        show("teeing", sales.stream().collect(teeing(counting(), averagingDouble(Sale::price), (count, mean) -> count + " at " + mean)));
        show("triples", IntStream.rangeClosed(1, 20).boxed()
                .flatMap(a -> IntStream.rangeClosed(a, 20).filter(b -> Math.sqrt(a * a + b * b) % 1 == 0).mapToObj(b -> a + "/" + b)).collect(joining(" ", "<", ">")));
        show("lazy", Stream.iterate(new long[] {0, 1}, f -> new long[] {f[1], f[0] + f[1]}).mapToLong(f -> f[0]).dropWhile(n -> n < 50).takeWhile(n -> n < 900).toArray());
        show("parallel", LongStream.range(0, 5000).parallel().map(n -> n * n).sum() + " " + sales.parallelStream().map(Sale::product).distinct().toList());
        result("duplicate key", () -> sales.stream().collect(toMap(Sale::region, Sale::units)));
        Stream<Sale> once = sales.stream();
        once.findFirst();
        result("used twice", once::count);
    }
}
