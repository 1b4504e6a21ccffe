/**
 * Press Debug, flag a few frames on the stack, and resume.
 * Frame pops tells how each ended: the inner calls return,
 * until one overflows and its exception leaves the rest.
 */
public class Unwinding {
    public static void main(String[] args) {
        try {
            System.out.println(power(5));
        } catch (ArithmeticException e) {
            System.out.println("too large for an int");
        }
    }

    /** 1000 to the power of n. */
    static int power(int n) {
        if (n == 1) {
            return 1000;
        }
        int rest = power(n - 1);
        return Math.multiplyExact(1000, rest);
    }
}
