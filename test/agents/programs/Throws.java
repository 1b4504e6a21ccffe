public class Throws {
    static int divide(int a, int b) {
        try {
            return a / b;
        } finally {
            a = -1;
        }
    }

    static void fail(int levels) {
        if (levels == 0) {
            throw new IllegalStateException("deep");
        }
        fail(levels - 1);
    }

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    public static void main(String[] args) {
        int caught = 0;
        for (int b = 1; b >= 0; b--) {
            try {
                caught += divide(6, b);
            } catch (ArithmeticException e) {
                caught++;
            }
        }
        try {
            fail(2);
        } catch (IllegalStateException e) {
            caught++;
        }
        try {
            synchronized (args) {
                caught += parse("x");
            }
        } catch (NumberFormatException e) {
            caught++;
        }
        System.out.println(caught);
    }
}
