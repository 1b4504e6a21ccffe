// collect every: 2m
import static support.Op.*;
import static support.Show.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import support.Assembler;
import support.Assembler.Code;
import support.MemoryLoader;

/** Good and bad methods, each under type inference (49), under both verifiers (50) and under type checking (61). */
public class Verification {
    static final String OBJECT = "java/lang/Object", STRING = "java/lang/String", THROWABLE = "java/lang/Throwable";
    static final String LIST = "java/util/AbstractList";

    static String link(ClassLoader loader, String name) {
        try {
            Class.forName(name, true, loader);
            return "ok";
        } catch (ClassNotFoundException | LinkageError e) {
            return e.toString().lines().findFirst().get();
        }
    }

    static void check(String label, Function<Assembler, Code> body) {
        for (int version : new int[] {49, 50, 61}) {
            Assembler type = body.apply(new Assembler("A").version(version)).end();
            show(label + " " + version, link(new MemoryLoader("test").add(type), "A"));
        }
    }

    static void method(String label, String descriptor, Function<Code, Code> body) {
        check(label, a -> body.apply(a.staticMethod("m", descriptor)));
    }

    static void constructor(String label, Function<Code, Code> body) {
        check(label, a -> body.apply(a.field(0, "own", "I").method(PUBLIC, "<init>", "(I)V", 3)));
    }

    static void inList(String label, String descriptor, Function<Code, Code> body) {
        check(label, a -> body.apply(a.extending(LIST).method(PUBLIC, "m", descriptor, 3)));
    }

    static Code callSuper(Code code) {
        return code.op(ALOAD, 0).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V");
    }

    static void assignments() {
        String[] pairs = {
            "Ljava/lang/String; Ljava/lang/Number;", "Ljava/lang/Integer; Ljava/lang/Number;",
            "Ljava/lang/Object; Ljava/lang/Runnable;", "Ljava/lang/Object; Ljava/lang/String;",
            "[I Ljava/lang/Runnable;", "[[I Ljava/lang/Runnable;", "[I Ljava/io/Serializable;", "[Z [B",
            "[[I [Ljava/lang/Cloneable;", "[[I [Ljava/lang/Runnable;", "[I [Ljava/lang/Object;",
            "[Ljava/lang/Integer; [Ljava/lang/Number;", "Ljava/lang/Cloneable; [I", "LMissing; Ljava/lang/Object;",
            "LMissing; Ljava/lang/Runnable;", "LMissing; Ljava/lang/Number;", "[I LMissing;", "I Ljava/lang/Object;"
        };
        for (String pair : pairs) method(pair, "(" + pair.replace(' ', ')'), c -> c.op(ALOAD, 0, ARETURN));
    }

    static void operands() {
        method("underflow", "()V", c -> c.op(POP, RETURN));
        method("overflow", "()V", c -> c.maxStack(1).op(LCONST_1, RETURN));
        method("float as int", "()I", c -> c.op(FCONST_0, IRETURN));
        method("half a long", "()V", c -> c.op(LCONST_1, DUP, RETURN));
        method("straddled long", "()V", c -> c.op(LCONST_1, ICONST_0, POP2, RETURN));
        method("long under int", "()V", c -> c.op(LCONST_1, ICONST_0, DUP_X2, POP, POP2, POP, RETURN));
        method("broken long", "(J)J", c -> c.op(ICONST_0, ISTORE, 1, LLOAD, 0, LRETURN));
        method("unset local", "()I", c -> c.op(ILOAD, 3, IRETURN));
        method("no such local", "()V", c -> c.op(LCONST_1, LSTORE, 7, RETURN));
        method("value from void", "()V", c -> c.op(ICONST_0, IRETURN));
        method("no value", "()I", c -> c.op(RETURN));
        method("wrong array", "([J)I", c -> c.op(ALOAD, 0, ICONST_0, IALOAD, IRETURN));
        method("null array", "()[I", c -> c.op(ACONST_NULL, ICONST_0, AALOAD, ARETURN));
        method("throws a string", "()V", c -> c.string("x").op(ATHROW));
    }

