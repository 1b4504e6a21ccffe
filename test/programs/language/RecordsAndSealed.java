import static support.Show.*;

import java.lang.reflect.RecordComponent;
import java.util.*;

public class RecordsAndSealed {
    sealed interface Expression permits Constant, Sum, Product, Variable {}
    record Constant(double value) implements Expression {}
    record Sum(Expression left, Expression right) implements Expression {}
    record Product(Expression left, Expression right) implements Expression {}
    enum Variable implements Expression { X, Y }

    record Range<T extends Comparable<T>>(T low, T high, List<? super T> notes) {
        Range {
            if (low.compareTo(high) > 0) throw new IllegalArgumentException(low + " > " + high);
        }
    }

    record Primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}
    record Empty() {}

    enum Operator {
        PLUS("+") { @Override int apply(int a, int b) { return a + b; } },
        TIMES("*") { @Override int apply(int a, int b) { return a * b; } };

        final String symbol;
        Operator(String symbol) { this.symbol = symbol; }
        abstract int apply(int a, int b);
    }

    static Expression derive(Expression e) {
        if (e instanceof Sum s) return new Sum(derive(s.left()), derive(s.right()));
        if (e instanceof Product p) return new Sum(new Product(derive(p.left()), p.right()), new Product(p.left(), derive(p.right())));
        return new Constant(e instanceof Variable v && v == Variable.X ? 1 : 0);
    }

    public static void main(String[] args) {
        show("derivative", derive(new Product(Variable.X, new Sum(Variable.Y, new Constant(2)))));
        Primitives all = new Primitives(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, -0.0, null);
        show("record", all + " " + all.hashCode() + " " + all.equals(new Primitives(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, -0.0, null)));
        show("as keys", new HashSet<>(List.of(new Constant(0.0), new Constant(-0.0), new Constant(0.0))).size() + " " + new Empty());
        result("validated", () -> new Range<>("b", "a", List.of()));
        for (RecordComponent part : Range.class.getRecordComponents()) show(part.getName(), part.getGenericType() + " " + part.getAccessor());
        show("sealed", Expression.class.getPermittedSubclasses());
        show("facts", List.of(Expression.class.isSealed(), Sum.class.isRecord(), Record.class.isRecord(), Sum.class.toGenericString()));
        attempt("immutable", () -> {
            var field = Constant.class.getDeclaredField("value");
            field.setAccessible(true);
            field.set(new Constant(1), 2.0);
        });
        EnumMap<Operator, Integer> results = new EnumMap<>(Operator.class);
        for (Operator operator : EnumSet.allOf(Operator.class)) {
            results.put(operator, operator.apply(6, 7));
            show(operator.symbol, switch (operator) { case PLUS -> operator.getClass(); case TIMES -> operator.getDeclaringClass(); });
        }
        show("enum map", results);
        result("no such constant", () -> Operator.valueOf("MINUS"));
        System.out.print("""
                a text block\twith "quotes" \
                and one line
                """);
    }
}
