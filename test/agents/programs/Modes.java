import java.nio.file.*;
import java.util.Scanner;

public class Modes {
    static void lock(Object first, Object second, java.util.concurrent.CyclicBarrier both) {
        synchronized (first) {
            try {
                both.await();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            synchronized (second) {
                System.out.println("no deadlock");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "spin" -> {
                System.out.println("spinning");
                while (true) {} // spin
            }
            case "flood" -> {
                String line = "x".repeat(999);
                for (int i = 0; i < 5000; i++) System.out.println(line);
            }
            case "echo" -> {
                Files.writeString(Path.of("out.txt"), Files.readString(Path.of("data/in.txt")) + "!");
                Scanner in = new Scanner(System.in);
                while (in.hasNextLine()) { // read
                    System.out.println("<" + in.nextLine() + ">");
                }
                Files.delete(Path.of("data/in.txt"));
                System.exit(3);
            }
            case "deadlock" -> {
                var both = new java.util.concurrent.CyclicBarrier(2);
                Thread left = new Thread(() -> lock("fork", "knife", both), "left");
                Thread right = new Thread(() -> lock("knife", "fork", both), "right");
                left.start();
                right.start();
                while (left.getState() != Thread.State.BLOCKED || right.getState() != Thread.State.BLOCKED) Thread.sleep(1);
                Thread main = Thread.currentThread();
                new Thread(() -> {
                    while (main.getState() != Thread.State.WAITING) Thread.yield();
                    System.out.println("stuck");
                }).start();
                left.join();
            }
            default -> System.out.println(System.getProperty("greeting") + " " + Modes.class.desiredAssertionStatus());
        }
    }
}
