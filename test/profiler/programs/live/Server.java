import java.io.*;

/** Serves a request for each line of its input, so a test decides when it runs. */
public class Server {
    static class Late {
        static int value() { return 1; }
    }

    static class Base {
        static int inherited() { return Math.abs(1); }
    }

    static class Derived extends Base {}

    static int price(int n) {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += n; // slow
        return sum; // priced
    }

    static int tax(int n) { return n / 10; }

    static int rare() { return Late.value() + Derived.inherited(); }

    static int serve(String request) {
        if (request.equals("rare")) return rare();
        return price(request.length()) + price(1);
    }

    static void loop(BufferedReader in) throws IOException {
        for (String request; (request = in.readLine()) != null; ) {
            System.out.println(serve(request)); // serving
        }
    }

    public static void main(String[] args) throws IOException {
        loop(new BufferedReader(new InputStreamReader(System.in)));
    }
}
