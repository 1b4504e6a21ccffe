import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.*;
import java.util.stream.*;

/** Does what most small programs do. The classes that it loads, and those that javac reads for it, are packed first. */
public class Typical {
    enum Size { SMALL, LARGE }

    sealed interface Shape permits Square {}

    record Square(String name, double side) implements Shape {}

    public static void main(String[] args) throws Exception {
        System.out.println("Hello");
        if (args.length == 0) return;

        List<Square> squares = new ArrayList<>(List.of(new Square("a", 2), new Square("b", 1)));
        squares.sort(Comparator.comparingDouble(Square::side).thenComparing(Square::name));
        Map<Size, Long> sizes = squares.stream()
                .filter(square -> new HashSet<>(squares).contains(square))
                .collect(Collectors.groupingBy(
                        square -> square.side() > 1 ? Size.LARGE : Size.SMALL, TreeMap::new, Collectors.counting()));
        System.out.println(squares + " " + sizes + " " + IntStream.range(0, 9).map(i -> i * i).sum());
        System.out.println(Arrays.stream("b a".split("\\s+")).sorted().map(String::strip).collect(Collectors.joining()));
        System.out.printf("%5d %.2f %s%n", new Random(1).nextInt(9), Math.sqrt(2), new BigDecimal("1.5").pow(2));

        Supplier<Queue<Integer>> queues = () -> new PriorityQueue<>(new ArrayDeque<>(new LinkedList<>(Set.of(1))));
        System.out.println(Optional.of(queues.get()).map(Queue::peek).orElseThrow() + " " + new LinkedHashMap<>(sizes));
        System.out.println(new Scanner("12 words").nextInt());
        System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());

        Path file = Files.writeString(Path.of(args[0]), "text");
        System.out.println(Files.readAllLines(file));

        AtomicInteger count = new AtomicInteger();
        Thread thread = new Thread(count::incrementAndGet);
        thread.start();
        thread.join();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(count::incrementAndGet).get(1, TimeUnit.MINUTES);
        pool.shutdown();

        try {
            Integer.parseInt("x");
        } catch (IllegalArgumentException | IllegalStateException e) {
            e.printStackTrace();
        }
    }
}
