import java.util.Arrays;

/** Reverses a linked list in place. Press Debug, then Play, and watch the arrows turn in Diagram. */
public class Links {
    public static void main(String[] args) {
        int[] digits = {3, 1, 4, 2};
        Node list = null;
        for (int i = digits.length - 1; i >= 0; i--) {
            list = new Node(digits[i], list);
        }
        list = reverse(list);
        System.out.println(Arrays.toString(digits) + " became " + list);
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
