import static support.Op.*;
import static support.Show.*;

import support.Assembler;
import support.MemoryLoader;

/** Method selection (JVMS 5.4.6): overriding, default methods, bridges, and package-private methods. */
public class Dispatch {
    interface Named {
        default String name() { return "named " + secret(); }
        private String secret() { return "privately"; }
        static String kind() { return "static"; }
    }

    interface Titled extends Named {
        @Override default String name() { return "titled, " + Named.super.name(); }
    }

    interface Tagged extends Named {}

    static class Plain { public String name() { return "plain"; } }
    static class Diamond implements Tagged, Titled {}
    static class ClassWins extends Plain implements Titled {}
    abstract static class Partial implements Comparable<Partial>, Tagged {}

    static class Complete extends Partial {
        @Override public int compareTo(Partial other) { return 42; }
    }

    static class Base {
        Base() { show("from the constructor", describe()); }
        Object describe() { return "base"; }
        private String own() { return "base's own"; }
    }

    static class Middle extends Base {}

    static class Derived extends Middle {
        String label = "set";
        @Override String describe() { return label + " over " + super.describe(); }
        String own() { return "derived's own"; }
    }

    static Assembler answering(String name, String parent, int access) {
        return new Assembler(name).extending(parent).constructor()
                .method(access, "who", "()Ljava/lang/String;", 1).string(name).op(ARETURN).end();
    }

    public static void main(String[] args) throws Throwable {
        for (Named named : new Named[] {new Diamond(), new ClassWins(), new Complete(), new Tagged() {}}) show("name", named.name());
        Partial partial = new Complete();
        show("inherited through an abstract class", partial.compareTo(null) + partial.name() + Named.kind());
        Base base = new Derived();
        show("virtual and private", base.describe() + ", " + base.own());
        Named named = partial;
        show("Object's methods through an interface", named.equals(partial) + named.getClass().getName());

        MemoryLoader loader = new MemoryLoader("packages")
                .add(answering("p/Root", "java/lang/Object", 0)
                        .staticMethod("ask", "(Lp/Root;)Ljava/lang/String;")
                        .op(ALOAD, 0).invoke(INVOKEVIRTUAL, "p/Root", "who", "()Ljava/lang/String;").op(ARETURN).end())
                .add(answering("q/Stranger", "p/Root", PUBLIC))
                .add(answering("p/BackHome", "q/Stranger", PUBLIC))
                .add(answering("p/Opener", "p/Root", PUBLIC))
                .add(answering("q/ThroughOpener", "p/Opener", PUBLIC))
                .add(answering("p/Private", "p/Root", PRIVATE));
        MemoryLoader other = new MemoryLoader("other", loader).add(answering("p/OtherLoader", "p/Root", PUBLIC));
        for (String name : new String[] {"p.Root", "q.Stranger", "p.BackHome", "q.ThroughOpener", "p.Private", "p.OtherLoader"}) {
            show(name, Assembler.call(loader.loadClass("p.Root"), "ask", other.loadClass(name).getConstructor().newInstance()));
        }

        // invokespecial starts at the direct superclass, whichever superclass the instruction names.
        loader.add(new Assembler("p/Skipping").extending("p/Opener").constructor()
                .staticMethod("ask", "()Ljava/lang/String;").construct("p/Skipping")
                .invoke(INVOKESPECIAL, "p/Root", "who", "()Ljava/lang/String;").op(ARETURN).end());
        show("super call", Assembler.call(loader.loadClass("p.Skipping"), "ask"));
    }
}
