import static java.lang.invoke.MethodHandles.Lookup.ClassOption.NESTMATE;
import static support.Op.*;
import static support.Show.*;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import support.Assembler;
import support.MemoryLoader;

/** Hidden classes, class data and nestmates. */
public class HiddenClasses {
    private static String secret = "shared with the nest";

    private class Inner {
        private Inner() {}
        private String peek() { return secret; }
    }

    static Object callers() {
        return Arrays.stream(new Throwable().getStackTrace()).map(StackTraceElement::getMethodName).toList();
    }

    static Assembler spy(String name) {
        return new Assembler(name).implementing("java/util/function/Supplier").constructor()
                .method(PUBLIC, "get", "()Ljava/lang/Object;", 1)
                .field(GETSTATIC, "HiddenClasses", "secret", "Ljava/lang/String;").op(ARETURN).end();
    }

    static Object ask(Class<?> type) throws Exception {
        return ((Supplier<?>) type.getConstructor().newInstance()).get();
    }

    public static void main(String[] args) throws Throwable {
        show("nest", new HiddenClasses().new Inner().peek() + " " + Inner.class.getNestHost() + Arrays.toString(Inner.class.getNestMembers()));
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> mate = lookup.defineHiddenClass(spy("Spy").toBytes(), true, NESTMATE).lookupClass();
        Class<?> stranger = lookup.defineHiddenClass(spy("Spy").toBytes(), true).lookupClass();
        show("names", withoutAddresses(mate.getName() + " " + mate.descriptorString() + " " + mate.arrayType().getName()) + " " + mate.getCanonicalName());
        show("facts", List.of(mate.isHidden(), mate == stranger, mate.getNestHost(), stranger.getNestHost() == stranger, mate.isNestmateOf(Inner.class)));
        result("nestmate", () -> ask(mate));
        result("stranger", () -> ask(stranger));
        failureKind("by name", () -> Class.forName(mate.getName()));
        failureKind("an impostor", () -> ask(lookup.defineClass(spy("Impostor").nestHost("HiddenClasses").toBytes())));
        failureKind("from another loader", () -> ask(new MemoryLoader("other").define(spy("Far").nestHost("HiddenClasses"))));
        result("another package", () -> lookup.defineHiddenClass(spy("p/Spy").toBytes(), true));

        Assembler holder = new Assembler("Holder").constructor();
        int classData = holder.bootstrap("java/lang/invoke/MethodHandles", "classData",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;");
        holder.staticMethod("data", "()Ljava/lang/Object;").op2(LDC_W, holder.dynamicConstant(classData, "_", "Ljava/util/List;")).op(ARETURN).end();
        holder.staticMethod("self", "()Ljava/lang/Object;").construct("Holder").op(ARETURN).end();
        Class<?> withData = lookup.defineHiddenClassWithClassData(holder.toBytes(), List.of(1, 2), false).lookupClass();
        show("class data", Assembler.call(withData, "data"));
        show("refers to itself", Assembler.call(withData, "self").getClass() == withData);

        Assembler relay = new Assembler("Relay").implementing("java/util/function/Supplier").constructor()
                .method(PUBLIC, "get", "()Ljava/lang/Object;", 1).invoke(INVOKESTATIC, "HiddenClasses", "callers", "()Ljava/lang/Object;").op(ARETURN).end();
        show("hidden frames", ask(lookup.defineHiddenClass(relay.toBytes(), true).lookupClass()));
        show("ordinary frames", ask(lookup.defineClass(relay.toBytes())));
    }
}
