import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;

/** Assertions, and the second route to the VM's state: natives that the test's agent implements. */
final class Witness {
    /** The code events of the class {@code Subject} since the last call, as in "+sum 4@2 -sum". */
    static native String events();

    /** The names of the methods in the compiler's queue. */
    static native String queue();

    /** The names of the methods that the newest code has inlined. */
    static native String inlined();

    static void equal(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError("expected <" + expected + "> but was <" + actual + ">");
        }
    }

    static void holds(boolean condition) {
        equal(true, condition);
    }

    static void contains(String text, String part) {
        if (!text.contains(part)) {
            throw new AssertionError("no <" + part + "> in " + text);
        }
    }

    /** Returns the message. */
    static String fails(Class<? extends Throwable> type, Runnable action) {
        try {
            action.run();
        } catch (Throwable e) {
            equal(type, e.getClass());
            return e.getMessage();
        }
        throw new AssertionError("no " + type.getName());
    }

    /** Calls each public method of the classes that are named, and prints the name of each that passes. */
    public static void main(String[] args) throws Exception {
        for (String name : args) {
            runAll(Class.forName(name));
        }
    }

    private static void runAll(Class<?> test) throws Exception {
        Method[] methods = test.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0) {
                method.invoke(test.getDeclaredConstructor().newInstance());
                System.out.println("ok " + method.getName());
            }
        }
    }
}
