// collect every: 1m
import static support.Op.*;
import static support.Show.*;

import java.util.List;
import java.util.function.*;
import support.Assembler;
import support.MemoryLoader;

/** Format checks (JVMS 4.8) end in catchable errors. */
public class MalformedClasses {
    static void link(String label, Assembler type) {
        failureKind(label, () -> Class.forName(type.binaryName(), true, new MemoryLoader("test").add(type)));
    }

    static Assembler.Code method(String descriptor) {
        return new Assembler("A").staticMethod("m", descriptor);
    }

    static Assembler withMethod(Assembler type, int flags, String name) {
        if ((flags & (ABSTRACT | NATIVE)) != 0) return type.methodWithoutCode(flags, name, "()V");
        return type.method(flags, name, "()V", 1).op(ACONST_NULL, ATHROW).end();
    }

    /** Tries each flag alone and on top of the usual ones, and prints the combinations that load. */
    static void sweep(String label, IntFunction<Assembler> make) {
        StringBuilder accepted = new StringBuilder();
        for (int usual : new int[] {0, PUBLIC, PUBLIC | ABSTRACT, PUBLIC | STATIC | FINAL, INTERFACE | ABSTRACT}) {
            for (int flag = 1; flag <= 0x4000; flag <<= 1) {
                try {
                    new MemoryLoader("test").define(make.apply(usual | flag));
                    accepted.append(' ').append(Integer.toHexString(usual | flag));
                } catch (ClassFormatError e) {
                    accepted.append(" -");
                }
            }
        }
        show(label, accepted);
    }

    public static void main(String[] args) {
        link("duplicate field", new Assembler("A").field(0, "x", "I").field(0, "x", "I"));
        link("duplicate method", method("()V").op(RETURN).end().staticMethod("m", "()V").op(RETURN).end());
        link("bad descriptor", new Assembler("A").field(0, "x", "Q"));
        link("bad modifiers", new Assembler("A").flags(PUBLIC | FINAL | ABSTRACT));
        link("no code", new Assembler("A").methodWithoutCode(PUBLIC, "m", "()V"));
        for (int version : new int[] {48, 51, 61}) {
            Supplier<Assembler> plain = () -> new Assembler("A").version(version).flags(ABSTRACT);
            for (Supplier<Assembler> owner : List.of(plain, () -> plain.get().asInterface())) {
                sweep("field", flags -> owner.get().field(flags, "x", "I"));
                sweep("method", flags -> withMethod(owner.get(), flags, "m"));
                sweep("constructor", flags -> withMethod(owner.get(), flags, "<init>"));
            }
            sweep("class", flags -> plain.get().flags(flags));
        }
        link("well formed", method("()I").op(ICONST_1, IRETURN).end());
    }
}
