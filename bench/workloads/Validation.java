import java.util.Random;
import java.util.concurrent.Callable;

/** Exceptions: checks orders through a few layers of calls, where a third are refused, wrapped and counted. */
public class Validation implements Callable<Long> {
    private static final class RefusedException extends Exception {
        RefusedException(String reason, Throwable cause) { super(reason, cause); }
    }

    private final int[] stock = {5, 0, 12, 7, 3, 9, 1, 20};
    private long audits;

    private int share(int item, int boxes) {
        if (boxes > 14) throw new IllegalArgumentException("too many boxes");
        return stock[item] / boxes;
    }

    private int check(int item, int boxes) throws RefusedException {
        try {
            return share(item, boxes);
        } catch (IllegalArgumentException | ArithmeticException | IndexOutOfBoundsException e) {
            throw new RefusedException("refused", e);
        }
    }

    private int audit(int layers, int item, int boxes) throws RefusedException {
        try {
            return layers == 0 ? check(item, boxes) : audit(layers - 1, item, boxes);
        } finally {
            audits++;
        }
    }

    @Override
    public Long call() {
        Random random = new Random(9);
        long total = audits = 0;
        for (int order = 0; order < 60_000; order++) {
            try {
                total += audit(3, random.nextInt(10), random.nextInt(16));
            } catch (RefusedException e) {
                total += e.getCause().getClass().getName().length();
            }
        }
        return total + audits;
    }
}
