import java.util.concurrent.CountDownLatch;

/**
 * Each takes the left fork, then waits for the right one.
 * Press Debug: it finds the cycle by itself.
 */
public class Philosophers {
    record Fork(int number) {}

    static final String[] NAMES = {"Kant", "Hume", "Plato"};
    static final CountDownLatch allHoldOne = new CountDownLatch(NAMES.length);

    public static void main(String[] args) throws InterruptedException {
        Fork[] forks = {new Fork(0), new Fork(1), new Fork(2)};
        for (int seat = 0; seat < NAMES.length; seat++) {
            Fork left = forks[seat];
            Fork right = forks[(seat + 1) % forks.length];
            new Thread(() -> dine(left, right), NAMES[seat]).start();
        }
    }

    static void dine(Fork left, Fork right) {
        String name = Thread.currentThread().getName();
        synchronized (left) {
            System.out.println(name + " takes fork " + left.number());
            waitForTheOthers();
            synchronized (right) {
                System.out.println(name + " eats");
            }
        }
    }

    /** Makes certain what would otherwise happen now and then. */
    static void waitForTheOthers() {
        allHoldOne.countDown();
        try {
            allHoldOne.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
