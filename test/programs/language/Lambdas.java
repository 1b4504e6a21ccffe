import static support.Show.*;

import java.io.*;
import java.util.*;
import java.util.function.*;

public class Lambdas {
    interface Marker {}
    interface Source<T> { T next(); }
    interface Texts { String next(); }
    interface Bridged extends Source<String>, Texts {}
    interface Wide { double apply(byte b, long j, float f, char c); }

    static class Base { String greet() { return "base"; } }

    static class Greeter extends Base {
        private int calls;
        @Override String greet() { return "greeter " + ++calls; }
        List<Supplier<String>> both() { return List.of(this::greet, super::greet, () -> "field " + calls); }
    }

    static <A, B, C> Function<A, Function<B, C>> curry(BiFunction<A, B, C> function) {
        return a -> b -> function.apply(a, b);
    }

    static Runnable stateless() { return () -> {}; }
    static int sum(int... values) { return Arrays.stream(values).sum(); }

    public static void main(String[] args) throws Exception {
        long big = 1L << 40;
        double half = 0.5;
        char letter = 'q';
        Wide wide = (b, j, f, c) -> b + j + f + c + big * half + letter;
        show("captures", wide.apply((byte) -1, 2, 0.25f, 'a'));
        show("curried", Lambdas.<String, Integer, String>curry(String::repeat).apply("ab").andThen(String::toUpperCase).apply(3));
        for (Supplier<String> each : new Greeter().both()) show("receiver", each.get());
        IntFunction<int[][]> rows = int[][]::new;
        Function<String, StringBuilder> builder = StringBuilder::new;
        ToLongFunction<Integer> widened = Integer::intValue;
        BinaryOperator<Integer> spread = Lambdas::sum;
        show("references", rows.apply(2).length + " " + builder.apply("abc").reverse() + widened.applyAsLong(7) + spread.apply(3, 4));
        Bridged bridged = () -> "bridged";
        show("bridges", ((Source<?>) bridged).next() + ((Texts) bridged).next());
        Object marked = (Runnable & Marker) () -> {};
        show("facts", List.of(marked instanceof Marker, marked.getClass().isSynthetic(), marked.getClass().isHidden(), stateless() == stateless()));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject((LongUnaryOperator & Serializable) n -> n + big);
        }
        show("serialized", ((LongUnaryOperator) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).applyAsLong(1));
        Object nothing = null;
        show("concatenation", "" + (byte) 1 + 'c' + 2.5f + big + true + nothing + half + (short) -3 + "\u0001\u0002" + new StringBuilder("é€") + letter);
        try {
            Optional.of("x").map(Integer::parseInt).ifPresent(System.out::println);
        } catch (NumberFormatException e) {
            e.printStackTrace(System.out);
        }
    }
}
