import static support.Op.*;
import static support.Show.*;

import java.util.function.UnaryOperator;
import support.Assembler;
import support.MemoryLoader;

/** What a program meets when a library changed after it was compiled (JVMS 5.4.3 and 6.5). */
public class ResolutionErrors {
    static Assembler withDefault(String name) {
        return new Assembler(name).asInterface().method(PUBLIC, "act", "()V", 1).op(RETURN).end();
    }

    static final MemoryLoader LIBRARY = new MemoryLoader("library")
            .add(new Assembler("lib/Thing").constructor()
                    .field(PUBLIC, "size", "I").field(PUBLIC | STATIC, "count", "I").field(PRIVATE | STATIC, "secret", "I")
                    .field(PUBLIC | STATIC | FINAL, "LIMIT", "I")
                    .method(PUBLIC, "act", "()V", 1).op(RETURN).end()
                    .method(PUBLIC | STATIC, "make", "()V", 0).op(RETURN).end()
                    .method(PRIVATE | STATIC, "hidden", "()V", 0).op(RETURN).end()
                    .method(PROTECTED | STATIC, "guarded", "()V", 0).op(RETURN).end()
                    .methodWithoutCode(PUBLIC | STATIC | NATIVE, "foreign", "(I)V"))
            .add(new Assembler("lib/Internal").flags(SUPER).constructor())
            .add(new Assembler("lib/Actor").asInterface().methodWithoutCode(PUBLIC | ABSTRACT, "act", "()V"))
            .add(new Assembler("lib/Base").flags(PUBLIC | SUPER | ABSTRACT).constructor().methodWithoutCode(PUBLIC | ABSTRACT, "act", "()V"))
            .add(new Assembler("lib/Lazy").implementing("lib/Actor").constructor())
            .add(new Assembler("lib/Unfinished").extending("lib/Base").constructor())
            .add(new Assembler("lib/Shy").implementing("lib/Actor").constructor().method(0, "act", "()V", 1).op(RETURN).end())
            .add(withDefault("lib/Left")).add(withDefault("lib/Right"))
            .add(new Assembler("lib/Torn").implementing("lib/Left").implementing("lib/Right").constructor());

    static void run(String label, UnaryOperator<Assembler.Code> body) {
        Class<?> client = new MemoryLoader("client", LIBRARY).define(body.apply(new Assembler("Client").staticMethod("run", "()V")).op(RETURN).end());
        attempt(label, () -> Assembler.call(client, "run"));
        failureKind("  again", () -> Assembler.call(client, "run"));
    }

    public static void main(String[] args) {
        String thing = "lib/Thing";
        run("no class", code -> code.construct("lib/Gone"));
        run("null needs no class", code -> code.op(ACONST_NULL).type(CHECKCAST, "lib/Gone").type(INSTANCEOF, "lib/Gone"));
        run("no field", code -> code.field(GETSTATIC, thing, "count", "J"));
        run("no method", code -> code.op(ICONST_0, ACONST_NULL).invoke(INVOKESTATIC, thing, "make", "(I[Ljava/lang/String;)J"));
        run("no constructor", code -> code.type(NEW, thing).op(ICONST_0).invoke(INVOKESPECIAL, thing, "<init>", "(I)V"));
        run("field is not static", code -> code.field(GETSTATIC, thing, "size", "I"));
        run("field is static", code -> code.construct(thing).field(GETFIELD, thing, "count", "I"));
        run("method is not static", code -> code.invoke(INVOKESTATIC, thing, "act", "()V"));
        run("method is static", code -> code.construct(thing).invoke(INVOKEVIRTUAL, thing, "make", "()V"));
        run("became an interface", code -> code.op(ACONST_NULL).invoke(INVOKEVIRTUAL, "lib/Actor", "act", "()V"));
        run("became a class", code -> code.construct(thing).invokeInterface(thing, "act", "()V"));
        run("no longer implements", code -> code.construct(thing).invokeInterface("lib/Actor", "act", "()V"));
        run("private field", code -> code.field(GETSTATIC, thing, "secret", "I"));
        run("final field", code -> code.op(ICONST_0).field(PUTSTATIC, thing, "LIMIT", "I"));
        run("private method", code -> code.invoke(INVOKESTATIC, thing, "hidden", "()V"));
        run("protected method", code -> code.invoke(INVOKESTATIC, thing, "guarded", "()V"));
        run("package-private class", code -> code.construct("lib/Internal"));
        run("not exported", code -> code.invoke(INVOKESTATIC, "jdk/internal/misc/VM", "isBooted", "()Z"));
        run("abstract class", code -> code.construct("lib/Base"));
        run("interface method missing", code -> code.construct("lib/Lazy").invokeInterface("lib/Actor", "act", "()V"));
        run("abstract method missing", code -> code.construct("lib/Unfinished").invoke(INVOKEVIRTUAL, "lib/Base", "act", "()V"));
        run("implementation not public", code -> code.construct("lib/Shy").invokeInterface("lib/Actor", "act", "()V"));
        run("conflicting defaults", code -> code.construct("lib/Torn").invoke(INVOKEVIRTUAL, "lib/Torn", "act", "()V"));
        run("no native code", code -> code.op(ICONST_0).invoke(INVOKESTATIC, thing, "foreign", "(I)V"));
    }
}
