import static support.Op.*;
import static support.Show.*;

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

    public static void main(String[] args) {
        link("duplicate field", new Assembler("A").field(0, "x", "I").field(0, "x", "I"));
        link("duplicate method", method("()V").op(RETURN).end().staticMethod("m", "()V").op(RETURN).end());
        link("bad descriptor", new Assembler("A").field(0, "x", "Q"));
        link("bad modifiers", new Assembler("A").flags(PUBLIC | FINAL | ABSTRACT));
        link("no code", new Assembler("A").methodWithoutCode(PUBLIC, "m", "()V"));
        link("well formed", method("()I").op(ICONST_1, IRETURN).end());
    }
}
