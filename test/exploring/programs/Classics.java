import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Five races. With any argument, each runs in its corrected form. */
public class Classics {
    static void both(Runnable first, Runnable second) throws InterruptedException {
        Thread left = new Thread(first, "left");
        Thread right = new Thread(second, "right");
        left.start();
        right.start();
        left.join();
        right.join();
    }

    static class LostUpdate {
        static int count;

        static synchronized void add() {
            count++;
        }

        public static void main(String[] args) throws InterruptedException {
            boolean fixed = args.length > 0;
            Runnable work = () -> {
                for (int i = 0; i < 100; i++) {
                    if (fixed) add();
                    else count++;
                }
            };
            both(work, work);
            System.out.println(count);
        }
    }

    static class CheckThenAct {
        public static void main(String[] args) throws InterruptedException {
            Map<String, Thread> seats = new ConcurrentHashMap<>();
            Runnable book = () -> {
                if (args.length > 0) seats.putIfAbsent("1A", Thread.currentThread());
                else if (!seats.containsKey("1A")) {
                    Thread other = seats.put("1A", Thread.currentThread());
                    assert other == null : "booked twice";
                }
            };
            both(book, book);
        }
    }

    static class LockOrder {
        static final Object FORK = new Object();
        static final Object KNIFE = new Object();
        static int meals;

        static void eat(Object first, Object second) {
            synchronized (first) {
                synchronized (second) {
                    meals++;
                }
            }
        }

        public static void main(String[] args) throws InterruptedException {
            both(() -> eat(FORK, KNIFE), args.length > 0 ? () -> eat(FORK, KNIFE) : () -> eat(KNIFE, FORK));
        }
    }

    static class MissedNotify {
        static final Object BELL = new Object();
        static volatile boolean ready;

        static void await(boolean fixed) {
            try {
                if (ready) return;
                synchronized (BELL) {
                    if (!fixed || !ready) BELL.wait();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        public static void main(String[] args) throws InterruptedException {
            both(() -> await(args.length > 0), () -> {
                synchronized (BELL) {
                    ready = true;
                    BELL.notify();
                }
            });
        }
    }

    static class SharedList {
        public static void main(String[] args) throws InterruptedException {
            List<String> plain = new ArrayList<>();
            List<String> list = args.length > 0 ? Collections.synchronizedList(plain) : plain;
            both(() -> list.add("a"), () -> list.add("b"));
            System.out.println(list);
        }
    }
}
