package vitrine.javac;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/** Runs javac. Each compile has a fresh context, so none can affect the next; the file manager is kept. */
final class Compiler {
    record Result(List<ClassOutput> classes, List<String> jarMainClasses, List<Problem> problems) {}

    // Without the two lints, javac's only word on them is a note that says to recompile with these options.
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-Xlint:deprecation,unchecked");

    private final JavacTool tool = JavacTool.create();
    private MemoryFileManager files;
    private List<String> filesClassPath;

    Result compile(List<Source> sources, List<String> classPath) throws IOException {
        var problems = new ArrayList<Problem>();
        List<String> mainClasses = jarMainClasses(classPath, problems);
        if (sources.isEmpty() || !problems.isEmpty()) {
            return new Result(List.of(), mainClasses, problems);
        }
        if (!classPath.equals(filesClassPath)) {
            if (files != null) {
                files.close();
            }
            files = new MemoryFileManager(
                    tool.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8), classPath);
            filesClassPath = classPath;
        }
        runJavac(sources, problems);
        return new Result(files.takeOutputs(), mainClasses, problems);
    }

    private void runJavac(List<Source> sources, List<Problem> problems) {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var otherOutput = new StringWriter();
        var task = (BasicJavacTask) tool.getTask(otherOutput, files, diagnostics, OPTIONS, null, sources);
        Log log = Log.instance(task.getContext());
        boolean crashed;
        try {
            crashed = !task.call() && log.nerrors == 0;
        } catch (RuntimeException | VirtualMachineError e) {
            otherOutput.append(e.toString());
            crashed = true;
        }
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (!diagnostic.getCode().equals("compiler.note.compressed.diags")) {
                problems.add(describe(diagnostic, log));
            }
        }
        if (crashed) {
            problems.add(Problem.error("vitrine.javac.crashed", otherOutput.toString().strip()));
        }
    }

    private static Problem describe(Diagnostic<? extends JavaFileObject> diagnostic, Log log) {
        JCDiagnostic own = diagnostic instanceof ClientCodeWrapper.DiagnosticSourceUnwrapper wrapper
                ? wrapper.d
                : (JCDiagnostic) diagnostic;
        String severity = switch (diagnostic.getKind()) {
            case ERROR -> "error";
            case WARNING, MANDATORY_WARNING -> "warning";
            case NOTE, OTHER -> "note";
        };
        // getMessage would say java.lang.String where the command line says String.
        String message = log.getDiagnosticFormatter().formatMessage(own, Locale.ROOT);
        String path = diagnostic.getSource() instanceof Source source ? source.getName() : "";
        return new Problem(severity, diagnostic.getCode(), message, path, (int) diagnostic.getStartPosition(),
                (int) diagnostic.getEndPosition(), (int) diagnostic.getPosition());
    }

    private static List<String> jarMainClasses(List<String> classPath, List<Problem> problems) {
        var names = new ArrayList<String>();
        for (String entry : classPath) {
            if (!new File(entry).isFile()) {
                continue;
            }
            try (var jar = new JarFile(entry, false)) {
                Manifest manifest = jar.getManifest();
                String name = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
                if (name != null) {
                    names.add(name.strip());
                }
            } catch (IOException e) {
                problems.add(Problem.error("vitrine.jar.unreadable", entry + " is not a readable JAR: " + e.getMessage()));
            }
        }
        return names;
    }
}
