import static support.Op.*;
import static support.Show.*;

import java.lang.invoke.*;
import java.util.Arrays;
import support.Assembler;
import support.MemoryLoader;

/** invokedynamic and dynamic constants with bootstrap methods of our own. */
public class DynamicLinking {
    static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
    static final String SITE = "(" + LOOKUP + "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";
    static final String CONSTANT = "(" + LOOKUP + "Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;";
    static final String OBJECT = "Ljava/lang/Object;";
    static MutableCallSite mutable;

    public static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type, Object... arguments) {
        System.out.println("  linking " + name + type + " in " + lookup.lookupClass().getName() + Arrays.toString(arguments));
        return switch (name) {
            case "mutable" -> mutable = new MutableCallSite(MethodHandles.constant(Object.class, "before"));
            case "failing" -> throw new IllegalStateException("no site");
            case "erring" -> throw new AssertionError("passes through");
            case "mistyped" -> new ConstantCallSite(MethodHandles.constant(int.class, 1));
            default -> new ConstantCallSite(((MethodHandle) arguments[0]).asType(type));
        };
    }

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        System.out.println("  resolving " + name + " as " + type + Arrays.toString(arguments));
        if (name.equals("failing")) throw new IllegalStateException("no constant");
        return arguments.length == 0 ? null : arguments[0];
    }

    public static void main(String[] args) {
        Assembler type = new Assembler("Dynamic");
        int plain = type.bootstrap("DynamicLinking", "site", SITE);
        int max = type.bootstrap("DynamicLinking", "site", SITE, type.methodHandle(REF_INVOKE_STATIC, "java/lang/Math", "max", "(JJ)J"),
                type.intConstant(7), type.longConstant(1L << 40), type.classConstant("[I"), type.methodType("(I)V"), type.stringConstant("s"));
        type.staticMethod("twoSites", "()J").op(LCONST_1).op2(LDC2_W, type.longConstant(9)).invokeDynamic(max, "max", "(JJ)J")
                .op(LCONST_1).invokeDynamic(max, "max", "(JJ)J").op(LRETURN).end();
        for (String name : new String[] {"mutable", "failing", "erring", "mistyped"}) {
            type.staticMethod(name, "()" + OBJECT).invokeDynamic(plain, name, "()" + OBJECT).op(ARETURN).end();
        }
        int empty = type.bootstrap("DynamicLinking", "constant", CONSTANT);
        int big = type.dynamicConstant(type.bootstrap("DynamicLinking", "constant", CONSTANT, type.longConstant(-1L << 50)), "big", "J");
        int small = type.dynamicConstant(type.bootstrap("DynamicLinking", "constant", CONSTANT, type.intConstant(-5)), "small", "I");
        int nested = type.dynamicConstant(type.bootstrap("DynamicLinking", "constant", CONSTANT, big, small), "nested", OBJECT);
        type.staticMethod("big", "()J").op2(LDC2_W, big).op(LRETURN).end();
        type.staticMethod("small", "()I").op2(LDC_W, small).op(IRETURN).end();
        String[] names = {"nested", "nothing", "failingConstant", "methodType", "constructor", "getter", "missingMethod"};
        int[] constants = {
            nested, type.dynamicConstant(empty, "nothing", OBJECT), type.dynamicConstant(empty, "failing", OBJECT), type.methodType("([JZ)LDynamic;"),
            type.methodHandle(REF_NEW_INVOKE_SPECIAL, "java/util/ArrayList", "<init>", "(I)V"),
            type.methodHandle(REF_GET_STATIC, "java/lang/Integer", "MAX_VALUE", "I"),
            type.methodHandle(REF_INVOKE_VIRTUAL, "java/lang/String", "absent", "()V")
        };
        for (int i = 0; i < names.length; i++) type.staticMethod(names[i], "()" + OBJECT).op2(LDC_W, constants[i]).op(ARETURN).end();
        type.staticMethod("useNothing", "()V").op2(LDC_W, constants[1]).op(MONITORENTER, RETURN).end();

        Class<?> dynamic = new MemoryLoader("dynamic").define(type);
        for (String name : "twoSites mutable nested big small nothing useNothing methodType constructor getter".split(" ")) {
            for (int round = 0; round < 2; round++) result(name, () -> Assembler.call(dynamic, name));
        }
        mutable.setTarget(MethodHandles.constant(Object.class, "after"));
        result("retargeted", () -> Assembler.call(dynamic, "mutable"));
        // JVMS 5.4.3: a failed resolution fails again in the same way, and does not run the bootstrap method again.
        for (String name : new String[] {"failing", "mistyped", "failingConstant"}) {
            result(name, () -> Assembler.call(dynamic, name));
            failureKind(name + " again", () -> Assembler.call(dynamic, name));
        }
        result("erring", () -> Assembler.call(dynamic, "erring"));
        failureKind("missingMethod", () -> Assembler.call(dynamic, "missingMethod"));
    }
}
