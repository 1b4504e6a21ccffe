package vitrine.javac;

import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * Compiles what a user evaluates in a paused program, against that program's class files. It keeps a context of its
 * own, in which nothing is private. The VM lifts its access checks for the result.
 */
final class ExpressionCompiler {
    /** The signature is empty where the type is not generic. */
    record Field(String name, String descriptor, String signature) {}

    record Frame(List<Field> fields, String className, String methodName, String descriptor,
            List<String> knownClasses) {}

    // Without the last two, javac would call accessors that do not exist, and link each + at its first use.
    private static final List<String> OPTIONS = List.of(
            "-g", "-proc:none", "-nowarn", "-XDdisableProtectedAccessors", "-XDstringConcat=inline");

    private MemoryFileManager files;
    private List<String> filesClassPath;
    private JavacTaskPool pool;

    Compiler.Result compile(Source source, Frame frame, List<String> classPath) throws IOException {
        if (!classPath.equals(filesClassPath)) {
            if (files != null) {
                files.close();
            }
            files = new MemoryFileManager(classPath);
            filesClassPath = classPath;
            pool = new JavacTaskPool(1);
        }
        var problems = new ArrayList<Problem>();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try {
            pool.getTask(new StringWriter(), files, diagnostics, OPTIONS, null, List.of(source), task -> {
                Context context = ((JavacTaskImpl) task).getContext();
                run((JavacTaskImpl) task, frame);
                for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
                    if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                        problems.add(Compiler.describe(diagnostic, Log.instance(context)));
                    }
                }
                Compiler.forgetClasses(Symtab.instance(context), symbol -> false);
                return null;
            });
        } catch (RuntimeException | AssertionError | VirtualMachineError e) {
            problems.add(Problem.error("vitrine.javac.crashed", "javac failed: " + e));
        }
        return new Compiler.Result(files.takeOutputs(), List.of(), problems);
    }

    private static void run(JavacTaskImpl task, Frame frame) {
        Context context = task.getContext();
        OpenResolve.register(context);
        var unit = (JCCompilationUnit) task.parse().iterator().next();
        Log log = Log.instance(context);
        if (log.nerrors > 0) {
            return;
        }
        task.enter();
        var snippet = new Snippet(context, unit, frame);
        snippet.prepare();
        task.analyze();
        if (log.nerrors == 0) {
            snippet.finish();
            task.generate();
        }
    }
}
