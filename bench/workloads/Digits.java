import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Long arithmetic and bit twiddling in the library: digits of e by BigInteger, then hashed again and again. */
public class Digits implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
        BigInteger term = BigInteger.TEN.pow(12_000);
        BigInteger sum = BigInteger.ZERO;
        for (int n = 1; term.signum() > 0; n++) {
            sum = sum.add(term);
            term = term.divide(BigInteger.valueOf(n));
        }
        byte[] digits = sum.toString().getBytes();
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (int i = 0; i < 20; i++) digest.update(digits);
        return Arrays.hashCode(digest.digest());
    }
}
