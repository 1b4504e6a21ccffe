package vitrine.junit;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The classes and methods to run. A method's name stands for all its overloads and parameters. */
final class Selection {
    private final Set<String> selectors = new LinkedHashSet<>();
    private final List<Class<?>> classes = new ArrayList<>();

    Selection(String[] selectors, Report report) {
        var names = new LinkedHashSet<String>();
        for (String selector : selectors) {
            this.selectors.add(selector);
            names.add(selector.split("#")[0]);
        }
        for (String name : names) {
            try {
                classes.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
            } catch (ClassNotFoundException | LinkageError e) {
                report.added(name, null, name, name, null, false);
                report.finished(name, Report.FAILED, e);
            }
        }
    }

    List<Class<?>> classes() {
        return classes;
    }

    /** A class that is chosen whole brings its nested classes and the members of its suite. */
    boolean isWhole(String className) {
        int outer = className.lastIndexOf('$');
        return selectors.contains(className) || outer > 0 && isWhole(className.substring(0, outer));
    }

    boolean includes(String className, String methodName) {
        return isWhole(className) || selectors.contains(String.join("#", className, methodName));
    }
}
