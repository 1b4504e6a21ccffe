import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;

/** Has an agent redefine a small class with two different bodies in turn, and calls it after each redefinition. */
public class Swapping implements Callable<Long> {
    static class Price {
        private final long cents;

        Price(long cents) { this.cents = cents; }
        long withTax() { return cents + cents * 0x1234 / 100_000; }
        boolean isFree() { return cents == 0; }
        @Override public String toString() { return Long.toString(cents); }
    }

    private static native void define(int index, Class<?> type, byte[] bytes);

    private static native void swap(int index);

    public Swapping() throws Exception {
        byte[] bytes = Price.class.getResourceAsStream("Swapping$Price.class").readAllBytes();
        define(0, Price.class, bytes);
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        define(1, Price.class, text.replace("\022\064", "\103\041").getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public Long call() {
        Price price = new Price(100_000);
        long total = 0;
        for (int i = 0; i < Integer.getInteger("swaps"); i++) {
            swap(i % 2);
            total += price.withTax();
        }
        return total;
    }
}
