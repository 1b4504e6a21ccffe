class Node {
    final int value;
    Node next;

    Node(int value, Node next) {
        this.value = value;
        this.next = next;
    }

    @Override
    public String toString() {
        return next == null ? "" + value : value + " → " + next;
    }
}
