import java.util.Random;
import java.util.concurrent.Callable;

/** Math's transcendental functions: prices an option by simulation, with a seasonal swing in the price. */
public class Options implements Callable<Long> {
    @Override
    public Long call() {
        Random random = new Random(8);
        double payout = 0;
        for (int path = 0; path < 2000; path++) {
            double price = 100;
            for (int week = 0; week < 52; week++) {
                double shock = Math.sqrt(-2 * Math.log(1 - random.nextDouble())) * Math.cos(2 * Math.PI * random.nextDouble());
                price *= Math.exp(0.03 * shock + 0.002 * Math.sin(week * Math.PI / 26));
                payout += Math.max(0, price - 100) * Math.pow(0.999, week);
            }
        }
        // Rounded, because Math may differ between VMs in the last bit.
        return Math.round(payout);
    }
}
