import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Something of every attribute and constant, for mutation. No `method` has a loop, so that its mutants can be run. */
@Specimen.Note(text = "class", kinds = {Thread.State.NEW})
public class Specimen<T extends Number> implements Cloneable {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String text() default "né";

        Thread.State[] kinds() default {};
    }

    sealed interface Shape permits Point {
        default double size() {
            return 0.5;
        }
    }

    record Point(@Note int x, List<String> names) implements Shape {
        static String method(int x) {
            return new Point(x, List.of("€")).toString() + new Point(x, null).size();
        }
    }

    /** It has nothing that an old version lacks. */
    static class Plain extends ArrayList<Object> {
        static final long BIG = 1L << 40;
        static final String NAME = "plain";
        static float ratio = 1.5f;
        long total;
        double[][] grid = new double[2][3];

        Plain(boolean isLarge) {
            super(isLarge ? 20 : 2);
        }

        static long method(int x) throws CloneNotSupportedException {
            Plain plain = new Plain(x > 0);
            Number number = x == 0 ? (Number) Long.valueOf(BIG) : (Number) Float.valueOf(ratio);
            long[] longs = {x, plain.total++};
            byte[] bytes = new byte[x + 1];
            Object[] either = x > 0 ? new String[] {NAME} : new int[1][];
            try {
                bytes[1] += longs[0]++ + plain.modCount;
                plain.grid[x][x] -= plain.total = longs.clone()[1] >>> x;
                plain.add(either[0]);
            } catch (IndexOutOfBoundsException | ArithmeticException e) {
                x += 300;
            } finally {
                plain.total ^= (char) x;
            }
            switch (x) {
                case 0, 1, 2 -> x = (short) -ratio;
                case 3 -> throw new CloneNotSupportedException(x > 2 ? NAME : null);
                default -> x <<= 2;
            }
            switch (x) {
                case -1, 1000 -> x = either instanceof String[] ? plain.size() : either.length;
                default -> x %= 7;
            }
            return number.longValue() + plain.total + x + (plain.grid[0][0] < ratio ? 1 : bytes[0]);
        }
    }

    @Note @Deprecated List<T> values = new ArrayList<>();

    @Note(text = "method")
    static String method(@Note int x) throws Exception {
        List<String> parts = new ArrayList<>();
        IntFunction<String> describe = n -> n + "/" + x * 2.5;
        Object local = new Object() {
            @Override
            public String toString() {
                return describe.apply(3);
            }
        };
        try {
            parts.add(local + String.class.getName() + 10 / x);
        } catch (ArithmeticException e) {
            parts.add(e.getStackTrace()[0].getMethodName());
        }
        return parts + "" + ((Specimen<?>) new Specimen<Long>().clone()).values;
    }
}
