/**
 * Press Debug. The program stops at a breakpoint in Cart.
 * Then step, and watch the variables change.
 */
public class Checkout {
    public static void main(String[] args) {
        Cart cart = new Cart("Ada");
        cart.add(new Item("Green tea", 450, 2));
        cart.add(new Item("Teapot", 2900, 1));
        cart.add(new Item("Cup", 625, 4));

        long cents = cart.total();
        System.out.printf("%s pays €%d.%02d%n",
            cart.owner(), cents / 100, cents % 100);
    }
}
