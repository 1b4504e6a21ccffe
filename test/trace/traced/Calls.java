package traced;

/** Recursion, dispatch and fields. */
public class Calls {
    interface Shape {
        long area();

        default long doubled() {
            return 2 * area();
        }
    }

    static class Square implements Shape {
        long side;

        Square(long side) {
            this.side = side;
        }

        @Override
        public synchronized long area() {
            return side * side;
        }
    }

    static int calls;

    static int fibonacci(int n) {
        calls++;
        if (n < 2) return n;
        return fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] args) throws Exception {
        long total = fibonacci(3);
        for (int side = 1; side <= 2; side++) {
            total += new Square(side).doubled();
        }
        switch ((int) total % 3) {
            case 0 -> Calls.class.getDeclaredMethod("fibonacci", int.class).invoke(null, 1);
            default -> throw new AssertionError();
        }
    }
}
