import static java.lang.StackWalker.Option.*;
import static support.Show.*;

import java.util.*;
import java.util.stream.*;

public class StackWalking {
    static class Caller {
        static Class<?> ask() {
            return StackWalker.getInstance(RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static List<StackWalker.StackFrame> frames(int depth, StackWalker walker) {
        return depth > 0 ? frames(depth - 1, walker) : walker.walk(Stream::toList);
    }

    public static void main(String[] args) throws Exception {
        for (int depth : new int[] {0, 4, 5, 6, 30, 300}) show("depth", frames(depth, StackWalker.getInstance()).size());
        var top = frames(1, StackWalker.getInstance(RETAIN_CLASS_REFERENCE)).get(1);
        show("frame", List.of(top, top.getDeclaringClass(), top.getMethodType(), top.getByteCodeIndex(), top.isNativeMethod()));
        var bare = frames(0, StackWalker.getInstance(DROP_METHOD_INFO)).getFirst();
        show("class alone", bare.getClassName());
        failureKind("no method", bare::getMethodName);
        result("no class", bare::getDeclaringClass);
        show("caller", Caller.ask());
        show("reflective caller", Caller.class.getDeclaredMethod("ask").invoke(null));
        result("through a lambda", () -> frames(0, StackWalker.getInstance()));
        result("hidden frames", () -> frames(0, StackWalker.getInstance(SHOW_HIDDEN_FRAMES)).size());
        var reflected = StackWalking.class.getDeclaredMethod("frames", int.class, StackWalker.class);
        show("reflection", reflected.invoke(null, 0, StackWalker.getInstance(SHOW_REFLECT_FRAMES)));
    }
}
