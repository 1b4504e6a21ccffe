import static support.Op.*;
import static support.Show.*;

import support.Assembler;
import support.MemoryLoader;

/** Instructions and operand shapes that javac never writes. */
public class RareInstructions {
    public static void five(int a, int b, int c, int d, int e) {
        System.out.println("" + a + b + c + d + e);
    }

    public static void six(int a, int b, int c, int d, int e, int f) {
        System.out.println("" + a + b + c + d + e + f);
    }

    public static void main(String[] args) {
        Assembler type = new Assembler("Rare").version(49).field(STATIC, "flag", "Z").field(STATIC, "small", "B");
        String self = "RareInstructions";
        type.staticMethod("shuffles", "()V")
                .op(ICONST_1, ICONST_2, ICONST_3, ICONST_4, DUP_X1).invoke(INVOKESTATIC, self, "five", "(IIIII)V")
                .op(ICONST_1, ICONST_2, ICONST_3, ICONST_4, DUP_X2).invoke(INVOKESTATIC, self, "five", "(IIIII)V")
                .op(ICONST_1, ICONST_2, ICONST_3, ICONST_4, DUP2_X1).invoke(INVOKESTATIC, self, "six", "(IIIIII)V")
                .op(ICONST_1, ICONST_2, ICONST_3, ICONST_4, DUP2_X2).invoke(INVOKESTATIC, self, "six", "(IIIIII)V")
                .op(ICONST_1, ICONST_2, SWAP, DUP2, ICONST_3, ICONST_4, POP2, NOP, ICONST_0).invoke(INVOKESTATIC, self, "five", "(IIIII)V")
                .op(RETURN).end();
        type.staticMethod("referenceUnderLong", "()Ljava/lang/Object;")
                .construct("java/util/ArrayList").op(LCONST_1, DUP2_X1, POP2, DUP_X2, ICONST_2, SWAP)
                .invoke(INVOKESTATIC, "java/lang/System", "gc", "()V").op(POP, POP, POP2, ARETURN).end();
        type.method(PUBLIC | STATIC, "wide", "(IJFDLjava/lang/String;)D", 400)
                .op(ILOAD, 0, WIDE).op2(ISTORE, 300).op(LLOAD, 1, WIDE).op2(LSTORE, 301).op(FLOAD, 3, WIDE).op2(FSTORE, 303)
                .op(DLOAD, 4, WIDE).op2(DSTORE, 398).op(ALOAD, 6, WIDE).op2(ASTORE, 256).op(WIDE).op2(IINC, 300).op(0x80, 0)
                .invoke(INVOKESTATIC, "java/lang/System", "gc", "()V")
                .op(WIDE).op2(ALOAD, 256).invoke(INVOKEVIRTUAL, "java/lang/String", "length", "()I")
                .op(WIDE).op2(ILOAD, 300).op(IADD, I2D, WIDE).op2(LLOAD, 301).op(L2D, DADD, WIDE).op2(FLOAD, 303)
                .op(F2D, DADD, WIDE).op2(DLOAD, 398).op(DADD, DRETURN).end();
        type.staticMethod("farJumps", "(I)I")
                .op(ICONST_0, ISTORE, 1).label("loop").jump(GOTO_W, "far").op(new int[40_000]).label("far")
                .op(IINC, 1, 3, IINC, 0, -1, ILOAD, 0).jump(IFEQ, "done").jump(GOTO_W, "loop")
                .label("done").op(ILOAD, 1, IRETURN).end();
        type.staticMethod("narrowedFields", "()I")
                .op(ICONST_2).field(PUTSTATIC, "Rare", "flag", "Z").op2(SIPUSH, 0x1FF).field(PUTSTATIC, "Rare", "small", "B")
                .field(GETSTATIC, "Rare", "flag", "Z").field(GETSTATIC, "Rare", "small", "B").op(IADD, IRETURN).end();
        type.staticMethod("narrowedElement", "()I")
                .op(ICONST_1, NEWARRAY, 4, DUP, ICONST_0, ICONST_3, BASTORE, ICONST_0, BALOAD, IRETURN).end();
        type.staticMethod("tooBig", "()B").op2(SIPUSH, 0x180).op(IRETURN).end();
        type.staticMethod("narrowedResult", "()I").invoke(INVOKESTATIC, "Rare", "tooBig", "()B").op(IRETURN).end();
        type.staticMethod("leftovers", "()I").op(LCONST_1, ACONST_NULL, ICONST_4, IRETURN).end();
        type.staticMethod("exitUnowned", "()V").string("lock").op(MONITOREXIT, RETURN).end();
        type.staticMethod("unlockOutOfOrder", "()V")
                .string("a").op(MONITORENTER).string("b").op(MONITORENTER).string("a").op(MONITOREXIT).string("b").op(MONITOREXIT, RETURN).end();

        Class<?> rare = new MemoryLoader("rare").define(type);
        for (String name : new String[] {"shuffles", "referenceUnderLong", "narrowedFields", "narrowedElement", "narrowedResult", "leftovers"}) {
            result(name, () -> Assembler.call(rare, name));
        }
        result("wide", () -> Assembler.call(rare, "wide", 1, 1L << 40, 0.5f, 0.25, new String("four")));
        result("farJumps", () -> Assembler.call(rare, "farJumps", 5));
        for (String name : new String[] {"exitUnowned", "unlockOutOfOrder"}) failureKind(name, () -> Assembler.call(rare, name));
    }
}
