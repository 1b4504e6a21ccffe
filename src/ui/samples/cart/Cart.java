import java.util.ArrayList;
import java.util.List;

public class Cart {
    static final int BULK_QUANTITY = 3;

    private final String owner;
    private final List<Item> items = new ArrayList<>();

    public Cart(String owner) {
        this.owner = owner;
    }

    public long total() {
        long sum = 0;
        for (Item item : items) {
            long price = item.price();
            if (item.quantity() >= BULK_QUANTITY) {
                price -= price / 10;
            }
            item.print(price);
            sum += price;
        }
        return sum;
    }

    public void add(Item item) {
        items.add(item);
    }

    public String owner() {
        return owner;
    }
}
