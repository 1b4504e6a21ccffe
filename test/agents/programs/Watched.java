/** For the agents behind the page's panels. The argument chooses what it does. */
public class Watched {
    static class Base {}

    static class Derived extends Base {
        static final Object PART = new Part();
    }

    static class Part {}

    static class Broken {
        static final int VALUE = Integer.parseInt("x");
    }

    static int total;

    static int countDown(int n, boolean fail) {
        if (n == 0 && fail) throw new IllegalStateException("boom");
        if (n == 0) {
            return 0; // bottom
        }
        return countDown(n - 1, fail) + 10;
    }

    static void work() {
        total++;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "calls" -> {
                for (int i = 0; i < 30_000; i++) work();
            }
            case "spin" -> {
                System.out.println("spinning");
                while (true) work();
            }
            case "classes" -> {
                Thread thread = new Thread(() -> new Derived(), "loader");
                thread.start();
                thread.join();
                try {
                    System.out.println(Broken.VALUE);
                } catch (ExceptionInInitializerError e) {
                    System.out.println("broken");
                }
            }
            default -> {
                java.util.function.IntSupplier call = () -> countDown(3, args[0].equals("throw")); // call
                System.out.println(call.getAsInt());
            }
        }
    }
}
