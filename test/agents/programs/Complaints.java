import java.util.*;
import java.util.stream.*;

public class Complaints {
    static class Hostile {
        static int calls;
        Hostile next = this;

        @Override
        public String toString() {
            calls++;
            return "never" + next;
        }

        @Override
        public int hashCode() {
            return calls++;
        }
    }

    static int square(int n) {
        return n * n; // square
    }

    static int dive(int n, int[] million, List<Integer> linked) {
        return n == 0
            ? million.length // bottom
            : dive(n - 1, million, linked);
    }

    public static void main(String[] args) {
        List<Integer> numbers = new ArrayList<>(List.of(1, 2));
        numbers.stream().map(a -> numbers.stream().filter(b -> b > a).count()).forEach(c -> Long.signum(c)); // lambdas
        int sum = numbers.stream() // stream
            .mapToInt(n -> n + 1) // mapped
            .sum();
        Map<String, List<Integer>> groups = new HashMap<>(Map.of("small", numbers));
        Hostile hostile = new Hostile();
        List<Object> hostiles = List.of(hostile);
        numbers.add(Math.max(square(sum), 7)); // result
        numbers.size(); // after
        dive(10_000, IntStream.range(0, 1_000_000).toArray(), new LinkedList<>(Collections.nCopies(50_000, 7)));
        for (int i = 0; i < 100_000; i++) {
            sum += i; // hot
        }
        System.out.println(Hostile.calls);
    }
}
