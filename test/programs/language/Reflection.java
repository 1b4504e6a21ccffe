import static support.Show.*;

import java.lang.reflect.*;
import java.util.*;
import support.Assembler;

public class Reflection {
    protected abstract static class Shelf<T extends Number & Comparable<T>> extends AbstractList<T> implements RandomAccess {
        public static final String KIND = "shelf";
        private transient volatile Map<String, ? extends T[]> index;
        protected Shelf(int size, String... labels) throws java.io.IOException {}
        abstract <E extends Exception> T pick(List<? super T> from, long[][] weights) throws E;
        @Override public synchronized native T get(int index);
    }

    public static class Counter {
        public static long total;
        public final int limit = Integer.parseInt("5");
        public byte small;
        public char letter = 'a';
        public Counter() {}
        public Counter(double start) { if (start < 0) throw new IllegalArgumentException("negative"); }
        public double add(byte b, short s, int i, long j, float f, double d, char c, boolean z) { return b + s + i + j + f + d + c + (z ? 1 : 0); }
        public static char first(String text) { return text.charAt(0); }
        public static void nothing() {}
    }

    class Inner { Inner(int size) {} }

    static void sorted(String label, Object[] members) {
        Arrays.stream(members).map(m -> m instanceof Executable e ? e.toGenericString() : m instanceof Field f ? f.toGenericString() : m.toString())
                .sorted().forEach(text -> show(label, text));
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Object anonymous = new Object() {};
        for (Class<?> type : List.of(Shelf.class, Inner.class, Local.class, anonymous.getClass(), Map.Entry.class, int.class, void.class, Shelf[][].class, long[].class)) {
            show(type.getName(), Arrays.asList(type.getSimpleName(), type.getCanonicalName(), Modifier.toString(type.getModifiers()), type.getGenericSuperclass(),
                    Arrays.asList(type.getInterfaces()), type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(), type.getComponentType()));
        }
        sorted("field", Shelf.class.getDeclaredFields());
        sorted("method", Shelf.class.getDeclaredMethods());
        sorted("constructor", Shelf.class.getDeclaredConstructors());
        sorted("member class", Reflection.class.getDeclaredClasses());
        show("parameters", Inner.class.getDeclaredConstructors()[0].getParameters());
        show("assignable", List.of(Object[].class.isAssignableFrom(Runnable[].class), long.class.isAssignableFrom(int.class), Cloneable.class.isInstance(args)));

        Counter counter = Counter.class.getConstructor(double.class).newInstance(1);
        Method add = Counter.class.getMethod("add", byte.class, short.class, int.class, long.class, float.class, double.class, char.class, boolean.class);
        Method first = Counter.class.getMethod("first", String.class);
        // After fifteen calls the library generates a class for each method, so both ways are compared.
        for (int round = 0; round < 2; round++) {
            result("widened", () -> add.invoke(counter, (byte) 1, (byte) 2, 'c', 4, 5L, 6f, 'd', true));
            result("static", () -> first.invoke("ignored", "word"));
            result("thrown", () -> first.invoke(null, ""));
            failureKind("wrong count", () -> first.invoke(null));
            failureKind("wrong type", () -> first.invoke(null, 1));
            for (int i = 0; i < 20; i++) {
                first.invoke(null, "x");
                add.invoke(Counter.class.getConstructor().newInstance(), (byte) 1, (short) 2, 3, 4L, 5f, 6d, 'd', false);
            }
        }
        result("void", () -> Counter.class.getMethod("nothing").invoke(null));
        result("virtual", () -> Object.class.getMethod("toString").invoke(List.of(1)));
        result("wrong receiver", () -> String.class.getMethod("length").invoke(1));
        result("count", () -> String.class.getMethod("length").invoke("", 1));
        result("mismatch", () -> String.class.getMethod("charAt", int.class).invoke("a", 0L));
        result("null for an int", () -> String.class.getMethod("charAt", int.class).invoke("a", (Object) null));
        result("constructor throws", () -> Counter.class.getConstructor(double.class).newInstance(-1));
        result("abstract", () -> Number.class.getConstructor().newInstance());
        result("not accessible", () -> Assembler.class.getDeclaredField("name").get(new Assembler("A")));
        Counter.class.getField("total").setInt(null, 7);
        Counter.class.getField("small").set(counter, (byte) -2);
        show("fields", Counter.total + " " + Counter.class.getField("small").getDouble(counter) + " " + Counter.class.getField("letter").getInt(counter));
        attempt("final", () -> Counter.class.getField("limit").set(counter, 6));
        attempt("narrowing", () -> Counter.class.getField("small").set(counter, 300));

        Object grid = Array.newInstance(long.class, 2, 3);
        Array.setInt(Array.get(grid, 1), 2, 9);
        Array.set(Array.get(grid, 0), 0, 'A');
        show("array", grid);
        result("widened element", () -> Array.getDouble(new short[] {4}, 0));
        result("narrowed element", () -> Array.getInt(new long[1], 0));
        result("not an array", () -> Array.getLength("text"));
        result("outside", () -> Array.get(grid, 2));
        attempt("wrong element", () -> Array.set(new String[1], 0, 1));
        result("negative", () -> Array.newInstance(String.class, -1));
        result("void array", () -> Array.newInstance(void.class, 1));
    }
}
