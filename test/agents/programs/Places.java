import java.util.List;
import java.util.function.Supplier;

public class Places {
    static int start = Integer.parseInt("1");

    static class Late implements Supplier<String> {
        String name = "late"; // initializer

        Late() {}

        Late(int ignored) {}

        public String get() {
            return name; // bridged
        }
    }

    static long spin(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) sum += i;
        return sum;
    }

    static int dive(int n) {
        if (n == 0) {
            return 0; // bottom
        }
        return dive(n - 1) + 1;
    }

    public static void main(String[] args) { // header
        List.of(1, 2).forEach(n -> System.out.print(n)); // shared
        Supplier<String> late = new Late();
        new Late(1);
        System.out.println( // split
            late.get());
        long sum = spin(3_000_000); // long
        dive(5000); // deep
        System.out.println(sum);
    }
}
// end
