package vitrine.javac;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Answers compile requests from standard input on standard output until the input ends, so that javac's classes are
 * loaded once. The other end, which documents the format, is src/vm-worker/javac/wire.ts.
 */
public final class CompileService {
    /** Touches what most programs make javac load: lambdas, records, enums, switches, and a message. */
    private static final String WARM_UP = """
        import java.util.*;

        public class WarmUp {
            enum Kind { A, B }

            record Item(Kind kind, int size) {}

            public static void main(String[] args) {
                List<Item> items = new ArrayList();
                for (var item : items) {
                    try (Scanner in = new Scanner(System.in)) {
                        int n = switch (item.kind()) { case A -> 1; case B -> in.nextInt(); };
                        System.out.println("n = " + items.stream().map(Item::size).filter(size -> size > n).count());
                    }
                }
            }
        }
        """;

    private CompileService() {}

    public static void main(String[] args) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(System.in));
        var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        // An annotation processor must not get between the two ends.
        System.setIn(InputStream.nullInputStream());
        System.setOut(System.err);
        var compiler = new Compiler();
        var expressions = new ExpressionCompiler();
        if (List.of(args).contains("--warm-up")) {
            compiler.compile(List.of(new Source("WarmUp.java", WARM_UP)), List.of(), List.of());
        }
        while (true) {
            int sourceCount;
            try {
                sourceCount = in.readInt();
            } catch (EOFException end) {
                return;
            }
            var sources = new ArrayList<Source>();
            for (int i = 0; i < sourceCount; i++) {
                sources.add(new Source(readText(in), readText(in)));
            }
            var classes = new ArrayList<ClassInput>();
            for (int i = in.readInt(); i > 0; i--) {
                classes.add(new ClassInput(readText(in), readBytes(in)));
            }
            List<String> classPath = readTexts(in);
            write(out, in.readInt() == 0
                    ? compiler.compile(sources, classes, classPath)
                    : expressions.compile(sources.get(0), readFrame(in), classPath));
        }
    }

    private static ExpressionCompiler.Frame readFrame(DataInputStream in) throws IOException {
        var fields = new ArrayList<ExpressionCompiler.Field>();
        for (int i = in.readInt(); i > 0; i--) {
            fields.add(new ExpressionCompiler.Field(readText(in), readText(in), readText(in)));
        }
        return new ExpressionCompiler.Frame(fields, readText(in), readText(in), readText(in), readTexts(in));
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        var texts = new ArrayList<String>();
        for (int i = in.readInt(); i > 0; i--) {
            texts.add(readText(in));
        }
        return texts;
    }

    private static void write(DataOutputStream out, Compiler.Result result) throws IOException {
        out.writeInt(result.classes().size());
        for (ClassOutput output : result.classes()) {
            writeText(out, output.binaryName());
            writeText(out, output.sourcePath());
            writeBytes(out, output.bytes());
        }
        out.writeInt(result.jarMainClasses().size());
        for (String name : result.jarMainClasses()) {
            writeText(out, name);
        }
        out.writeInt(result.problems().size());
        for (Problem problem : result.problems()) {
            writeText(out, problem.severity());
            writeText(out, problem.code());
            writeText(out, problem.message());
            writeText(out, problem.path());
            out.writeInt(problem.start());
            out.writeInt(problem.end());
            out.writeInt(problem.caret());
        }
        out.writeInt(result.processed() ? 1 : 0);
        if (result.processed()) {
            out.writeInt(result.generated().size());
            for (GeneratedFile file : result.generated()) {
                writeText(out, file.getName());
                writeBytes(out, file.bytes());
            }
        }
        out.flush();
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
