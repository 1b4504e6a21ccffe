package vitrine.javac;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * Runs javac. While the user edits the same classes, it keeps javac's context with the library's symbols in it, which
 * makes a small compile about eight times faster.
 */
final class Compiler {
    record Result(List<ClassOutput> classes, List<String> jarMainClasses, List<Problem> problems) {}

    // Without the two lints, javac's only word on them is a note that says to recompile with these options.
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-Xlint:deprecation,unchecked");

    private MemoryFileManager files;
    private List<String> filesClassPath;
    private JavacTaskPool context;
    /** The top-level classes that the context has seen. Its packages keep them for good, so no others may follow. */
    private Set<String> contextClasses;

    Result compile(List<Source> sources, List<String> classPath) throws IOException {
        if (!classPath.equals(filesClassPath)) {
            if (files != null) {
                files.close();
            }
            files = new MemoryFileManager(classPath);
            filesClassPath = classPath;
            context = null;
        }
        var problems = new ArrayList<Problem>();
        List<String> mainClasses = jarMainClasses(classPath, problems);
        if (sources.isEmpty() || !problems.isEmpty()) {
            return new Result(List.of(), mainClasses, problems);
        }
        // A class on the class path may refer to one in the sources, and would keep the last compile's symbol for it.
        if (context == null || !classPath.isEmpty()) {
            dropContext();
        }
        Round round = runJavac(sources);
        if (!contextClasses.isEmpty() && !round.canFollow(contextClasses)) {
            dropContext();
            round = runJavac(sources);
        }
        contextClasses.addAll(round.topLevelClasses);
        return new Result(round.classes, mainClasses, round.problems);
    }

    /** Compiles sources whose package no program uses, so that they don't stand in the way of the next compile. */
    void warmUp(Source source) throws IOException {
        compile(List.of(source), List.of());
        contextClasses.clear();
    }

    private void dropContext() {
        context = new JavacTaskPool(1);
        contextClasses = new HashSet<>();
    }

    private static final class Round {
        final List<Problem> problems = new ArrayList<>();
        final Set<String> topLevelClasses = new HashSet<>();
        List<ClassOutput> classes;
        boolean crashed;

        /** A syntax error stops javac before it enters any class. */
        boolean canFollow(Set<String> earlier) {
            boolean onlyParsed = topLevelClasses.isEmpty() && !problems.isEmpty();
            return !crashed && (onlyParsed || topLevelClasses.equals(earlier));
        }
    }

    private Round runJavac(List<Source> sources) {
        var round = new Round();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var otherOutput = new StringWriter();
        try {
            context.getTask(otherOutput, files, diagnostics, OPTIONS, null, sources, task -> {
                Context services = ((BasicJavacTask) task).getContext();
                Log log = Log.instance(services);
                if (!task.call() && log.nerrors == 0) {
                    throw new IllegalStateException("javac failed without an error");
                }
                for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
                    if (!diagnostic.getCode().equals("compiler.note.compressed.diags")) {
                        round.problems.add(describe(diagnostic, log));
                    }
                }
                forgetSourceClasses(Symtab.instance(services), round.topLevelClasses);
                return null;
            });
        } catch (RuntimeException | VirtualMachineError e) {
            // The pool does not take back a context whose task threw.
            round.crashed = true;
            round.problems.add(Problem.error("vitrine.javac.crashed", (e + "\n" + otherOutput).strip()));
        }
        round.classes = files.takeOutputs();
        return round;
    }

    /** The pool looks for these in the syntax trees, from which code generation has taken the nested ones. */
    static void forgetSourceClasses(Symtab symbols, Set<String> topLevelClasses) {
        var declared = new ArrayList<ClassSymbol>();
        for (ClassSymbol symbol : symbols.getAllClasses()) {
            if (symbol.sourcefile instanceof Source) {
                declared.add(symbol);
            }
        }
        for (ClassSymbol symbol : declared) {
            if (symbol.owner instanceof PackageSymbol) {
                topLevelClasses.add(symbol.flatName().toString());
            }
            symbols.removeClass(symbol.packge().modle, symbol.flatName());
        }
    }

    static Problem describe(Diagnostic<? extends JavaFileObject> diagnostic, Log log) {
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
