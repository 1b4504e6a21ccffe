import java.util.*;
import java.util.function.*;

public class Lambdas {
    static List<Supplier<String>> lambdas(int number, String word) {
        List<Supplier<String>> made = new ArrayList<>();
        made.add(() -> "inserted"); // v2
        made.add(() -> "first");
        made.add(() -> "second of the lambdas"); // v1 v3
        made.add(() -> "second of the lambdas, edited"); // v2
        made.add(() -> "captures " + number); // v1 v3
        made.add(() -> "captures " + number + word); // v2
        made.add(() -> Optional.of("nested").map(text -> text + "!").get());
        return made;
    }

    static List<Supplier<String>> named() {
        Supplier<String> c = () -> "1"; // v2
        Supplier<String> a = () -> "1", b = () -> "2", dropped = () -> "dropped"; // v1 v3
        Supplier<String> a = () -> "2", b = () -> "3"; // v2
        return List.of(a, b, dropped); // v1 v3
        return List.of(c, a, b); // v2
    }

    static List<Supplier<String>> capturing(int number) {
        List<Supplier<String>> made = new ArrayList<>();
        made.add(() -> "inserted"); // v2
        made.add(() -> "plain"); // v1 v3
        made.add(() -> "plain " + number); // v2
        return made;
    }

    static List<Supplier<String>> anonymous(String word, int number) {
        class Local implements Supplier<String> {
            public String get() { return "local"; } // v1 v3
            public String get() { return "local, edited"; } // v2
        }
        List<Supplier<String>> made = new ArrayList<>();
        made.add(new Supplier<>() { public String get() { return "inserted"; } }); // v2
        made.add(new Supplier<>() {
            int calls;
            class Inner { String text() { return "call " + ++calls; } }
            public String get() { return new Inner().text() + new Object() { String tail() { return "."; } }.tail(); } // v1 v3
            public String get() { return new Inner().text() + new Object() { String tail() { return "!"; } }.tail(); } // v2
        });
        made.add(new Supplier<>() { public String get() { return word; } }); // v1 v3
        made.add(new Supplier<>() { public String get() { return word + number; } }); // v2
        made.add(new Local());
        return made;
    }

    static List<String> results(List<Supplier<String>> all) {
        return all.stream().map(Supplier::get).toList();
    }

    static void run() {
        var live = List.of(lambdas(1, "x"), named(), anonymous("word", 1));
        for (var each : live) Swap.say(results(each));
        var plain = capturing(0);
        Swap.to(2);
        Swap.say(results(plain), results(capturing(1)));
        for (var each : live) Swap.say("live", results(each));
        var later = List.of(lambdas(2, "y"), named(), anonymous("word", 2));
        for (var each : later) Swap.say("new", results(each));
        Swap.to(3);
        for (var each : live) Swap.say("live", results(each));
        for (var each : later) Swap.say("new", results(each));
        Swap.say(anonymous("", 0).get(1).getClass() == live.get(2).get(1).getClass());
    }
}
