import static support.Show.*;

import java.lang.invoke.*;
import java.util.*;

public class StackOverflow {
    static final Object LOCK = new Object();
    static int entered;
    static int left;

    static int plain(int n) { return plain(n + 1) + 1; }
    static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

    static void guarded() {
        entered++;
        try {
            synchronized (LOCK) { guarded(); }
        } finally {
            left++;
        }
    }

    static void retry() {
        try {
            retry();
        } catch (StackOverflowError e) {
            left = plainOrZero();
        }
    }

    static int plainOrZero() { return 0; }
    static synchronized void locked() { locked(); }
    static void handled(MethodHandle self) throws Throwable { self.invokeExact(self); }

    public static void main(String[] args) throws Exception {
        try {
            plain(0);
        } catch (StackOverflowError e) {
            show("trace", e.getMessage() + " " + e.getStackTrace().length + " " + e.getStackTrace()[0] + " " + e.getStackTrace()[1023]);
        }
        attempt("with finally", StackOverflow::guarded);
        show("balanced", (entered == left) + " " + (entered > 2000) + " " + Thread.holdsLock(LOCK));
        attempt("synchronized", StackOverflow::locked);
        show("released", !Thread.holdsLock(StackOverflow.class));
        attempt("caught at the edge", StackOverflow::retry);
        List<Object> self = new ArrayList<>();
        self.add(List.of(self));
        result("in the library", self::hashCode);
        MethodHandle handle = MethodHandles.lookup().findStatic(StackOverflow.class, "handled", MethodType.methodType(void.class, MethodHandle.class));
        failureKind("through a handle", () -> handled(handle));
        show("ordinary depth", sum(5000));
        Thread roomy = new Thread(null, () -> result("a larger stack", () -> sum(100_000)), "roomy", 64 << 20);
        roomy.start();
    }
}
