/** Prints what two threads made of a counter, unguarded and then guarded. */
public class LostUpdates {
    static int count;

    static int race(Runnable work) throws InterruptedException {
        count = 0;
        Thread first = new Thread(work);
        Thread second = new Thread(work);
        first.start();
        second.start();
        first.join();
        second.join();
        return count;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(race(() -> {
            for (int i = 0; i < 10_000; i++) count++;
        }));
        System.out.println(race(() -> {
            for (int i = 0; i < 10_000; i++) {
                synchronized (LostUpdates.class) {
                    count++;
                }
            }
        }));
    }
}
