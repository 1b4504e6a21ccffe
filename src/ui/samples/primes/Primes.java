/**
 * Finds primes until you stop it. Press Run, and
 * change the stress level while it works.
 */
public class Primes {
    public static void main(String[] args) throws Exception {
        for (int from = 0; ; from += 1000) {
            try {
                int twin = twinAfter(from);
                System.out.println(from + ": " + twin);
            } catch (IllegalStateException none) {
                System.out.println(from + ": no twins");
            }
            Thread.sleep(100);
        }
    }

    static int twinAfter(int from) {
        for (int n = from; n < from + 100; n++) {
            if (isPrime(n) && isPrime(n + 2)) {
                return n;
            }
        }
        throw new IllegalStateException();
    }

    static boolean isPrime(int n) {
        for (int d = 2; d <= n / d; d++) {
            if (n % d == 0) {
                return false;
            }
        }
        return n > 1;
    }
}
