import java.lang.ref.*;
import java.net.*;
import java.util.*;

public class Leaky {
    static final class Item {}

    static final class Node {
        Node next;
        Object load;
    }

    static final class Last {}

    public static class Plugin {
        static final long[] TABLE = new long[5];
    }

    static final List<Item> ITEMS = new ArrayList<>();
    static Node chain;
    static Object plugin;
    static Reference<Item> soft;

    static Object load() throws Exception {
        URL[] path = {Leaky.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(path, null).loadClass("Leaky$Plugin").getConstructor().newInstance();
    }

    static int twice(int n) {
        return n * 2;
    }

    static int neverCalled(int n) {
        return twice(n) + 1;
    }

    public static void main(String[] args) throws Exception {
        load();
        System.gc();
        plugin = load();
        chain = new Node();
        chain.load = new Last();
        for (int i = 1; i < 100_000; i++) {
            Node node = new Node();
            node.next = chain;
            chain = node;
        }
        for (int i = 0; i < 300; i++) ITEMS.add(new Item());
        Item local = new Item();
        soft = new SoftReference<>(new Item());
        int[] large = new int[150_000];
        System.out.println(twice(1)); // first
        for (int i = 0; i < 50; i++) ITEMS.add(new Item());
        System.out.println(soft.get() == null); // second
    }
}
