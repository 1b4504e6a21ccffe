import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;

/** What the tests compile. */
class Subject {
    static int field = 3;
    static Runnable onTurn = () -> {};

    Subject() {}

    Subject(int turns) {
        for (int i = 0; i < turns; i++) {
            field += i & 1;
        }
    }

    int virtual() {
        return 42;
    }

    static int branching(int n) {
        return n < 0 ? -n : n + field;
    }

    static int callee(int n) {
        return n + 1;
    }

    static int caller(int n) {
        return callee(n) * 2;
    }

    static int neverCalled(int n) {
        return large(n) + field;
    }

    static int large(int n) {
        n = n * 31 + 1; n = n * 31 + 2; n = n * 31 + 3; n = n * 31 + 4; n = n * 31 + 5;
        return n * 31 + 6;
    }

    static int sum(int turns) {
        int total = 0;
        for (int i = 0; i < turns; i++) {
            total += i;
        }
        return total;
    }

    static int active(int turns) {
        int total = 0;
        for (int i = 0; i < turns; i++) {
            total += i;
            onTurn.run();
        }
        return total;
    }

    static Executable named(String name) {
        return all().stream().filter(each -> each.getName().equals(name)).findFirst().orElseThrow();
    }

    static List<Executable> all() {
        List<Executable> all = new ArrayList<>(List.of(Subject.class.getDeclaredMethods()));
        all.addAll(List.of(Subject.class.getDeclaredConstructors()));
        return all;
    }
}
