import java.util.Arrays;

/**
 * Adds up areas until you stop it. Press Run, and watch
 * total climb the levels and inline Square.area. In round
 * 20 the first Circles prove that code wrong.
 */
public class Shapes {
    public static void main(String[] args) throws Exception {
        Shape[] shapes = new Shape[1000];
        for (int i = 0; i < shapes.length; i++) {
            shapes[i] = new Square(i % 10);
        }
        for (int round = 1; ; round++) {
            if (round == 20) {
                Arrays.fill(shapes, 0, 300, new Circle(1));
            }
            double sum = 0;
            for (int i = 0; i < 500; i++) {
                sum += total(shapes);
            }
            System.out.printf("Round %d: %.0f%n", round, sum);
            Thread.sleep(300);
        }
    }

    static double total(Shape[] shapes) {
        double sum = 0;
        for (Shape shape : shapes) {
            sum += shape.area();
        }
        return sum;
    }
}
