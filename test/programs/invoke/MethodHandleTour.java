import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;
import static support.Show.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.IntBinaryOperator;

public class MethodHandleTour {
    static class Account {
        static String bank = "first";
        private long cents;

        Account(long cents) { this.cents = cents; }
        private double share(int parts) { return (double) cents / parts; }
        @Override public String toString() { return "Account " + cents; }
    }

    static class Lazy {
        static { System.out.println("Lazy initialized"); }
        static int answer() { return 42; }
    }

    static boolean positive(int n) { return n > 0; }
    static int fail(int n) { throw new IllegalArgumentException("bad " + n); }
    static int step(int total, int i) { return total + i * i; }
    static String recover(IllegalArgumentException e) { return e.getMessage() + " from " + e.getStackTrace()[1].getMethodName(); }
    @Override public String toString() { return "overridden"; }

    public static void main(String[] args) throws Throwable {
        Lookup lookup = lookup();
        Class<?> self = MethodHandleTour.class;
        Account account = (Account) lookup.findConstructor(Account.class, methodType(void.class, long.class)).invokeExact(1000L);
        MethodHandle share = lookup.findVirtual(Account.class, "share", methodType(double.class, int.class));
        show("exact", (double) share.invokeExact(account, 8));
        show("converted", share.invoke((Object) account, (Object) (short) 3));
        lookup.findSetter(Account.class, "cents", long.class).invoke(account, 7);
        lookup.findStaticSetter(Account.class, "bank", String.class).invoke("second");
        show("fields", lookup.findGetter(Account.class, "cents", long.class).invoke(account) + Account.bank);
        show("interface", (int) lookup.findVirtual(List.class, "size", methodType(int.class)).invoke(List.of(1, 2)));
        show("virtual", lookup.findVirtual(Object.class, "toString", methodType(String.class)).invoke(account));
        show("special", withoutAddresses((String) lookup.findSpecial(Object.class, "toString", methodType(String.class), self).invoke(new MethodHandleTour())));
        show("varargs", lookup.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, 2L, "three"));
        MethodHandle answer = lookup.findStatic(Lazy.class, "answer", methodType(int.class));
        show("found", lookup.revealDirect(answer));
        show("called", answer.invoke());
        show("reflected", lookup.revealDirect(lookup.unreflect(String.class.getMethod("length"))).reflectAs(java.lang.reflect.Method.class, lookup));

        MethodHandle unary = identity(int.class);
        MethodHandle fail = lookup.findStatic(self, "fail", unary.type());
        MethodHandle guarded = guardWithTest(lookup.findStatic(self, "positive", methodType(boolean.class, int.class)), unary, fail);
        MethodHandle text = filterReturnValue(guarded, lookup.findStatic(Integer.class, "toBinaryString", methodType(String.class, int.class)));
        MethodHandle safe = catchException(text, IllegalArgumentException.class,
                lookup.findStatic(self, "recover", methodType(String.class, IllegalArgumentException.class)));
        show("combined", (String) safe.invokeExact(10) + " " + (String) safe.invokeExact(-1));
        MethodHandle step = lookup.findStatic(self, "step", methodType(int.class, int.class, int.class));
        show("loop", countedLoop(constant(int.class, 10), constant(int.class, 0), step).invoke());
        show("permuted", permuteArguments(step, step.type(), 1, 0).invokeWithArguments(3, 4));
        show("spread", insertArguments(step, 0, 100).asSpreader(int[].class, 1).invoke(new int[] {5}));
        show("invoker", (double) exactInvoker(share.type()).invokeExact(share, account, 2));
        show("as an interface", MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, step).applyAsInt(1, 9));
        int total = 0;
        // More calls than the threshold at which the library customizes a handle's form.
        for (int i = 0; i < 300; i++) total = (int) step.invokeExact(total, i);
        show("hot", total);
        SwitchPoint point = new SwitchPoint();
        MethodHandle switched = point.guardWithTest(constant(String.class, "valid"), constant(String.class, "invalid"));
        show("switch point", switched.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show("switch point", switched.invoke());

        result("wrong type", () -> share.invokeExact(account, 1));
        result("wrong class", () -> share.invoke("text", 1));
        failureKind("null receiver", () -> share.invoke(null, 1));
        result("no method", () -> lookup.findVirtual(String.class, "absent", methodType(void.class)));
        result("no field", () -> lookup.findGetter(Account.class, "cents", int.class));
        failureKind("not static", () -> lookup.findStatic(String.class, "length", methodType(int.class)));
        failureKind("private", () -> lookup.findGetter(String.class, "value", byte[].class));
        result("by reflection", () -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(unary, (Object) new Object[] {1}));
    }
}
