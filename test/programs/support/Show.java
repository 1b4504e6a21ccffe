package support;

import java.util.Arrays;

/** Prints results and failures in a form that is the same in every run. */
public final class Show {
    public interface Action {
        void run() throws Throwable;
    }

    public interface Computation {
        Object compute() throws Throwable;
    }

    private Show() {}

    public static void show(String label, Object value) {
        String text = Arrays.deepToString(new Object[] {value});
        System.out.println(label + ": " + text.substring(1, text.length() - 1));
    }

    /** Prints the value, or else what was thrown and its causes. */
    public static void result(String label, Computation computation) {
        try {
            show(label, computation.compute());
        } catch (Throwable thrown) {
            show(label, describe(thrown));
        }
    }

    public static void attempt(String label, Action action) {
        result(label, () -> {
            action.run();
            return "completed";
        });
    }

    /** For failures whose message the specification leaves open. */
    public static void failureKind(String label, Action action) {
        try {
            action.run();
            show(label, "completed");
        } catch (Throwable thrown) {
            show(label, thrown.getClass().getName());
        }
    }

    public static String describe(Throwable thrown) {
        String text = withoutAddresses(thrown.toString());
        return thrown.getCause() == null ? text : text + " <- " + describe(thrown.getCause());
    }

    /** Identity hashes and the suffixes of hidden classes differ from run to run. */
    public static String withoutAddresses(String text) {
        return text.replaceAll("@(0x)?[0-9a-f]{1,8}\\b", "@id").replaceAll("0x[0-9a-f]{8,16}", "0xADDRESS");
    }
}