    static void structure() {
        method("no end", "()V", c -> c.op(NOP));
        method("unknown opcode", "()V", c -> c.op(RETURN, 250));
        method("cut off", "()V", c -> c.op(RETURN, SIPUSH, 0));
        method("wide pop", "()V", c -> c.op(WIDE, POP, 0, 0, RETURN));
        method("dead code", "()V", c -> c.op(RETURN, POP, RETURN));
        method("into an operand", "()V", c -> c.op2(GOTO, 1));
        method("string as class", "()V", c -> c.op2(NEW, 1).op(RETURN));
        method("new array", "()V", c -> c.type(NEW, "[I").op(RETURN));
        method("array of what", "()V", c -> c.op(ICONST_0, NEWARRAY, 3, RETURN));
        method("too deep", "()V", c -> c.op(ICONST_0).type(ANEWARRAY, "[".repeat(255) + "I").op(RETURN));
        method("dimensions", "()V", c -> c.op(ICONST_0, DUP).type(MULTIANEWARRAY, "[I").op(2, RETURN));
        method("count", "()V", c -> c.op(ACONST_NULL, DUP).invokeInterface("I", "m", "(LI;)V").op(RETURN));
        method("padding", "()V", c -> c.op(ICONST_0, LOOKUPSWITCH, 1, 1, 0, 0, 0, 11, 0, 0, 0, 0)
                .frame("end", "", "").op(RETURN));
    }

    static void frames() {
        method("no frame", "(I)V", c -> c.op(ILOAD, 0).jump(IFEQ, "end").label("end").op(RETURN));
        method("frame", "(I)V", c -> c.op(ILOAD, 0).jump(IFEQ, "end").frame("end", "int", "").op(RETURN));
        method("false frame", "(I)V", c -> c.op(ILOAD, 0).jump(IFEQ, "end").frame("end", "float", "").op(RETURN));
        method("large frame", "()V", c -> c.frame("start", "long long long long int", "").op(RETURN));
        method("no new there", "()V", c -> c.op(NOP).frame("end", "@0", "").op(RETURN));
        method("heights", "(I)V", c -> c.op(ICONST_0, ILOAD, 0).jump(IFEQ, "end").op(POP)
                .frame("end", "", "").op(RETURN));
        method("common superclass", "(Ljava/lang/Long;Ljava/lang/Short;)Ljava/lang/Number;", c -> c.op(ALOAD, 0, DUP)
                .jump(IFNULL, "end").op(POP, ALOAD, 1).frame("end", "", "java/lang/Number").op(ARETURN));
        method("common array", "([[I[Ljava/lang/Long;)[Ljava/lang/Object;", c -> c.op(ALOAD, 0, DUP)
                .jump(IFNULL, "end").op(POP, ALOAD, 1).frame("end", "", "[Ljava/lang/Object;").op(ARETURN));
        method("catches a string", "()V", c -> c.label("from").op(RETURN).frame("to", "", STRING).op(RETURN)
                .handler("from", "to", "to", STRING));
        method("store in try", "(I)I", c -> c.label("from").op(FCONST_0, FSTORE, 0, ICONST_0, IRETURN)
                .frame("to", "int", THROWABLE).op(ILOAD, 0, IRETURN).handler("from", "to", "to", null));
        method("store ends try", "(I)I", c -> c.label("from").op(FCONST_0, FSTORE, 0).label("to").op(ICONST_0, IRETURN)
                .frame("catch", "int", THROWABLE).op(ILOAD, 0, IRETURN).handler("from", "to", "catch", null));
    }

