import static java.lang.foreign.ValueLayout.*;
import static support.Show.*;

import module java.base;

public class MemorySegments {
    static final StructLayout POINT = MemoryLayout.structLayout(JAVA_INT.withName("x"), JAVA_INT.withName("y"));

    public static void main(String[] args) throws Exception {
        MemorySegment points;
        try (Arena arena = Arena.ofConfined()) {
            points = arena.allocate(POINT, 4);
            VarHandle y = POINT.arrayElementVarHandle(MemoryLayout.PathElement.groupElement("y"));
            for (long i = 0; i < 4; i++) y.set(points, 0L, i, (int) (i * i));
            show("points", points.toArray(JAVA_INT));
            show("text", arena.allocateFrom("naïve").getString(2));
            show("as a buffer", points.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN).getInt(28));
            failureKind("beyond the end", () -> points.get(JAVA_LONG, 32));
            failureKind("misaligned", () -> points.get(JAVA_INT, 1));
            Thread other = Thread.ofPlatform().start(() -> result("from another thread", () -> points.get(JAVA_INT, 0)));
            other.join();
        }
        result("closed", () -> points.get(JAVA_INT, 0));

        MemorySegment onHeap = MemorySegment.ofArray(new long[3]).fill((byte) 1);
        show("on the heap", onHeap.get(JAVA_SHORT, 2) + " " + onHeap.mismatch(Arena.ofAuto().allocate(24).fill((byte) 1)));

        Arena shared = Arena.ofShared();
        MemorySegment counter = shared.allocate(JAVA_INT);
        Thread counting = Thread.ofPlatform().start(() -> failureKind("closed under a thread", () -> {
            while (true) counter.set(JAVA_INT, 0, counter.get(JAVA_INT, 0) + 1);
        }));
        while ((int) JAVA_INT.varHandle().getVolatile(counter, 0L) < 50) Thread.yield();
        shared.close();
        counting.join();

        Path path = Files.writeString(Path.of("mapped.txt"), "mapped");
        try (Arena arena = Arena.ofConfined(); var file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            file.map(FileChannel.MapMode.READ_WRITE, 0, 6, arena).set(JAVA_BYTE, 0, (byte) 'M');
        }
        show("file", Files.readString(path));
    }
}
