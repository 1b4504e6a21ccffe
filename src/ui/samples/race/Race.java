/**
 * Two threads count to 10,000, with and without a lock.
 * Change the seed in the run configuration, and they lose
 * other updates.
 */
public class Race {
    static final int ROUNDS = 10_000;
    static final Object LOCK = new Object();

    static int unguarded;
    static int guarded;

    public static void main(String[] args) throws InterruptedException {
        Thread left = new Thread(Race::count, "left");
        Thread right = new Thread(Race::count, "right");
        left.start();
        right.start();
        left.join();
        right.join();

        System.out.println("with the lock:    " + guarded);
        System.out.println("without the lock: " + unguarded);
    }

    static void count() {
        for (int i = 0; i < ROUNDS; i++) {
            // A switch can split the read from the write.
            unguarded++;
        }
        for (int i = 0; i < ROUNDS; i++) {
            synchronized (LOCK) {
                guarded++;
                if (guarded == ROUNDS / 2) {
                    dawdle();
                }
            }
        }
    }

    /** Keeps the lock until the other thread must wait. */
    static void dawdle() {
        try {
            Thread.sleep(200);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        String name = Thread.currentThread().getName();
        System.out.println(name + " holds the lock");
    }
}
