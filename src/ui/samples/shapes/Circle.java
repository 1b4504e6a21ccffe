/** Until this class is loaded, every Shape is a Square, and the compiler relies on that. */
public class Circle extends Shape {
    private final double radius;

    private Circle(double radius) {
        this.radius = radius;
    }

    public static Shape withRadius(double radius) {
        return new Circle(radius);
    }

    @Override
    public double area() {
        return Math.PI * radius * radius;
    }
}