    static void construction() {
        method("raw result", "()Ljava/lang/Object;", c -> c.type(NEW, OBJECT).op(ARETURN));
        method("raw lock", "()V", c -> c.type(NEW, OBJECT).op(MONITORENTER, RETURN));
        method("raw comparison", "()V", c -> c.type(NEW, OBJECT).op(DUP).jump(IF_ACMPEQ, "end")
                .frame("end", "", "").op(RETURN));
        method("raw in a loop", "(I)V", c -> c.type(NEW, OBJECT).frame("again", "int", "@0").op(ILOAD, 0)
                .jump(IFEQ, "again").op(RETURN));
        method("twice", "()V", c -> c.construct(OBJECT).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V").op(RETURN));
        method("of another", "()V", c -> c.type(NEW, STRING).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V").op(RETURN));
        method("virtual", "()V", c -> c.type(NEW, OBJECT).invoke(INVOKEVIRTUAL, OBJECT, "<init>", "()V").op(RETURN));
        constructor("no super", c -> c.op(RETURN));
        constructor("forgotten this", c -> c.op(ACONST_NULL, ASTORE, 0).frame("end", "", "").op(RETURN));
        constructor("wrong super", c -> c.op(ALOAD, 0).invoke(INVOKESPECIAL, STRING, "<init>", "()V").op(RETURN));
        constructor("early own field", c -> callSuper(c.op(ALOAD, 0, ICONST_0).field(PUTFIELD, "A", "own", "I")).op(RETURN));
        constructor("early field", c -> callSuper(c.op(ALOAD, 0, ICONST_0).field(PUTFIELD, "A", "x", "I")).op(RETURN));
        for (int ending : new int[] {RETURN, ATHROW}) {
            constructor("super in try", c -> callSuper(c.label("from")).label("to").op(RETURN)
                    .frame("catch", "this", THROWABLE).op(ending).handler("from", "to", "catch", null));
        }
    }

    static void access() {
        for (String type : List.of("LA;", "Ljava/util/ArrayList;")) {
            inList("field of " + type, "(" + type + ")I", c -> c.op(ALOAD, 1).field(GETFIELD, LIST, "modCount", "I").op(IRETURN));
            inList("store in " + type, "(" + type + ")V", c -> c.op(ALOAD, 1, ICONST_0).field(PUTFIELD, LIST, "modCount", "I").op(RETURN));
        }
        for (String type : List.of("LA;", "[I", "Ljava/lang/Object;", "Ljava/lang/String;")) {
            Function<Code, Code> clone = c -> c.op(ALOAD, 0).invoke(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;").op(RETURN);
            method("clone of " + type, "(" + type + ")V", clone);
        }
        inList("protected constructor", "()V", c -> c.construct(LIST).op(RETURN));
        for (String owner : List.of(OBJECT, STRING)) {
            inList("special in " + owner, "()I", c -> c.op(ALOAD, 0).invoke(INVOKESPECIAL, owner, "hashCode", "()I").op(IRETURN));
        }
        inList("special on another", "()I", c -> c.string("x").invoke(INVOKESPECIAL, OBJECT, "hashCode", "()I").op(IRETURN));
    }

    static void subroutines() {
        method("keeps locals", "()I", c -> c.op(FCONST_0, FSTORE, 0).jump(JSR, "s").op(ICONST_0, ISTORE, 0).jump(JSR, "s")
                .op(ILOAD, 0, IRETURN).label("s").op(ASTORE, 1, RET, 1));
        method("changes a local", "(I)I", c -> c.jump(JSR, "s").op(ILOAD, 0, IRETURN).label("s").op(ASTORE, 0, RET, 0));
        method("recursive", "()V", c -> c.label("s").jump(JSR, "s"));
        method("loads its address", "()V", c -> c.jump(JSR, "s").label("s").op(ASTORE, 0, ALOAD, 0, RETURN));
        method("returns twice", "()V", c -> c.jump(JSR, "s").op(RET, 0).label("s").op(ASTORE, 0, RET, 0));
        method("returns to a number", "(I)V", c -> c.op(RET, 0));
        method("raw across", "()V", c -> c.type(NEW, OBJECT).op(ASTORE, 1).jump(JSR, "s").op(ALOAD, 1, RETURN)
                .label("s").op(ASTORE, 0, RET, 0));
    }

    /** The verifier asks the class's own loader, once for each name, and a failure is found again at each use. */
    static void linking() {
        List<String> asked = new ArrayList<>();
        MemoryLoader loader = new MemoryLoader("test") {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!name.startsWith("java.")) asked.add(name);
                return super.loadClass(name, resolve);
            }
        };
        Assembler user = new Assembler("User");
        Code code = user.staticMethod("m", "()V");
        for (int i = 0; i < 5; i++) {
            code.op(ACONST_NULL).type(CHECKCAST, "Sub" + i).field(PUTSTATIC, "User", "base", "LBase;");
            if (i < 4) loader.add(new Assembler("Sub" + i).extending("Base"));
        }
        loader.add(code.op(RETURN).end()).add(new Assembler("Base"));
        show("a class is missing", link(loader, "User"));
        loader.add(new Assembler("Sub4").extending("Base"));
        show("it has come", link(loader, "User"));
        show("asked for", asked);

        loader.add(new Assembler("Bad").staticMethod("m", "()V").op(POP).end()).add(new Assembler("Child").extending("Bad"));
        attempt("loading verifies nothing", () -> Class.forName("Bad", false, loader));
        for (String name : List.of("Bad", "Bad", "Child")) show(name, link(loader, name));
        failureKind("reflection", () -> Class.forName("Bad", false, loader).getDeclaredMethods());
        byte[] hidden = new Assembler("Hidden").staticMethod("m", "()V").op(POP).end().toBytes();
        failureKind("hidden", () -> java.lang.invoke.MethodHandles.lookup().defineHiddenClass(hidden, false));
    }

    public static void main(String[] args) {
        assignments();
        operands();
        structure();
        frames();
        construction();
        access();
        subroutines();
        linking();
    }
}
