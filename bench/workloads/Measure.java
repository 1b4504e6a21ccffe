import java.util.concurrent.Callable;

/**
 * Runs a workload once, and then for a number of rounds, or for `-Dmillis` if that is longer. Prints its checksum, and
 * the nanoseconds of the fastest round, or with `-Dmean=true` of the mean one.
 */
public class Measure {
    public static void main(String[] args) throws Exception {
        Callable<?> workload = (Callable<?>) Class.forName(args[0]).getConstructor().newInstance();
        Object checksum = workload.call();
        long end = System.nanoTime() + Long.getLong("millis", 0) * 1_000_000;
        long best = Long.MAX_VALUE, sum = 0;
        int round = 0;
        for (; round < Integer.parseInt(args[1]) || System.nanoTime() < end; round++) {
            long start = System.nanoTime();
            Object again = workload.call();
            long took = System.nanoTime() - start;
            best = Math.min(best, took);
            sum += took;
            if (!again.equals(checksum)) throw new AssertionError(again + " after " + checksum);
        }
        System.out.println(checksum + " " + (Boolean.getBoolean("mean") ? sum / round : best));
    }
}
