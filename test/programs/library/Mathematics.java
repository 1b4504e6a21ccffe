import static support.Show.*;

import java.math.*;
import java.util.*;
import java.util.function.DoubleUnaryOperator;

public class Mathematics {
    static void digest(String name, DoubleUnaryOperator strict, DoubleUnaryOperator fast) {
        double[] inputs = new Random(5).doubles(200, -3, 3).map(x -> x * x * x).toArray();
        // Math may differ from StrictMath in the last place, and on HotSpot it does.
        boolean close = Arrays.stream(inputs).noneMatch(x -> Math.abs(fast.applyAsDouble(x) - strict.applyAsDouble(x)) > 2 * Math.ulp(strict.applyAsDouble(x)));
        show(name, Arrays.hashCode(Arrays.stream(inputs).map(strict).toArray()) + " " + close);
    }

    public static void main(String[] args) {
        digest("sin", StrictMath::sin, Math::sin);
        digest("cos", StrictMath::cos, Math::cos);
        digest("tan", StrictMath::tan, Math::tan);
        digest("log", StrictMath::log, Math::log);
        digest("log10", StrictMath::log10, Math::log10);
        digest("exp", StrictMath::exp, Math::exp);
        digest("cbrt", StrictMath::cbrt, Math::cbrt);
        digest("pow", x -> StrictMath.pow(1.7, x), x -> Math.pow(1.7, x));
        show("two arguments", List.of(Math.atan2(1, -2), Math.IEEEremainder(7, 2), Math.hypot(3, 4), Math.pow(2, 10), Math.pow(-8, 1.0 / 3), Math.log10(1000)));
        show("not fdlibm's", List.of(Math.exp(1), Math.log(3), Math.pow(10, -5), Math.pow(1.05, 10), Math.sin(Math.PI), Math.tan(Math.PI / 4)));

        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 300; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        BigInteger mersenne = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        show("integers", List.of(factorial.bitLength(), factorial.pow(3).mod(mersenne), factorial.sqrt().toString(36), BigInteger.TEN.modPow(factorial, mersenne), mersenne.modInverse(BigInteger.valueOf(1000))));
        show("decimals", List.of(new BigDecimal(0.1), BigDecimal.valueOf(2).sqrt(new MathContext(50)), new BigDecimal("2.345").setScale(2, RoundingMode.HALF_EVEN)));
        result("endless", () -> BigDecimal.ONE.divide(BigDecimal.valueOf(3)));
    }
}
