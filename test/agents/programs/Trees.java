public class Trees {
    int key;
    Trees left, right;

    static Trees insert(Trees tree, int key) {
        if (tree == null) {
            tree = new Trees();
            tree.key = key;
        } else if (key < tree.key) {
            tree.left = insert(tree.left, key);
        } else {
            tree.right = insert(tree.right, key);
        }
        return tree;
    }

    int height() {
        return 1 + Math.max(
            left == null ? 0 : left.height(),
            right == null ? 0 : right.height());
    }

    public static void main(String[] args) {
        Trees root = null;
        for (int key : new int[] {2, 1, 4, 3}) root = insert(root, key);
        int height = root.height();
        assert height == 3;
    }
}
