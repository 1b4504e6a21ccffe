import java.util.*;

public class Generics<T> implements Iterable<T> {
    private final List<T> items = new ArrayList<>();

    @SafeVarargs
    final Generics<T> add(T... more) {
        for (T item : more) items.add(item);
        return this;
    }

    class Cursor implements Iterator<T> {
        int position;

        public boolean hasNext() {
            return position < items.size();
        }

        public T next() {
            T item = items.get(position++);
            return item;
        }
    }

    public Iterator<T> iterator() {
        return new Cursor();
    }

    public static void main(String[] args) {
        Generics<String> words = new Generics<String>()
            .add("a", "b")
            .add("c");
        String joined = "";
        for (String word : words) {
            joined += word;
        }
    }
}
