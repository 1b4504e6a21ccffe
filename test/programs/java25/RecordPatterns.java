import static support.Show.*;

import java.util.*;

public class RecordPatterns {
    sealed interface Term {}
    record Number(int value) implements Term {}
    record Sum(Term left, Term right) implements Term {}
    record Product(Term left, Term right) implements Term {}
    record Box<T>(T content) {}

    record Broken(int value) {
        public int value() {
            throw new ArithmeticException("accessor");
        }
    }

    static Term simplify(Term term) {
        return switch (term) {
            case Sum(Number(int a), Number(int b)) -> new Number(a + b);
            case Product(Number(var a), Term _) when a == 0 -> new Number(0);
            case Product(Number(var a), var right) when a == 1 -> simplify(right);
            case Product(var left, var right) -> new Product(simplify(left), simplify(right));
            case Sum _, Number _ -> term;
        };
    }

    public static void main(String[] args) {
        Term three = new Sum(new Number(1), new Number(2));
        for (int factor = 0; factor < 3; factor++) show("simplified", simplify(new Product(new Number(factor), three)));
        result("null", () -> simplify(null));
        result("null inside", () -> simplify(new Product(null, three)));
        for (Box<?> box : List.of(new Box<>("text"), new Box<>(new Box<>(7L)), new Box<>(null))) {
            show("box", box instanceof Box(String text) ? text : box instanceof Box(Box(Long n)) ? n + 1 : "neither");
        }
        result("an accessor throws", () -> (Object) new Broken(1) instanceof Broken(int value) && value > 0);
        int sum = 0;
        for (int i = 0; i < 20_000; i++) {
            if (simplify(new Product(new Number(i % 3), three)) instanceof Number(int value)) sum += value;
        }
        show("hot", sum);
    }
}
