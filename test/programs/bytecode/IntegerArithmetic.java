/** Every int and long operator on the values where overflow, sign and shift distance matter. */
public class IntegerArithmetic {
    static final int[] INTS = {0, 1, -1, 7, -7, 31, 32, 33, 128, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 63, 64, -65, 1L << 32, (1L << 53) + 1, 0xFFFFFFFFL, Long.MAX_VALUE, Long.MIN_VALUE};

    static void row(long... values) {
        StringBuilder line = new StringBuilder();
        for (long value : values) line.append(value).append(' ');
        System.out.println(line);
    }

    static int comparisons(int a, int b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a > b ? 16 : 0) | (a >= b ? 32 : 0);
    }

    static int signs(int a) {
        return (a < 0 ? 1 : 0) | (a <= 0 ? 2 : 0) | (a == 0 ? 4 : 0) | (a != 0 ? 8 : 0) | (a > 0 ? 16 : 0) | (a >= 0 ? 32 : 0);
    }

    public static void main(String[] args) {
        for (int a : INTS) {
            row(-a, ~a, (byte) a, (char) a, (short) a, signs(a), Math.abs(a), a / 8, a % 8, a / -1, a % -1);
            row(Integer.bitCount(a), Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a), Integer.reverseBytes(a));
            for (int b : INTS) {
                row(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, comparisons(a, b), Math.min(a, b), Math.max(a, b));
                try {
                    row(a / b, a % b, Math.floorDiv(a, b), Math.floorMod(a, b), Integer.divideUnsigned(a, b), Math.multiplyExact(a, b));
                } catch (ArithmeticException e) {
                    System.out.println(e);
                }
            }
        }
        for (long a : LONGS) {
            row(-a, ~a, (int) a, Math.abs(a), Long.bitCount(a), Long.numberOfLeadingZeros(a), Long.numberOfTrailingZeros(a), Long.reverseBytes(a));
            for (long b : LONGS) {
                row(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, Long.compare(a, b), Math.multiplyHigh(a, b));
                try {
                    row(Long.divideUnsigned(a, b), Long.remainderUnsigned(a, b));
                } catch (ArithmeticException e) {
                    System.out.println(e);
                }
                try {
                    row(a % b, a / b, Long.remainderUnsigned(a, b), Math.addExact(a, b));
                } catch (ArithmeticException e) {
                    System.out.println(e);
                }
            }
        }
        int counter = Integer.MAX_VALUE;
        counter++;
        counter -= 30000;
        byte small = 120;
        small += 10;
        small >>>= 1;
        char letter = 0;
        letter--;
        row(counter, small, letter);
    }
}
