import java.util.List;
import java.util.function.IntUnaryOperator;

public class Lambdas {
    record Point(int x, int y) {}

    static int twice(int n) {
        return n * 2;
    }

    public static void main(String[] args) {
        int offset = 10;
        IntUnaryOperator shift = n -> n + offset;
        int shifted = shift.applyAsInt(1);
        List<Point> points = List.of(new Point(1, 2), new Point(3, 4));
        int sum = points.stream()
            .mapToInt(point -> point.x())
            .map(Lambdas::twice)
            .filter(n -> {
                int rest = n % 4;
                return rest != 0;
            })
            .sum();
        Runnable report = new Runnable() {
            public void run() {
                System.out.println("sum " + sum);
            }
        };
        report.run();
    }
}
