package vitrine.junit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Runs tests with whichever JUnit is on the class path. The arguments are {@code --report=FILE}, if a report is wanted,
 * and then classes and methods, as in {@code shop.CartTest} and {@code shop.CartTest#total}. The status is 1 where a
 * test has failed, and 2 where there was none.
 */
public final class Runner {
    private static final String REPORT = "--report=";

    private Runner() {}

    public static void main(String[] args) throws IOException {
        boolean reports = args.length > 0 && args[0].startsWith(REPORT);
        var report = new Report(reports ? new FileOutputStream(args[0].substring(REPORT.length())) : OutputStream.nullOutputStream());
        var selection = new Selection(Arrays.copyOfRange(args, reports ? 1 : 0, args.length), report);
        if (isPresent("org.junit.runner.JUnitCore")) {
            JUnit4.run(selection, report);
        }
        if (isPresent("org.junit.platform.launcher.Launcher") && isPresent("org.junit.jupiter.engine.JupiterTestEngine")) {
            Platform.run(selection, report);
        }
        // A test may have left threads running.
        System.exit(report.end());
    }

    private static boolean isPresent(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/').concat(".class")) != null;
    }
}
