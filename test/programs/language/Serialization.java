import static support.Show.*;

import java.io.*;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;

public class Serialization {
    static class Unsaved { String origin = "constructed again"; }

    static class Person extends Unsaved implements Serializable {
        static { System.out.println("Person initialized"); }
        final String name;
        Person friend;
        transient int cache = 7;
        float[] scores = {1.5f, Float.NaN};
        double[] weights = {-0.0};

        Person(String name) {
            this.name = name;
            origin = "changed";
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeUTF("extra \0 € \uD83D\uDE00");
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            cache = in.readUTF().length();
        }
    }

    public static class Packed implements Externalizable {
        long bits;
        @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeLong(1L << 50); }
        @Override public void readExternal(ObjectInput in) throws IOException { bits = in.readLong(); }
    }

    record Order(int id, BigDecimal price, LocalDate day, Thread.State state) implements Serializable {}

    static byte[] save(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    static Object load(byte[] bytes) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    public static void main(String[] args) throws Exception {
        Person ada = new Person("Ada");
        ada.friend = new Person("Max");
        ada.friend.friend = ada;
        byte[] bytes = save(ada);
        show("bytes", HexFormat.of().formatHex(bytes));
        Person copy = (Person) load(bytes);
        show("copy", new Object[] {copy.name, copy.friend.name, copy.friend.friend == copy, copy.cache, copy.origin, copy.scores, copy.weights});
        show("computed ids", ObjectStreamClass.lookup(Packed.class).getSerialVersionUID() + " " + ObjectStreamClass.lookup(int[][].class).getSerialVersionUID());
        show("externalizable", ((Packed) load(save(new Packed()))).bits);
        show("record", load(save(new TreeMap<>(Map.of("k", List.of(new Order(1, new BigDecimal("9.90"), LocalDate.of(2020, 2, 29), Thread.State.NEW)))))));
        show("exception", ((Throwable) load(save(new IllegalStateException("saved")))).getStackTrace());
        result("not serializable", () -> save(List.of(new Unsaved())));
        result("cut short", () -> load(Arrays.copyOf(bytes, 40)));
        result("not a stream", () -> load("plain text".getBytes()));
    }
}
