public class Shapes {
    interface Named {
        String name();

        default String label() {
            String name = name();
            return name.toUpperCase();
        }
    }

    abstract static class Shape implements Named {
        int corners = -1;

        Shape(int corners) {
            this.corners = corners;
        }

        int weight() {
            return corners;
        }
    }

    static class Box extends Shape {
        double side = 1;

        {
            side *= 2;
        }

        Box() {
            this(4);
        }

        Box(int corners) {
            super(corners);
        }

        public String name() {
            return "box";
        }

        @Override
        int weight() {
            return super.weight() + (int) side;
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = {new Box(), new Box(8)};
        int total = 0;
        for (Shape shape : shapes) {
            String label = shape.label();
            total += shape.weight() + label.length();
        }
    }
}
