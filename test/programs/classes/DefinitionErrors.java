import static support.Op.*;
import static support.Show.*;

import java.util.Arrays;
import support.Assembler;
import support.MemoryLoader;

/** Classes that cannot be loaded (JVMS 5.3.5). */
public class DefinitionErrors {
    public sealed interface Closed permits Only {}
    record Only() implements Closed {}

    public static class Guarded {
        public final void fixed() {}
    }

    static void define(String label, Assembler type) {
        result(label, () -> new MemoryLoader("test").define(type));
    }

    public static void main(String[] args) {
        byte[] good = new Assembler("Good").toBytes();
        byte[] magic = good.clone();
        magic[0] = 0;
        result("magic", () -> new MemoryLoader("test").define("Good", magic));
        result("truncated", () -> new MemoryLoader("test").define("Good", Arrays.copyOf(good, good.length - 3)));
        result("too long", () -> new MemoryLoader("test").define("Good", Arrays.copyOf(good, good.length + 1)));
        result("wrong name", () -> new MemoryLoader("test").define("Other", good));
        result("no name given", () -> new MemoryLoader("test").define(null, good));
        MemoryLoader twice = new MemoryLoader("twice");
        twice.define("Good", good);
        result("duplicate", () -> twice.define("Good", good));
        try {
            new MemoryLoader("test").define(new Assembler("Future").version(65));
        } catch (LinkageError e) {
            // Vitrine adds a line of advice.
            show("newer", e.toString().lines().findFirst().get());
        }
        define("prohibited package", new Assembler("java/lang/Mine"));
        define("missing superclass", new Assembler("Orphan").extending("gone/Parent"));
        define("extends an interface", new Assembler("A").extending("java/lang/Runnable"));
        define("implements a class", new Assembler("A").implementing("java/lang/Thread"));
        define("extends a final class", new Assembler("A").extending("java/lang/String"));
        define("overrides a final method", new Assembler("A").extending("DefinitionErrors$Guarded").method(PUBLIC, "fixed", "()V", 1).op(RETURN).end());
        define("not permitted", new Assembler("A").implementing("DefinitionErrors$Closed"));
        define("inaccessible superclass", new Assembler("A").extending("java/lang/AbstractStringBuilder"));
        result("circular", () -> new MemoryLoader("test")
                .add(new Assembler("Hen").extending("Egg")).add(new Assembler("Egg").extending("Hen")).loadClass("Hen"));
    }
}
