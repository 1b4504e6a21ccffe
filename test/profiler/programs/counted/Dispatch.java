package counted;

import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Recursion, overrides, default methods, bridges, lambdas, and callbacks through the JDK. */
public class Dispatch {
    interface Shape {
        double area();
        default String describe() { return "area " + area(); }
        static Shape unit() { return new Square(1); }
    }

    interface Round extends Shape {
        @Override default String describe() { return "round, " + Shape.super.describe(); }
    }

    static class Square implements Shape {
        private double side;
        Square(double side) { setSide(side); }
        void setSide(double side) { this.side = side; }
        double getSide() { return side; }
        public double area() { return getSide() * getSide(); }
        void neverCalled() { System.out.println(side); }
    }

    static class Disc {
        public double area() { return Math.PI; }
    }

    /** It implements the interface with a method that it inherits from a class that does not. */
    static class Circle extends Disc implements Round {}

    static class Cube extends Square {
        Cube() { super(2); }
        @Override public double area() { return 6 * super.area(); }
    }

    static class Key implements Comparable<Key> {
        final int value;
        Key(int value) { this.value = value; }
        @Override public int compareTo(Key other) { return Integer.compare(value, other.value); }
        @Override public int hashCode() { return value % 3; }
        @Override public boolean equals(Object other) { return other instanceof Key key && key.value == value; }
        @Override public String toString() { return "key" + value; }
    }

    record Pair(Key left, Key right) {}

    enum Operation {
        PLUS { int apply(int a, int b) { return a + b; } },
        TIMES { int apply(int a, int b) { return a * b; } };
        abstract int apply(int a, int b);
    }

    static class Unrelated {
        double area() { return 0; }
    }

    static final Comparator<Key> DESCENDING = (a, b) -> b.compareTo(a);

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    static boolean isEven(int n) { return n == 0 || isOdd(n - 1); }
    static boolean isOdd(int n) { return n != 0 && isEven(n - 1); }
    static int twice(int n) { return 2 * n; }
    static void nothing() {}
    static void onlyOutside() { nothing(); }
    static void notTaken() { behindNotTaken(); }
    static void behindNotTaken() { System.out.println(); }

    static String classify(int n) {
        switch (n) {
            case 0: return "none";
            case 1: case 2: return "few";
            case 3: break;
        }
        switch (n) {
            case 10: return "ten";
            case 1000: return "thousand";
            default: return "some";
        }
    }

    static void root(Shape early, IntUnaryOperator given) {
        System.out.println(fibonacci(10) + " " + isEven(7) + " " + given.applyAsInt(3));
        for (Shape shape : List.of(early, Shape.unit(), new Circle(), new Cube())) System.out.println(shape.describe());
        List<Key> keys = IntStream.range(0, 12).map(Dispatch::twice).mapToObj(Key::new).collect(Collectors.toList());
        keys.sort(DESCENDING);
        System.out.println(new TreeSet<>(keys).first() + " " + new HashSet<>(keys).size());
        System.out.println(keys.stream().filter(key -> key.value > 5).map(Key::toString).collect(Collectors.joining()));
        System.out.println(new Pair(keys.get(0), keys.get(1)));
        for (Operation operation : Operation.values()) System.out.println(operation.apply(3, 4));
        for (int n : new int[] {0, 2, 3, 10, 1000}) System.out.println(classify(n));
        nothing();
        if (keys.isEmpty()) notTaken();
    }

    public static void main(String[] args) {
        new Unrelated().area();
        onlyOutside();
        fibonacci(5);
        root(new Square(3), n -> twice(n) + 1);
        fibonacci(6);
        root(new Cube(), Dispatch::fibonacci);
    }
}
