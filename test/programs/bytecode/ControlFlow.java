/** Switches, labelled jumps, and every way out of try and finally. */
public class ControlFlow {
    static int dense(int n) {
        int total = 0;
        switch (n) {
            case -2: total += 1;
            case -1: total += 2; break;
            case 0: return -1;
            case 2: total += 4;
            default: total += 8;
            case 3: total += 16;
        }
        return total;
    }

    static int sparse(int n) {
        return switch (n) {
            case Integer.MIN_VALUE -> 1;
            case -1000, 3 -> 2;
            case 100_000 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
    }

    static int top(int n) {
        return switch (n) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
    }

    static String collide(String text) {
        return switch (text) {
            case "Aa" -> "first";
            case "BB" -> "second";
            default -> "neither";
        };
    }

    @SuppressWarnings("finally")
    static long leave(int how, StringBuilder log) {
        long result = 1;
        for (int round = 0; round < 2; round++) {
            try {
                try {
                    if (how == 0) return result;
                    if (how == 1) break;
                    if (how == 2) continue;
                    if (how >= 3) throw new IllegalStateException();
                } finally {
                    result += 10;
                    log.append('f');
                    if (how == 4) return -result;
                    if (how == 5) throw new UnsupportedOperationException();
                }
            } catch (IllegalArgumentException | IllegalStateException e) {
                log.append('c');
            } catch (RuntimeException e) {
                log.append('r');
            } finally {
                log.append('F');
            }
        }
        return result;
    }

    record Resource(String name) implements AutoCloseable {
        @Override
        public void close() {
            throw new IllegalStateException(name);
        }
    }

    static int unwind(int depth) {
        return depth == 0 ? 1 / depth : 1 + unwind(depth - 1);
    }

    public static void main(String[] args) {
        for (int n : new int[] {Integer.MIN_VALUE, -1000, -3, -2, -1, 0, 1, 2, 3, 4, 100_000, Integer.MAX_VALUE}) {
            System.out.println(n + ": " + dense(n) + " " + sparse(n) + " " + top(n));
        }
        System.out.println(collide("Aa") + collide("BB") + collide("C#"));
        for (int how = 0; how < 6; how++) {
            StringBuilder log = new StringBuilder();
            System.out.println(leave(how, log) + " " + log);
        }
        rows:
        for (int row = 1; ; row++) {
            int column = 0;
            do {
                if (row * column == 12) break rows;
                if (column > row) continue rows;
                System.out.print(row * column);
            } while (++column < 10);
        }
        try (Resource a = new Resource("a"); Resource none = null; Resource b = new Resource("b")) {
            System.out.println(5L + unwind(300));
        } catch (ArithmeticException e) {
            System.out.println(e + " " + java.util.Arrays.toString(e.getSuppressed()) + " " + e.getStackTrace().length);
        }
    }
}
