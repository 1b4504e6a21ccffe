package vitrine.junit;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Writes a line of JSON for each change of a test. Its type is TestChange, in src/protocol/testing.ts. */
final class Report {
    static final String PASSED = "passed";
    static final String FAILED = "failed";
    static final String SKIPPED = "skipped";

    private static final int MOST_OUTPUT_BYTES = 16_384;

    private final PrintStream file;
    private final Map<String, Long> startNs = new HashMap<>();
    /** What has been printed since a test last began or ended. */
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final PrintStream errors = System.err;
    private final Map<String, String> names = new HashMap<>();
    private boolean hasFailures;

    Report(OutputStream target) {
        file = new PrintStream(target);
        System.setOut(copying(System.out));
        System.setErr(copying(System.err));
    }

    private PrintStream copying(PrintStream stream) {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                stream.write(bytes, offset, length);
                output.write(bytes, offset, Math.max(0, Math.min(length, MOST_OUTPUT_BYTES - output.size())));
            }
        }, true, StandardCharsets.UTF_8);
    }

    /** Gives the exit status. */
    synchronized int end() {
        if (names.isEmpty()) {
            errors.println("JUnit found no test here. It passes over methods that are private or static, or return a value.");
            return 2;
        }
        return hasFailures ? 1 : 0;
    }

    synchronized void added(String id, String parent, String name, String className, String methodName, boolean isTest) {
        names.put(id, name);
        write("id", id, "parent", parent, "name", name, "className", className, "methodName", methodName, "isTest", isTest);
    }

    synchronized void started(String id) {
        output.reset();
        write("id", id, "status", "running");
        startNs.put(id, System.nanoTime());
    }

    synchronized void skipped(String id, String reason) {
        write("id", id, "status", SKIPPED, "message", reason);
    }

    synchronized void finished(String id, String status, Throwable thrown) {
        Long start = startNs.remove(id);
        Double ms = start == null ? null : (System.nanoTime() - start) / 1e6;
        String printed = output.toString(StandardCharsets.UTF_8);
        if (output.size() == MOST_OUTPUT_BYTES) {
            printed = printed.concat("\n… The rest is in Console.");
        }
        output.reset();
        String message = null;
        String trace = null;
        if (thrown != null) {
            boolean speaksForItself = thrown instanceof AssertionError || status.equals(SKIPPED);
            message = speaksForItself && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
        }
        if (thrown != null && status.equals(FAILED)) {
            hasFailures = true;
            var text = new StringWriter();
            thrown.printStackTrace(new PrintWriter(text));
            trace = text.toString();
            errors.print(String.join(" failed: ", names.get(id), trace));
        }
        write("id", id, "status", status, "ms", ms, "message", message, "trace", trace,
                "output", printed.isEmpty() ? null : printed);
    }

    /** Keys and values in turn. It leaves out the nulls, and writes ASCII alone. */
    private void write(Object... pairs) {
        var line = new StringBuilder();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] == null) {
                continue;
            }
            line.append(i == 0 ? "{\"" : ",\"").append(pairs[i]).append("\":");
            if (pairs[i + 1] instanceof String text) {
                quote(text, line);
            } else {
                line.append(pairs[i + 1]);
            }
        }
        file.writeBytes(line.append("}\n").toString().getBytes(StandardCharsets.US_ASCII));
    }

    private static void quote(String text, StringBuilder line) {
        line.append('"');
        for (char c : text.toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                line.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                line.append(c);
            }
        }
        line.append('"');
    }
}
