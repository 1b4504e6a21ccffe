/**
 * Four results that surprise, until you see the bytecode.
 * Guess each one, then step by instruction and watch
 * the operand stack.
 */
public class Puzzlers {
    public static void main(String[] args) {
        System.out.println("i = i++ leaves " + increment());
        System.out.println("finally returns " + tooLate());
        System.out.println("127 is 127: " + sameBox(127));
        System.out.println("128 is 128: " + sameBox(128));
        System.out.println("a day in microseconds: " + microsPerDay(24));
    }

    static int increment() {
        int i = 5;
        // The old value waits on the stack while iinc runs.
        i = i++;
        return i;
    }

    static int tooLate() {
        int result = 1;
        try {
            // A hidden local keeps it while finally runs.
            return result;
        } finally {
            result = 2;
        }
    }

    static boolean sameBox(int value) {
        // Integer.valueOf shares the boxes of small numbers.
        Integer a = value;
        Integer b = value;
        return a == b;
    }

    static long microsPerDay(int hours) {
        // i2l comes after the overflow.
        return hours * 60 * 60 * 1000 * 1000;
    }
}
