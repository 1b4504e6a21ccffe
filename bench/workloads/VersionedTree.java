import java.util.Random;
import java.util.concurrent.Callable;

/** Allocation and collection: an immutable search tree that copies a path at each insertion, and keeps old versions. */
public class VersionedTree implements Callable<Long> {
    private record Node(Node left, int key, Node right) {}

    private static Node insert(Node node, int key) {
        if (node == null) return new Node(null, key, null);
        if (key < node.key) return new Node(insert(node.left, key), node.key, node.right);
        return key > node.key ? new Node(node.left, node.key, insert(node.right, key)) : node;
    }

    private static long depths(Node node, int depth) {
        return node == null ? 0 : depth + depths(node.left, depth + 1) + depths(node.right, depth + 1);
    }

    @Override
    public Long call() {
        Random random = new Random(4);
        Node[] history = new Node[4096];
        Node root = null;
        for (int version = 0; version < 100_000; version++) history[version % history.length] = root = insert(root, random.nextInt());
        return depths(root, 0) + depths(history[0], 0);
    }
}
