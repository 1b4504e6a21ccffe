import java.util.List;
import java.util.function.LongUnaryOperator;

/** Run it, and fix the two bugs while it runs: edit, then press the toolbar's lightning bolt. */
public class Savings {
    private long cents = 100_000;
    private int month;

    private final List<LongUnaryOperator> rules = List.of(
            balance -> balance + 20_000,
            // Bug 1: interest should be one hundredth, not one tenth.
            balance -> balance + balance / 10,
            balance -> balance - 21_000);

    void closeMonth() {
        month++;
        for (LongUnaryOperator rule : rules) {
            cents = rule.applyAsLong(cents);
        }
    }

    String statement() {
        // Bug 2: these are cents. Then add a field, such as the highest balance, and print it too.
        return "Month " + month + ": $" + cents;
    }

    public static void main(String[] args) throws InterruptedException {
        Savings savings = new Savings();
        while (savings.month < 300) {
            savings.closeMonth();
            System.out.println(savings.statement());
            Thread.sleep(1000);
        }
    }
}
