package shop;

import java.util.*;

public class Shop {
    static class Item {
        private int price;
        int getPrice() { return price; }
        void setPrice(int price) { this.price = price; }
        int doubled() { return price * 2; }
        void notice() {}
    }

    static int spin(int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) sum += i;
        return sum;
    }

    static int spin(long rounds) { return spin((int) rounds); }

    static int query(int depth) { return depth == 0 ? spin(100) : query(depth - 1); }

    static void order() {
        Item item = new Item();
        item.setPrice(item.getPrice() + item.doubled());
        item.notice();
        query(1);
        spin(10L);
        shop.tax.Rates.apply();
    }

    static void timed(boolean fails) {
        spin(1000);
        int left = 3; // first
        while (left-- > 0) spin(10);
        if (fails) throw new Failure(); // last
        while (left++ < 5) spin(1000);
    }

    static class Failure extends RuntimeException {
        @Override public Throwable fillInStackTrace() { return this; }
    }

    static void drainFromFront(List<Integer> list) { while (!list.isEmpty()) list.remove(0); }
    static void drainFromBack(List<Integer> list) { while (!list.isEmpty()) list.remove(list.size() - 1); }
    static int descend(int depth) { return depth == 0 ? 0 : descend(depth - 1) + 1; }
    static void light() { spin(1000); }
    static void heavy() { spin(9000); }
    static void rest() throws InterruptedException { Thread.sleep(500); }

    static void work(Thread other) throws InterruptedException {
        for (int round = 0; round < 300; round++) {
            light();
            heavy();
        }
        other.join();
        rest();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "order" -> {
                query(0);
                for (int round = 0; round < 3; round++) {
                    order(); // ordering
                }
                spin(1); // ordered
                order();
            }
            case "timed" -> {
                new Failure();
                timed(false);
                try { timed(true); } catch (Failure expected) { spin(1000); }
            }
            case "drain" -> {
                drainFromFront(new ArrayList<>(Collections.nCopies(5000, 1)));
                drainFromBack(new ArrayList<>(Collections.nCopies(5000, 1)));
            }
            case "deep" -> descend(10_000);
            default -> {
                Thread other = new Thread(() -> spin(2_000_000));
                other.start();
                work(other);
            }
        }
    }
}
