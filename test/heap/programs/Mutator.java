import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import support.MemoryLoader;

/**
 * Rewires a graph at random, through every way to store a reference. Each node also notes in ints what it refers to, so
 * a reference that the collector has lost or left behind shows. Arguments: the seed, and the number of steps.
 */
public class Mutator {
    static class Node implements Cloneable {
        int id, leftId, rightId;
        Node left;
        volatile Node right;
        Object luggage;

        Node copy() throws CloneNotSupportedException {
            return (Node) clone();
        }
    }

    static class Finalized extends Node {
        @Override
        protected void finalize() {
            check(this);
        }
    }

    /** Each copy of it has a loader of its own, and holds a node in a static. */
    public static class Plugin implements UnaryOperator<Object> {
        static Object held;

        public Object apply(Object next) {
            Object last = held;
            held = next;
            return last;
        }
    }

    static final AtomicReferenceFieldUpdater<Node, Node> RIGHT =
            AtomicReferenceFieldUpdater.newUpdater(Node.class, Node.class, "right");
    static final byte[] PLUGIN = MemoryLoader.bytesOf("Mutator$Plugin");
    /** Over half a region. */
    static final int HUMONGOUS = 33_000;

    static Random random;
    static Node[] table = new Node[1500];
    static int[] ids = new int[table.length];
    static Node[] wide = new Node[HUMONGOUS];
    static Reference<?>[] references = new Reference<?>[100];
    static Object[] plugins = new Object[4];
    static int lastId;
    static long checksum;

    static int idOf(Node node) {
        return node == null ? 0 : node.id;
    }

    static Node check(Node node) {
        if (node == null) return null;
        boolean hasLuggage = !(node.luggage instanceof int[] ints) || ints[ints.length - 1] == node.id;
        boolean hasName = !(node.luggage instanceof String name) || name == Integer.toString(node.id).intern();
        if (idOf(node.left) != node.leftId || idOf(node.right) != node.rightId || !hasLuggage || !hasName) {
            System.out.println("node " + node.id + " is damaged");
            Runtime.getRuntime().halt(1);
        }
        return node;
    }

    static Node pick() {
        int index = random.nextInt(table.length);
        Node node = table[index];
        if (idOf(node) != ids[index]) throw new AssertionError("slot " + index);
        for (int steps = random.nextInt(6); steps > 0 && check(node) != null; steps--) {
            Node next = random.nextBoolean() ? node.left : node.right;
            if (next != null) node = next;
        }
        checksum = checksum * 31 + idOf(node);
        return node;
    }

    static void put(Node node) {
        int index = random.nextInt(table.length);
        table[index] = node;
        ids[index] = idOf(node);
    }

    static Node make() {
        Node node = random.nextInt(200) == 0 ? new Finalized() : new Node();
        node.id = ++lastId;
        if (random.nextBoolean()) node.leftId = idOf(node.left = pick());
        int kind = random.nextInt(3000);
        if (kind < 100) node.luggage = Integer.toString(node.id).intern();
        else {
            int[] ints = new int[kind == 100 ? HUMONGOUS : kind < 110 ? 1 + random.nextInt(9000) : 1 + kind % 40];
            ints[ints.length - 1] = node.id;
            node.luggage = ints;
        }
        return node;
    }

    @SuppressWarnings("unchecked")
    static void step() throws Exception {
        Node node = pick();
        int choice = random.nextInt(100);
        if (node == null || choice < 25) put(make());
        else if (choice < 40) node.leftId = idOf(node.left = random.nextBoolean() ? make() : null);
        else if (choice < 50) {
            Node next = pick();
            RIGHT.compareAndSet(node, node.right, next);
            node.rightId = idOf(next);
        } else if (choice < 75) {
            // The one reference to a node moves, perhaps from where marking has yet to look to where it has been.
            Node other = pick(), moved = node.left;
            if (other == null) return;
            node.leftId = idOf(node.left = null);
            other.rightId = idOf(other.right = moved);
        } else if (choice < 78) {
            int count = random.nextInt(200), from = random.nextInt(table.length - count);
            int to = random.nextInt(table.length - count);
            System.arraycopy(table, from, table, to, count % 8);
            System.arraycopy(ids, from, ids, to, count % 8);
            if (count < 20) System.arraycopy(table, from / 2, wide, to * 20, count * 30);
        } else if (choice < 82) put(node.copy());
        else if (choice < 90) {
            int index = random.nextInt(table.length) * 20;
            put(check(wide[index]));
            wide[index] = node;
            if (random.nextInt(400) == 0) wide = random.nextBoolean() ? wide.clone() : new Node[HUMONGOUS];
        } else if (choice < 97) {
            // What is left of it depends on the collector, so it must not touch the checksum.
            int index = random.nextInt(references.length);
            Node found = references[index] == null ? null : check((Node) references[index].get());
            Node target = found != null && index % 2 == 0 ? found : node;
            references[index] = index % 5 == 0 ? new SoftReference<>(target) : new WeakReference<>(target);
        } else {
            int index = random.nextInt(plugins.length);
            if (plugins[index] == null || random.nextInt(30) == 0)
                plugins[index] = new MemoryLoader("plugin").define("Mutator$Plugin", PLUGIN).getConstructor().newInstance();
            put(check((Node) ((UnaryOperator<Object>) plugins[index]).apply(make())));
        }
    }

    public static void main(String[] args) throws Exception {
        random = new Random(Long.parseLong(args[0]));
        for (int steps = Integer.parseInt(args[1]); steps > 0; steps--) step();
        System.out.println(checksum);
    }
}
