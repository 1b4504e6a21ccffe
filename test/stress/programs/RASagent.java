package nsk.share;

/** Changes the HotSwap mode as its arguments say, with a few calls to a tested class after each change. */
public class RASagent {
    static native int setHotSwapMode(boolean verbose, int mode, String shortName);

    static class Early {
        static int calls;

        static void call() {
            calls++;
        }
    }

    static class Late {
        static void call() {
            Early.call();
        }
    }

    public static void main(String[] args) {
        Early.call();
        for (String change : args) {
            String[] parts = change.split(":");
            int status = setHotSwapMode(true, Integer.parseInt(parts[0]), parts.length > 1 ? parts[1] : null);
            Late.call();
            Late.call();
            System.out.println(status + " " + Early.calls);
        }
        System.exit(5);
    }
}
