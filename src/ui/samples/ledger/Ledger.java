import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Money goes missing. Four breakpoints hunt it: one logs,
 * one sits in a single lambda, one watches a field, and one
 * waits for an uncaught exception. Press Debug, then Resume.
 */
public class Ledger {
    record Payment(String from, String to, int amount) {}

    static final Map<String, Integer> balances = new TreeMap<>(Map.of("Ada", 100, "Bob", 50, "Cy", 20));
    static int lost;

    public static void main(String[] args) {
        var payments = List.of(
                new Payment("Ada", "Bob", 30),
                new Payment("Bob", "Cy", 0),
                new Payment("Bob", "cy", 45),
                new Payment("Dee", "Ada", 5));
        payments.stream()
                .filter(p -> p.amount() > 0).forEach(p -> book(p));
        System.out.println(balances);
    }

    static void book(Payment payment) {
        int amount = payment.amount();
        balances.put(payment.from(), balances.get(payment.from()) - amount);
        if (balances.computeIfPresent(payment.to(), (name, old) -> old + amount) == null) {
            lost += amount;
        }
    }
}
