import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/** A Java agent that replaces one text in a class file by another of the same length. */
public record Rewriter(String target, String from, String to) implements ClassFileTransformer {
    public static Instrumentation instrumentation;

    public static void premain(String options, Instrumentation given) {
        given.addTransformer(new Rewriter("Launched$Subject", "first", options));
    }

    public static void agentmain(String options, Instrumentation given) {
        System.out.println("attached with " + options);
        instrumentation = given;
    }

    public byte[] rewrite(byte[] bytes) {
        return new String(bytes, ISO_8859_1).replace(from, to).getBytes(ISO_8859_1);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        return target.equals(name) ? rewrite(bytes) : null;
    }
}
