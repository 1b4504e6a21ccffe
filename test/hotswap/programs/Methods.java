import java.lang.annotation.*;
import java.lang.invoke.*;
import java.util.*;

public class Methods {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag { String value(); }

    interface Named {
        default String name() { return "named"; }
        default String extra() { return "extra"; } // v2
        String required(); // v2
    }

    abstract static class Base implements Named {
        String greet() { return "base"; }
        String pulledUp() { return "up"; } // v2
        String added() { return "added"; } // v2
        String removed() { return "removed base"; } // v1 v3
        abstract String filledIn(); // v1 v3
        String filledIn() { return "filled in"; } // v2
        final String opened() { return "final"; } // v1 v3
        String opened() { return "open"; } // v2
        public String required() { return "required"; } // v2
        @Tag("old") void tagged() {} // v1 v3
        @Deprecated @Tag("new") void tagged() {} // v2
    }

    static class Sub extends Base {
        Sub() {}
        Sub(int unused) {} // v2
        String greet() { return "sub, " + super.greet(); } // v2
        public String name() { return "renamed"; } // v2
        public String toString() { return "a sub"; } // v2
        String pulledUp() { return "down"; } // v1 v3
        String added() { return "added, overridden"; } // v2
        String removed() { return "removed sub"; } // v1 v3
        String filledIn() { return "own"; } // v1 v3
        String opened() { return "overridden"; } // v2
    }

    static final class Leaf extends Sub {}

    static class Late extends Sub {
        String added() { return "late"; } // v2
    }

    static class Fresh extends Base { // v2
        private static String secret() { return Methods.secret(); } // v2
    } // v2

    static class Caller {
        static String all(Base base, Sub sub, Leaf leaf) {
            String text = String.valueOf(base).startsWith("Methods$") ? "plain" : base.toString();
            return String.join(" | ", base.greet(), ((Named) base).name(), sub.pulledUp(), base.filledIn(), leaf.opened(), text);
        }
    }

    private static String secret() { return "secret"; } // v2
    static String helper() { return "static helper"; } // v1 v3
    String helper() { return "instance helper"; } // v2

    static String news(Base base) {
        return "none"; // v1 v3
        return String.join(" | ", base.added(), base.extra(), ((Named) base).required(), new Fresh().added(), Fresh.secret(), new Sub(1).greet(), new Methods().helper()); // v2
    }

    static void obsolete(Base base) {
        Swap.to(2);
        Swap.say("old code calls:", base.removed(), helper()); // v1 v3
    }

    static List<String> names(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods()).map(method -> method.getName()).sorted().toList();
    }

    static void run() throws Throwable {
        Leaf leaf = new Leaf();
        MethodHandle greet = MethodHandles.lookup().findVirtual(Base.class, "greet", MethodType.methodType(String.class));
        var tagged = Base.class.getDeclaredMethod("tagged");
        Swap.say(Caller.all(leaf, leaf, leaf), names(Sub.class), Leaf.class.getMethod("name").getDeclaringClass().getSimpleName());
        obsolete(leaf);
        Swap.say(Caller.all(leaf, leaf, leaf), names(Sub.class), Leaf.class.getMethod("name").getDeclaringClass().getSimpleName());
        Swap.say(news(leaf));
        Late late = new Late();
        Swap.say(news(late).split(" ")[0], late.greet(), late.pulledUp());
        MethodHandle added = MethodHandles.lookup().findVirtual(Base.class, "added", MethodType.methodType(String.class));
        Swap.say((String) greet.invoke(leaf), (String) added.invoke(late), Base.class.getDeclaredMethod("added").invoke(leaf));
        Swap.say(tagged.getAnnotation(Tag.class).value(), Methods.class.getDeclaredClasses().length, Sub.class.getDeclaredConstructors().length);
        Swap.to(3);
        Swap.say(Caller.all(leaf, leaf, leaf), names(Sub.class), late.greet());
    }
}
