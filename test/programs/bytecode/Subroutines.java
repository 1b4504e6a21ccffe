import static support.Op.*;
import static support.Show.*;

import support.Assembler;
import support.MemoryLoader;

/** jsr and ret, as compilers before Java 6 wrote finally, with collections while a subroutine runs. */
public class Subroutines {
    public static void collect() {
        System.gc();
        for (int i = 0; i < 100; i++) new StringBuilder("overwrites what moved away").reverse();
    }

    public static void main(String[] args) {
        Assembler type = new Assembler("Old").version(49);
        // Inside the subroutine, local 1 is an int for one caller and a reference for the other.
        type.staticMethod("polymorphic", "(Z)Ljava/lang/Object;")
                .op(ILOAD, 0).jump(IFEQ, "reference")
                .op2(SIPUSH, 12345).op(ISTORE, 1).jump(JSR, "finally")
                .op(ILOAD, 1).invoke(INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;").op(ARETURN)
                .label("reference").construct("java/util/TreeMap").op(ASTORE, 1).jump(JSR_W, "finally").op(ALOAD, 1, ARETURN)
                .label("finally").op(ASTORE, 2).invoke(INVOKESTATIC, "Subroutines", "collect", "()V").op(RET, 2).end();
        type.method(PUBLIC | STATIC, "nested", "(I)I", 300)
                .op(ICONST_0, ISTORE, 1)
                .label("loop").jump(JSR, "outer").op(IINC, 0, -1, ILOAD, 0).jump(IFNE, "loop").op(ILOAD, 1, IRETURN)
                .label("outer").op(ASTORE, 2, IINC, 1, 1).jump(JSR, "inner").op(RET, 2)
                .label("inner").op(WIDE).op2(ASTORE, 299).invoke(INVOKESTATIC, "Subroutines", "collect", "()V")
                .op(ILOAD, 1, ICONST_3, IMUL, ISTORE, 1, WIDE).op2(RET, 299).end();
        type.staticMethod("divide", "(I)I")
                .label("try").op(BIPUSH, 100, ILOAD, 0, IDIV, ISTORE, 1).label("end").jump(JSR, "finally").op(ILOAD, 1, IRETURN)
                .label("any").op(ASTORE, 1).jump(JSR, "finally").op(ALOAD, 1, ATHROW)
                .label("finally").op(ASTORE, 2).invoke(INVOKESTATIC, "Subroutines", "collect", "()V").op(RET, 2)
                .handler("try", "end", "any", null).end();

        Class<?> old = new MemoryLoader("old").define(type);
        result("int", () -> Assembler.call(old, "polymorphic", true));
        result("reference", () -> Assembler.call(old, "polymorphic", false));
        result("nested", () -> Assembler.call(old, "nested", 3));
        result("normally", () -> Assembler.call(old, "divide", 7));
        result("abruptly", () -> Assembler.call(old, "divide", 0));
    }
}
