import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * Type a sum such as 2 * (3 + 4) in the console.
 * End the input to finish.
 * Try 1 / 0 too, and click a line of the stack trace.
 */
public class Calculator {
    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("Type a sum, such as 2 * (3 + 4)");
        for (String line; (line = input.readLine()) != null; ) {
            try {
                Expression tree = new Parser(line).parse();
                System.out.println("= " + tree.value());
            } catch (ArithmeticException | IllegalArgumentException e) {
                e.printStackTrace();
            }
        }
        System.out.println("Bye");
    }
}
