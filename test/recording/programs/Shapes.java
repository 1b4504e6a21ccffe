/** Its loop is compiled while Square has no subclass, and meets one later. */
public class Shapes {
    static class Square {
        int area(int side) {
            return side * side;
        }
    }

    static class Cube extends Square {
        int area(int side) {
            return 6 * side * side;
        }

        static Square make() {
            return new Cube();
        }
    }

    static int areas(Square shape) {
        int sum = 0;
        for (int side = 0; side < 100; side++) sum += shape.area(side);
        return sum;
    }

    static int digits(int n) {
        return n < 10 ? 1 : 1 + digits(n / 10);
    }

    static long work(Square shape) {
        long sum = 0;
        for (int round = 0; round < 30_000; round++) sum += areas(shape) + digits(round);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long squares = work(new Square());
        System.in.read();
        System.out.println(squares);
        System.out.println(work(Cube.make()));
    }
}
