import java.io.*;
import java.lang.ref.WeakReference;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.zip.*;

/**
 * Passes through states that are hard to save, and announces each with a line "> NAME". Its other lines show what a
 * faulty restore would change: a race, the clock, identity hashes, and when collections happen.
 */
public class Journey {
    static final Object HELD = new Object();
    static final Object SIGNAL = new Object();
    static volatile boolean released;
    static int racy;

    static void announce(String stage) {
        System.out.println("> " + stage);
    }

    static long work(int rounds) {
        Map<Object, String> table = new HashMap<>();
        WeakReference<Object> weak = new WeakReference<>(new Object());
        long digest = 0;
        for (int i = 0; i < rounds; i++) {
            racy++;
            table.put(new long[64], Integer.toString(i));
            digest = digest * 31 + (weak.get() == null ? 1 : 0) + System.nanoTime();
        }
        return digest + table.values().toString().hashCode();
    }

    public static class Plugin implements IntSupplier {
        @Override
        public int getAsInt() {
            return Part.VALUE;
        }
    }

    public static class Part {
        static final int VALUE = "initialized after loading".length();
    }

    /** The VM calls this loader in the middle of Plugin's getstatic. */
    static class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("Journey$")) return super.loadClass(name, resolve);
            boolean calledByVm = name.equals("Journey$Part");
            if (calledByVm) announce("inside a class loader");
            try (InputStream in = new FileInputStream(name + ".class")) {
                byte[] head = in.readNBytes(100);
                System.out.println(work(1000));
                byte[] bytes = new SequenceInputStream(new ByteArrayInputStream(head), in).readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            } finally {
                announce("between stages");
            }
        }
    }

    interface Waiting {
        void run() throws InterruptedException;
    }

    static Thread start(Thread.State awaited, Waiting waiting) {
        Thread thread = new Thread(() -> {
            try {
                waiting.run();
            } catch (InterruptedException e) {
                System.out.println(e);
            }
            System.out.println(work(200));
        });
        thread.start();
        while (thread.getState() != awaited) Thread.yield();
        return thread;
    }

    static void blockThreads() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        synchronized (HELD) {
            threads.add(start(Thread.State.BLOCKED, () -> { synchronized (HELD) { racy++; } }));
            threads.add(start(Thread.State.WAITING, () -> { synchronized (SIGNAL) { while (!released) SIGNAL.wait(); } }));
            threads.add(start(Thread.State.WAITING, () -> { while (!released) LockSupport.park(); }));
            threads.add(start(Thread.State.TIMED_WAITING, () -> Thread.sleep(60_000)));
            threads.add(start(Thread.State.TIMED_WAITING, () -> Thread.sleep(600_000)));
            announce("with threads blocked");
            System.out.println(work(2000));
            announce("with threads racing");
            released = true;
            synchronized (SIGNAL) { SIGNAL.notify(); }
            LockSupport.unpark(threads.get(2));
            threads.get(4).interrupt();
        }
        for (Thread thread : threads) thread.join();
        announce("between stages");
    }

    static void zipAndUnzip() throws IOException {
        Random random = new Random(1);
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream("journey.zip"))) {
            out.putNextEntry(new ZipEntry("numbers"));
            for (int i = 0; i < 8000; i++) {
                if (i == 100) announce("writing a zip stream");
                out.write((random.nextLong() + "\n").getBytes());
            }
            announce("between stages");
        }
        Files.move(Path.of("journey.zip"), Path.of("moved.zip"));
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(Path.of("moved.zip")))) {
            Files.move(Path.of("moved.zip"), Path.of("moved while open.zip"));
            in.getNextEntry();
            announce("reading a zip stream");
            long digest = 0;
            for (byte[] part; (part = in.readNBytes(100)).length > 0; ) digest = digest * 31 + Arrays.hashCode(part);
            announce("between stages");
            System.out.println(digest);
        }
    }

    static void mapFile() throws IOException {
        MappedByteBuffer buffer;
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 800);
        }
        announce("with a file mapped");
        while (buffer.hasRemaining()) buffer.putLong(work(5));
        announce("between stages");
        System.out.println(Arrays.hashCode(Files.readAllBytes(Path.of("mapped"))));
    }

    public static void main(String[] args) throws Exception {
        announce("between stages");
        System.out.println(((IntSupplier) new Loader().loadClass("Journey$Plugin").getConstructor().newInstance()).getAsInt());
        blockThreads();
        zipAndUnzip();
        mapFile();
        System.out.println(racy + " " + System.currentTimeMillis());
        System.exit(7);
    }
}
