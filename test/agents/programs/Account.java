import java.lang.reflect.Array;

public class Account {
    static class Token {}

    static class Broken {
        static int value = Integer.parseInt("no");
    }

    static Token[] kept = {new Token()};
    long balance;

    long balance() {
        return balance;
    }

    void deposit(long amount) {
        balance = amount;
    }

    static String version() {
        return "version one";
    }

    static String describe(int n, String unit) {
        try {
            return n + unit;
        } finally {
            System.out.print("described ");
        }
    }

    static synchronized int locked() {
        return 1;
    }

    static void refuse() {
        throw new IllegalStateException("refused");
    }

    static void tidy() {
        try {
            refuse();
        } finally {
            kept = null;
        }
    }

    static native String greet(String name, long times, boolean loud);

    static void swap() {}

    static String during() {
        swap();
        return "version one";
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "fields" -> {
                var account = new Account();
                account.deposit(1L << 40);
                account.balance();
            }
            case "throws" -> {
                try {
                    tidy();
                } catch (IllegalStateException e) {
                    refuse();
                }
            }
            case "classes" -> {
                for (String name : new String[] {"Missing", "Account$Broken"}) {
                    try {
                        Class.forName(name);
                    } catch (ClassNotFoundException | ExceptionInInitializerError expected) {
                    }
                }
            }
            case "monitors" -> {
                var account = new Account();
                var other = new Thread(() -> {
                    synchronized (account) {
                        account.notify();
                    }
                }, "other");
                synchronized (account) {
                    account.wait(5);
                    other.start();
                    while (other.getState() != Thread.State.BLOCKED) Thread.yield();
                    account.wait();
                }
            }
            case "heap" -> {
                Object dropped = Array.newInstance(Token.class, new int[] {3});
                swap();
                dropped = null;
                System.gc();
                swap();
            }
            case "sleep" -> {
                try {
                    swap();
                    Thread.sleep(1000);
                } catch (InterruptedException e) {
                    System.out.print("interrupted");
                }
            }
            case "native" -> System.out.print(greet("you", 2, true));
            case "versions" -> System.out.print(version() + ", " + during() + ", " + version() + ", " + during());
            default -> System.out.print(describe(1, "kg") + " " + locked() + " " + Thread.holdsLock(Account.class));
        }
    }
}
