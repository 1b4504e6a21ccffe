import static support.Show.*;

public class FlexibleConstructors {
    static class Base {
        Base(int size) {
            show("the base sees", this);
        }
    }

    static class Early extends Base {
        final String label;
        final long[] cells;

        Early(String text) {
            int size;
            try {
                size = Integer.parseInt(text);
            } catch (NumberFormatException _) {
                size = 1;
            }
            if (size < 0) throw new IllegalArgumentException("negative");
            label = "early " + size;
            cells = new long[size];
            // The object has fields before any constructor has run on it, and moves with them.
            System.gc();
            super(size);
        }

        Early(int a, int b) {
            var sum = new Object() {
                int value = a + b;
            };
            for (int i = 0; i < 3000; i++) sum.value += i & 1;
            this(String.valueOf(sum.value));
        }

        @Override
        public String toString() {
            return label + " with " + cells.length;
        }
    }

    record Range(int from, int to) {
        Range(String text) {
            String[] ends = text.split("-");
            this(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]));
        }
    }

    public static void main(String[] args) {
        for (String text : new String[] {"3", "many", "-1"}) result(text, () -> new Early(text));
        show("delegating", new Early(1, 2));
        show("record", new Range("2-5"));
    }
}
