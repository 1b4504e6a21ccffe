/** NaN, signed zero, subnormals, rounding and saturating conversions. */
public class FloatingPoint {
    static final double[] VALUES = {
        0.0, -0.0, 1.0, -1.5, 0.1, 2.5, 16777217.0, 2147483647.5, -2147483649.0, 9.3e18, 1e-45, 3.5e38,
        Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    static void row(Object... values) {
        StringBuilder line = new StringBuilder();
        for (Object value : values) line.append(value).append(' ');
        System.out.println(line);
    }

    public static void main(String[] args) {
        for (double a : VALUES) {
            float f = (float) a;
            row(a, f, (double) f, -a, -f, (int) a, (long) a, (int) f, (long) f, (short) a, (int) (char) f);
            row(Math.abs(a), Math.abs(f), Math.sqrt(a), Math.floor(a), Math.ceil(a), Math.rint(a), Math.round(a), Math.round(f));
            row(Double.doubleToLongBits(a), Float.floatToIntBits(f), Double.toHexString(a), Math.ulp(a), Math.nextUp(f));
            for (double b : VALUES) {
                float g = (float) b;
                row(a + b, a - b, a * b, a / b, a % b, a < b, a <= b, a == b, a > b, a >= b, Math.min(a, b), Math.max(a, b));
                row(f + g, f - g, f * g, f / g, f % g, f < g, f <= g, f != g, f > g, f >= g, Math.min(f, g), Math.max(f, g));
            }
        }
        // Rounding to double first would give another float for the second value.
        for (long n : new long[] {16777217, (1L << 60) + (1L << 36) + 1, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE}) {
            row((float) n, (double) n, (float) (int) n, (double) (int) n);
        }
        row(Long.toHexString(Double.doubleToRawLongBits(Double.longBitsToDouble(0x7ff8000000000123L))));
        row(Integer.toHexString(Float.floatToRawIntBits(Float.intBitsToFloat(0xffc00123))));
        row(Math.fma(0.1, 10, -1), Double.parseDouble("2.2250738585072011e-308"), Float.parseFloat("1.00000017881393421514957253748434595763683319091796875"));
    }
}
