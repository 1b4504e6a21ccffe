// options: -Xmx64m
// collect every: 2m
import java.util.*;

/** Allocates more than the heap holds while long chains, wide arrays and old-to-young pointers stay alive. */
public class ObjectGraphs {
    static class Node {
        final long id;
        Node next;
        Object payload;

        Node(long id, Node next) {
            this.id = id;
            this.next = next;
        }
    }

    record Tree(Tree left, double weight, Tree right) {
        static Tree grow(int depth) { return depth == 0 ? null : new Tree(grow(depth - 1), depth, grow(depth - 1)); }
        double sum() { return left == null ? weight : left.sum() + weight + right.sum(); }
    }

    /** References wait on the operand stack, and one slot is a long, then a reference, while collections happen. */
    static long churn(int depth) {
        if (depth == 0) return new byte[300_000].length;
        {
            long address = 0x0100_0000_0100_0008L * depth;
            depth += address == 0 ? 1 : 0;
        }
        String label = "level " + depth;
        return pick(new Node(depth, null), 1L << 40, churn(depth - 1), label).id + label.length();
    }

    static Node pick(Node node, long wide, long below, String label) {
        return new Node(node.id + below + (wide >> 40) + label.hashCode(), node);
    }

    public static void main(String[] args) {
        Node chain = null;
        for (int i = 0; i < 50_000; i++) chain = new Node(i, chain);
        Node[] wide = new Node[400_000];
        Random random = new Random(1);
        long sum = 0;
        for (int round = 0; round < 100; round++) {
            Node node = new Node(round, wide[random.nextInt(wide.length)]);
            node.payload = round % 10 == 0 ? new long[70_000] : Tree.grow(6);
            wide[random.nextInt(wide.length)] = node;
            System.arraycopy(wide, 0, wide, 7, 1000);
            chain.payload = new int[100_000 + round];
            sum += churn(20) + Tree.grow(8).sum();
        }
        for (Node node = chain; node != null; node = node.next) sum = sum * 31 + node.id;
        for (Node node : wide) if (node != null) sum += node.payload instanceof Tree tree ? (long) tree.sum() : ((long[]) node.payload).length;
        System.out.println(sum + " " + ((int[]) chain.payload).length);
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.freeMemory() <= runtime.totalMemory() && runtime.totalMemory() <= runtime.maxMemory());
    }
}
