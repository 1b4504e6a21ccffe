import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** Builds a known heap and a deadlock, and waits to be looked at. With an argument it fills the heap instead. */
public class Leak {
    static final List<Order> ORDERS = new ArrayList<>();
    static double rate = 0.25;

    static class Entity {
        long id;
    }

    static class Order extends Entity {
        boolean paid = true;
        byte flags = -2;
        char mark = '\u20ac';
        short count = -300;
        int price;
        float weight = 1.5f;
        String note;
        Line line;
    }

    record Line(int number) {}

    static class Local {
        /** Each is larger than a piece of the dump. */
        final long[] numbers = new long[200_000];
        final byte[] bytes = new byte[3_000_001];
        final Object[] slots = new Object[150_000];
    }

    static class Garbage {}

    static void fill() {
        for (int i = 0; i < 20_000; i++) {
            Order order = new Order();
            order.id = (1L << 40) + i;
            order.price = i;
            order.note = "order " + i;
            if (i == 777) order.line = new Line(42);
            ORDERS.add(order);
        }
    }

    static void hold(Object door, ReentrantLock lock) {
        Local local = new Local();
        local.numbers[199_999] = -5_000_000_000L;
        local.bytes[3_000_000] = 9;
        local.slots[149_999] = local;
        synchronized (door) {
            new Thread(() -> {
                lock.lock();
                synchronized (door) {}
            }, "rival").start();
            while (!lock.isLocked()) Thread.yield();
            for (int i = 0; i < 10; i++) new Garbage();
            lock.lock();
        }
    }

    public static void main(String[] args) {
        while (args.length > 0) {
            try {
                fill();
            } catch (OutOfMemoryError full) {
                int count = ORDERS.size();
                ORDERS.clear();
                System.out.println("orders: " + count);
                return;
            }
        }
        fill();
        hold(Leak.class, new ReentrantLock());
    }
}
