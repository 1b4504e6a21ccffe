public class Calls {
    interface Shape {
        double area();

        default String label() {
            return "shape";
        }
    }

    static class Square implements Shape {
        final double side;

        Square(double side) {
            this.side = side;
        }

        public double area() {
            return side * side;
        }
    }

    static int fib(int n) {
        if (n < 2) return n;
        return fib(n - 1) + fib(n - 2);
    }

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    static synchronized long scale(long value, float by, char unit, boolean round) {
        long scaled = (long) (value * by);
        return round ? scaled / 10 * 10 : scaled;
    }

    public static void main(String[] args) {
        int first = fib(3);
        Shape shape = new Square(1.5);
        double area = shape.area() + depth(2);
        String label = shape.label();
        long total = 0;
        for (int i = 0; i < 3; i++) {
            switch (i) {
                case 0 -> total += scale(1L << 40, 0.1f, 'm', true);
                case 1 -> total--;
                default -> total += Math.max(
                    first,
                    label.length());
            }
        }
        byte small = (byte) total;
        System.out.println(small);
    }
}
