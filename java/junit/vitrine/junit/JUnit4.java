package vitrine.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import junit.framework.TestCase;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4's and 3's tests by JUnit 4 itself, so that a workspace's own copy needs no other JAR. */
final class JUnit4 extends RunListener {
    private final Report report;
    private final String rootId;
    /** Equal descriptions come in turn, as when a suite holds a class twice. */
    private final Map<Description, Deque<String>> ids = new HashMap<>();
    private int count;
    private final Map<Description, Throwable> failures = new HashMap<>();
    private final Map<Description, Throwable> assumptions = new HashMap<>();
    private final Map<Description, String> running = new HashMap<>();

    private JUnit4(Report report, String rootId) {
        this.report = report;
        this.rootId = rootId;
    }

    static void run(Selection selection, Report report) {
        var runs = new LinkedHashMap<org.junit.runner.Runner, JUnit4>();
        for (Class<?> type : selection.classes()) {
            if (!hasTests(type)) {
                continue;
            }
            Request request = Request.aClass(type);
            if (!selection.isWhole(type.getName())) {
                request = request.filterWith(filter(selection));
            }
            org.junit.runner.Runner runner = request.getRunner();
            var listener = new JUnit4(report, "4:".concat(type.getName()));
            listener.add(runner.getDescription(), null);
            runs.put(runner, listener);
        }
        for (var run : runs.entrySet()) {
            var core = new JUnitCore();
            core.addListener(run.getValue());
            core.run(run.getKey());
        }
    }

    private static boolean hasTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) && !type.isAnnotationPresent(RunWith.class)) {
            return false;
        }
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type);
    }

    private static Filter filter(Selection selection) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                for (Description child : description.getChildren()) {
                    if (shouldRun(child)) {
                        return true;
                    }
                }
                String method = methodOf(description);
                // What is wrong with the class itself is reported as a test of this name.
                return method != null
                        && (method.equals("initializationError") || selection.includes(description.getClassName(), method));
            }

            @Override
            public String describe() {
                return "the chosen methods";
            }
        };
    }

    /** Without the parameters that follow it, as in {@code total[2]}. */
    private static String methodOf(Description description) {
        String name = description.getMethodName();
        return name == null ? null : name.split("[^\\p{javaJavaIdentifierPart}]", 2)[0];
    }

    private String add(Description description, String parent) {
        String id = parent == null ? rootId : String.join("/", rootId, Integer.toString(count++));
        ids.computeIfAbsent(description, key -> new ArrayDeque<>()).add(id);
        Class<?> type = description.getTestClass();
        String name = description.getMethodName();
        if (name == null) {
            name = type == null ? description.getDisplayName() : type.getSimpleName();
        }
        report.added(id, parent, name, type == null ? null : type.getName(), methodOf(description), description.isTest());
        for (Description child : description.getChildren()) {
            add(child, id);
        }
        return id;
    }

    /** A runner may report a test that it did not announce. */
    private String next(Description description) {
        if (!ids.containsKey(description) || ids.get(description).isEmpty()) {
            add(description, rootId);
        }
        return ids.get(description).remove();
    }

    @Override
    public void testStarted(Description description) {
        String id = next(description);
        running.put(description, id);
        report.started(id);
    }

    @Override
    public void testIgnored(Description description) {
        Ignore ignore = description.getAnnotation(Ignore.class);
        report.skipped(next(description), ignore == null || ignore.value().isEmpty() ? null : ignore.value());
    }

    @Override
    public void testFailure(Failure failure) {
        note(failure, failures, Report.FAILED);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        note(failure, assumptions, Report.SKIPPED);
    }

    /** A test can fail twice, as in its body and its {@code @After}. A class fails without having started. */
    private void note(Failure failure, Map<Description, Throwable> thrown, String status) {
        Description description = failure.getDescription();
        if (!running.containsKey(description)) {
            report.finished(next(description), status, failure.getException());
            return;
        }
        Throwable first = thrown.putIfAbsent(description, failure.getException());
        if (first != null && first != failure.getException()) {
            first.addSuppressed(failure.getException());
        }
    }

    @Override
    public void testFinished(Description description) {
        Throwable failure = failures.remove(description);
        Throwable assumption = assumptions.remove(description);
        String status = failure != null ? Report.FAILED : assumption != null ? Report.SKIPPED : Report.PASSED;
        report.finished(running.remove(description), status, failure != null ? failure : assumption);
    }
}
