import static java.lang.StackWalker.Option.*;
import static support.Show.*;

import java.util.*;

/** Traces through constructors, initializers, lambdas, reflection and natives, and StackWalker's view of them. */
public class StackTraces {
    static class Failure extends RuntimeException {
        Failure(String message, Throwable cause) { super(message, cause); }
    }

    static class Special extends Failure {
        final Throwable madeInside = new Throwable("made in a field initializer");
        Special() { super("special", null); }
    }

    static class Quiet extends Exception {
        Quiet() { super("quiet", null, false, false); }
    }

    static class Built {
        static final Throwable DURING_INITIALIZATION = new Throwable("initializer");
        Built() throws Exception { StackTraces.class.getDeclaredMethod("sleepBadly").invoke(null); }
    }

    static void sleepBadly() throws InterruptedException {
        Thread.sleep(-1);
    }

    static void walk(int depth) {
        if (depth > 0) {
            walk(depth - 1);
            return;
        }
        StackWalker walker = StackWalker.getInstance(RETAIN_CLASS_REFERENCE);
        show("caller", walker.getCallerClass());
        show("counts", walker.walk(frames -> frames.count()) + " " + StackWalker.getInstance(SHOW_REFLECT_FRAMES).walk(frames -> frames.count()));
        walker.walk(frames -> frames.skip(70).toList()).forEach(frame ->
                show("  frame", List.of(frame, frame.getDeclaringClass(), frame.getMethodType(), frame.getByteCodeIndex(), frame.isNativeMethod())));
    }

    public static void main(String[] args) throws Exception {
        try {
            List.of(1).forEach(n -> {
                try {
                    new Built();
                } catch (Exception e) {
                    Failure failure = new Failure("wrapped", e);
                    failure.addSuppressed(new Quiet());
                    throw failure;
                }
            });
        } catch (Failure e) {
            e.printStackTrace();
        }
        Built.DURING_INITIALIZATION.printStackTrace();
        Special special = new Special();
        special.printStackTrace();
        special.madeInside.printStackTrace();
        Optional.of(special).map(Throwable::fillInStackTrace).get().printStackTrace();
        try {
            new StringBuilder()
                    .append("a chain")
                    .insert(99, "over several lines")
                    .reverse();
        } catch (IndexOutOfBoundsException e) {
            for (StackTraceElement frame : e.getStackTrace()) {
                show("element", Arrays.asList(frame.getClassLoaderName(), frame.getModuleName(), frame.getFileName(), frame.getLineNumber()));
            }
        }
        Thread.dumpStack();
        show("own trace", Thread.currentThread().getStackTrace());
        StackTraces.class.getDeclaredMethod("walk", int.class).invoke(null, 70);
    }
}
