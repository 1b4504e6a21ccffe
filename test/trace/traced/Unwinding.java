package traced;

/** Exceptions that pass frames, finally and synchronized, and one that nobody catches. */
public class Unwinding {
    static int cleanups;

    static int descend(int depth) {
        if (depth == 0) throw new IllegalStateException();
        try {
            return descend(depth - 1);
        } finally {
            cleanups++;
        }
    }

    static void locked(int[] nothing) {
        synchronized (Unwinding.class) {
            read(nothing);
        }
    }

    static synchronized int read(int[] array) {
        return array[0];
    }

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    static class Doomed extends Thread {
        Doomed() {
            super("traced-doomed");
        }

        @Override
        public void run() {
            descend(0);
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            descend(2);
        } catch (IllegalStateException e) {
            cleanups = 0;
        }
        try {
            locked(null);
        } catch (NullPointerException e) {
            cleanups = 1;
        }
        try {
            parse("x");
        } catch (NumberFormatException e) {
            cleanups = parse("2");
        }
        try {
            cleanups = 1 / args.length;
        } catch (ArithmeticException e) {
            cleanups = 3;
        }
        Thread doomed = new Doomed();
        doomed.start();
        doomed.join();
    }
}
