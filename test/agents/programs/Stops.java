import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;

public class Stops {
    interface Shape {
        int area();
    }

    record Square(int side) implements Shape {
        public int area() {
            return side * side;
        }
    }

    static class Node {
        int weight;
    }

    static class Resource implements AutoCloseable {
        public void close() {}
    }

    static int total;
    static volatile int turns;

    static int drain(int left) {
        while (left > 0) left--;
        return left;
    }

    static void kinds() {
        Shape shape = new Square(3); // shape
        Node node = new Node();
        node.weight = shape.area();
        total = node.weight + drain(3);
        new HashMap<>(Map.of(1, 2)).get(1);
        System.out.println(total); // printed
    }

    static void loop(int rounds) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < rounds; i++) {
            String name = "n" + i % 10;
            total += i; // round
            if (i < 5) names.add(name);
        }
    }

    static void fail() {
        try (Resource resource = new Resource()) {
            synchronized (resource) {
                throw new IllegalStateException("broken"); // uncaught
            }
        } finally {
            total++;
        }
    }

    static void throwing() {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) { // handler
            total++;
        }
        // It throws and catches inside the JDK.
        Integer.getInteger("java.vendor");
        fail();
    }

    static void work() {
        for (int i = 0; i < 3; i++) {
            turns++; // turn
        }
    }

    static void threads() throws InterruptedException {
        Thread left = new Thread(Stops::work, "left");
        Thread right = new Thread(Stops::work, "right");
        left.start();
        right.start();
        right.join();
        System.out.println("right is done"); // joined
        left.join();
    }

    static synchronized int count(int more) {
        // It is often preempted with the lock.
        for (int i = 0; i < more; i++) total++;
        return total;
    }

    static void contend() throws InterruptedException {
        Runnable task = () -> {
            for (int round = 0; round < 20; round++) {
                count(3000); // contended
            }
        };
        Thread other = new Thread(task);
        other.start();
        task.run();
        other.join();
        String nothing = null;
        nothing.length();
    }

    static void deadlock() throws InterruptedException {
        Lock lock = new ReentrantLock();
        var both = new CountDownLatch(2);
        Runnable meet = () -> {
            both.countDown();
            while (both.getCount() > 0) Thread.yield();
        };
        new Thread(() -> {
            lock.lock();
            meet.run();
            synchronized (Stops.class) {}
        }, "locker").start();
        synchronized (Stops.class) {
            meet.run();
            lock.lock();
        }
    }

    static synchronized int price(int count) {
        int price = count * 10; // price
        total++;
        return price; // priced
    }

    static void frames() {
        long[] counts = {1, 2};
        List<Long> sizes = new ArrayList<>(List.of(1L));
        Map<String, Node> nodes = new HashMap<>(Map.of("a", new Node()));
        boolean isOn = false;
        String word = "old";
        try {
            Optional.of(2).ifPresent(n -> System.out.println("price " + price(n))); // order
        } catch (RuntimeException e) {
            System.out.println(e.getMessage()); // refused
        }
        long size = sizes.get(0);
        System.out.println(counts[1] + " " + size + " " + nodes.get("a").weight + " " + isOn + " " + (word == "new"));
        System.out.println(total + " " + Thread.holdsLock(Stops.class));
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) { // main
            case "kinds" -> kinds();
            case "loop" -> loop(Integer.parseInt(args[1]));
            case "throwing" -> throwing();
            case "threads" -> threads();
            case "contend" -> contend();
            case "deadlock" -> deadlock();
            default -> frames();
        }
    }
}
