package vitrine.javac;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.ClassFinder;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/**
 * Runs javac. While the class path stays the same, it keeps javac's context with the JDK's symbols in it, which makes a
 * small compile about eight times faster.
 */
final class Compiler {
    record Result(List<ClassOutput> classes, List<String> jarMainClasses, List<Problem> problems,
            boolean processed, List<GeneratedFile> generated) {
        Result(List<ClassOutput> classes, List<String> jarMainClasses, List<Problem> problems) {
            this(classes, jarMainClasses, problems, false, List.of());
        }
    }

    // Without the two lints, javac's only word on them is a note that says to recompile with these options.
    private static final String LINT = "-Xlint:deprecation,unchecked";
    private static final List<String> OPTIONS = options("-g", "-proc:none", LINT);
    private static final String PROCESSORS = "META-INF/services/javax.annotation.processing.Processor";

    private MemoryFileManager files;
    private List<String> filesClassPath;
    private JavacTaskPool context;
    private boolean hasProcessors;

    /** With preview features, if the service was started for them. */
    private static List<String> options(String... usual) {
        var all = new ArrayList<>(List.of(usual));
        if (Boolean.getBoolean("vitrine.preview")) {
            all.addAll(List.of("--enable-preview", "-source", String.valueOf(Runtime.version().feature())));
        }
        return all;
    }

    /** {@code classes} come before the class path. */
    Result compile(List<Source> sources, List<ClassInput> classes, List<String> classPath) throws IOException {
        if (!classPath.equals(filesClassPath)) {
            if (files != null) {
                files.close();
            }
            files = new MemoryFileManager(classPath);
            filesClassPath = classPath;
            context = new JavacTaskPool(1);
        }
        var problems = new ArrayList<Problem>();
        List<String> mainClasses = examine(classPath, problems);
        if (sources.isEmpty() || !problems.isEmpty()) {
            return new Result(List.of(), mainClasses, problems);
        }
        files.setInputs(classes);
        if (hasProcessors) {
            runWithProcessors(sources, problems);
        } else {
            runJavac(sources, problems);
        }
        return new Result(files.takeOutputs(), mainClasses, problems, hasProcessors, files.takeGenerated());
    }

    /** In a new context, as the rounds of processing leave one in no state to be used again. */
    private void runWithProcessors(List<Source> sources, List<Problem> problems) {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var otherOutput = new StringWriter();
        var task = (BasicJavacTask) JavacTool.create()
                .getTask(otherOutput, files, diagnostics, options("-g", LINT), null, sources);
        Log log = Log.instance(task.getContext());
        String failure = null;
        try {
            if (!task.call() && log.nerrors == 0) {
                failure = otherOutput.toString();
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            var trace = new StringWriter();
            // javac wraps what a processor throws.
            (e.getCause() == null ? e : e.getCause()).printStackTrace(new PrintWriter(trace));
            failure = trace.toString().replaceAll("\n\tat (jdk\\.compiler/|vitrine\\.).*", "");
        }
        collect(diagnostics, log, problems);
        if (failure != null) {
            problems.add(Problem.error("vitrine.processor.failed", "an annotation processor failed: " + failure.strip()));
        }
    }

    private static void collect(DiagnosticCollector<JavaFileObject> diagnostics, Log log, List<Problem> problems) {
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (!diagnostic.getCode().equals("compiler.note.compressed.diags")) {
                problems.add(describe(diagnostic, log));
            }
        }
    }

    private void runJavac(List<Source> sources, List<Problem> problems) {
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var otherOutput = new StringWriter();
        try {
            context.getTask(otherOutput, files, diagnostics, OPTIONS, null, sources, task -> {
                Context services = ((BasicJavacTask) task).getContext();
                Log log = Log.instance(services);
                if (!task.call() && log.nerrors == 0) {
                    throw new IllegalStateException("javac failed without an error");
                }
                collect(diagnostics, log, problems);
                forgetAllButJdk(services);
                return null;
            });
        } catch (RuntimeException | VirtualMachineError e) {
            // The pool does not take back a context whose task threw.
            problems.add(Problem.error("vitrine.javac.crashed", (e + "\n" + otherOutput).strip()));
        }
    }

    /** A class on the class path may refer to one in the sources, so it goes too. Its package is listed again. */
    private static void forgetAllButJdk(Context services) {
        Symtab symbols = Symtab.instance(services);
        forgetClasses(symbols, symbol -> symbol.packge().modle == symbols.unnamedModule);
        for (Symbol enclosed : symbols.unnamedModule.enclosedPackages.prepend(symbols.unnamedModule.unnamedPackage)) {
            if (enclosed == symbols.rootPackage) {
                continue;
            }
            var symbol = (PackageSymbol) enclosed;
            symbol.members_field = null;
            symbol.package_info = null;
            symbol.reset();
            symbol.flags_field = symbol.isUnnamed() ? Flags.EXISTS : 0;
            symbol.completer = ClassFinder.instance(services).getCompleter();
        }
    }

    /** With the sources' own: the pool looks for those in the syntax trees, which have lost their nested classes. */
    static void forgetClasses(Symtab symbols, Predicate<ClassSymbol> isForgotten) {
        var forgotten = new ArrayList<ClassSymbol>();
        for (ClassSymbol symbol : symbols.getAllClasses()) {
            if (symbol.sourcefile instanceof Source || isForgotten.test(symbol)) {
                forgotten.add(symbol);
            }
        }
        for (ClassSymbol symbol : forgotten) {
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
        String path = diagnostic.getSource() instanceof SimpleJavaFileObject source ? source.getName() : "";
        return new Problem(severity, diagnostic.getCode(), message, path, (int) diagnostic.getStartPosition(),
                (int) diagnostic.getEndPosition(), (int) diagnostic.getPosition());
    }

    /** Looks for processors, and gives the JARs' main classes. */
    private List<String> examine(List<String> classPath, List<Problem> problems) {
        var names = new ArrayList<String>();
        hasProcessors = false;
        for (String entry : classPath) {
            if (!new File(entry).isFile()) {
                hasProcessors |= new File(entry, PROCESSORS).isFile();
                continue;
            }
            try (var jar = new JarFile(entry, false)) {
                Manifest manifest = jar.getManifest();
                String name = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
                hasProcessors |= jar.getEntry(PROCESSORS) != null;
                // The libraries that Vitrine has added are not what the user means to run.
                if (name != null && !entry.contains("/.vitrine/")) {
                    names.add(name.strip());
                }
            } catch (IOException e) {
                problems.add(Problem.error("vitrine.jar.unreadable", entry + " is not a readable JAR: " + e.getMessage()));
            }
        }
        return names;
    }
}
