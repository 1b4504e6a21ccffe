/** Each scenario keeps a few methods hot, and calls `phase` between its parts. */
public class Hot {
    static class Meter {
        int reading = 1;

        int scale(int n) {
            return n + reading;
        }
    }

    static class Doubler extends Meter {
        @Override
        int scale(int n) {
            return 2 * n;
        }

        static Meter make() {
            return new Doubler();
        }
    }

    static void phase() {}

    static long leaf(int n, double half) {
        long square = (long) n * n;
        if (n % 1000 == 777)
            square = -1;
        return square + (long) half;
    }

    static long caller(Meter meter, int n) {
        int scaled = meter.scale(n);
        return leaf(scaled, n / 2.0) + scaled;
    }

    static int bystander(int n) {
        return n % 3 == 0 ? n / 3 : n + 1;
    }

    static long work(Meter meter, int rounds) {
        long sum = 0;
        for (int n = 0; n < rounds; n++) sum += caller(meter, n);
        return sum;
    }

    static long idle(int rounds) {
        long sum = 0;
        for (int n = 0; n < rounds; n++) sum += bystander(n);
        return sum;
    }

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    static int deepest;

    static void overflow(int n) {
        deepest = n;
        overflow(n + 1);
    }

    static class Table {
        static int size = 3;
        static final long TOTAL = sum();

        static long sum() {
            long total = 0;
            for (int n = 0; n < 600_000; n++) total += n % size;
            return total;
        }
    }

    static void phases(Meter first, boolean replaces) {
        System.out.println(idle(600_000) + work(first, 300_000));
        phase();
        System.out.println(work(replaces ? Doubler.make() : first, 800_000));
        phase();
        System.out.println(idle(300_000) + work(first, 300_000));
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "steady" -> phases(new Meter(), false);
            case "subclass" -> phases(new Meter(), true);
            case "deep" -> {
                for (int round = 0; round < 4; round++) {
                    try {
                        overflow(0);
                    } catch (StackOverflowError e) {
                        System.out.println(deepest + " " + depth(20_000));
                    }
                }
            }
            default -> {
                Thread rival = new Thread(() -> System.out.println(idle(200_000) + Table.size));
                rival.start();
                System.out.println(Table.TOTAL);
            }
        }
    }
}
