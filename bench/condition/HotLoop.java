/** Passes one line many times. Prints its checksum, and the nanoseconds of the fastest round after the first. */
public class HotLoop {
    public static void main(String[] args) {
        long sum = 0;
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 10_000; i++) {
                sum += i; // breakpoint
            }
            if (round > 0) best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(sum + " " + best);
    }
}
