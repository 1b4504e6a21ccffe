package vitrine.junit;

import java.util.HashSet;
import java.util.Set;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit 5's tests, and those of any other engine on the class path but JUnit 4's. */
final class Platform implements TestExecutionListener {
    private final Report report;
    /** They are shown only where they fail. */
    private final Set<String> engines = new HashSet<>();

    private Platform(Report report) {
        this.report = report;
    }

    static void run(Selection selection, Report report) {
        var request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> type : selection.classes()) {
            request.selectors(DiscoverySelectors.selectClass(type));
        }
        PostDiscoveryFilter chosen = test -> FilterResult.includedIf(isChosen(test, selection));
        request.filters(chosen, EngineFilter.excludeEngines("junit-vintage"));
        LauncherFactory.create().execute(request.build(), new Platform(report));
    }

    private static boolean isChosen(TestDescriptor test, Selection selection) {
        TestSource source = test.getSource().orElse(null);
        return source instanceof MethodSource method && selection.includes(method.getClassName(), method.getMethodName())
                || source instanceof ClassSource type && selection.isWhole(type.getClassName())
                || test.getParent().isPresent() && isChosen(test.getParent().get(), selection);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        for (TestIdentifier engine : plan.getRoots()) {
            engines.add(engine.getUniqueId());
            addChildren(plan, engine);
        }
    }

    private void addChildren(TestPlan plan, TestIdentifier parent) {
        for (TestIdentifier child : plan.getChildren(parent)) {
            dynamicTestRegistered(child);
            addChildren(plan, child);
        }
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        TestSource source = test.getSource().orElse(null);
        String className = source instanceof ClassSource type ? type.getClassName() : null;
        String methodName = null;
        if (source instanceof MethodSource method) {
            className = method.getClassName();
            methodName = method.getMethodName();
        }
        String parent = test.getParentId().orElse(null);
        report.added(test.getUniqueId(), engines.contains(parent) ? null : parent, test.getDisplayName(), className,
                methodName, test.isTest());
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (!engines.contains(test.getUniqueId())) {
            report.started(test.getUniqueId());
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        report.skipped(test.getUniqueId(), reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String status = switch (result.getStatus()) {
            case SUCCESSFUL -> Report.PASSED;
            case ABORTED -> Report.SKIPPED;
            case FAILED -> Report.FAILED;
        };
        if (engines.contains(test.getUniqueId())) {
            if (status.equals(Report.PASSED)) {
                return;
            }
            dynamicTestRegistered(test);
        }
        report.finished(test.getUniqueId(), status, result.getThrowable().orElse(null));
    }
}
