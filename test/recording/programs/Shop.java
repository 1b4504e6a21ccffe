import java.util.*;

public class Shop {
    static int sales;
    String owner = "nobody";
    int looks;
    final int[] shelf = new int[3];
    final List<String> log = new ArrayList<>();

    static int twice(int n) {
        int sum = n + n;
        return sum; // returns
    }

    static void litter() {
        for (int count = 0; count < 3000; count++) new StringBuilder(4000).append(count);
    }

    @Override
    public String toString() {
        return "shop " + ++looks;
    }

    public static void main(String[] args) {
        Shop shop = new Shop(); // first
        shop.owner = "Ann";
        for (int day = 1; day <= 3; day++) {
            sales += twice(day); // sells
            shop.shelf[day - 1] = sales; // stocks
        }
        shop.log.add("opened"); // logs
        System.out.println("Who?"); // asks
        String name = new Scanner(System.in).nextLine(); // reads
        shop.owner = null; // forgets
        litter(); // litters
        System.out.println(name + " sold " + sales); // reports
        System.out.println(shop.owner.length()); // fails
    }
}
