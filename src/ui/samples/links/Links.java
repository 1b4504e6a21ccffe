/** Press Play, and watch the arrows turn. */
public class Links {
    public static void main(String[] args) {
        int[] digits = {2, 4, 1, 3};
        Node list = null;
        for (int digit : digits) {
            list = new Node(digit, list);
        }
        list = reverse(list);
        System.out.println(list);
    }

    static Node reverse(Node rest) {
        Node done = null;
        while (rest != null) {
            Node next = rest.next;
            rest.next = done;
            done = rest;
            rest = next;
        }
        return done;
    }
}
