import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import sun.hotspot.WhiteBox;
import sun.misc.Unsafe;

/** The heap's natives, against Unsafe, references and the beans. Needs -XX:+ExplicitGCInvokesConcurrent. */
public class Memory {
    static final WhiteBox BOX = WhiteBox.getWhiteBox();
    static final Runtime RUNTIME = Runtime.getRuntime();

    public static class Doomed {}

    static class Loader extends ClassLoader {
        Class<?> define(String name) throws Exception {
            try (InputStream in = Memory.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    static Unsafe unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return (Unsafe) field.get(null);
    }

    public void anAddressChangesOverACollection() throws Exception {
        Unsafe unsafe = unsafe();
        long[] object = {0x1234_5678_9abcL};
        long before = BOX.getObjectAddress(object);
        Witness.equal(object[0], unsafe.getLong(before + Unsafe.ARRAY_LONG_BASE_OFFSET));
        BOX.fullGC();
        long after = BOX.getObjectAddress(object);
        Witness.holds(after != before);
        Witness.equal(object[0], unsafe.getLong(after + Unsafe.ARRAY_LONG_BASE_OFFSET));
        Witness.equal(0L, BOX.getObjectAddress(null));
    }

    public void aClassDiesWithItsLoader() throws Exception {
        long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        Witness.holds(!BOX.isClassAlive("Memory$Doomed") && BOX.isClassAlive("java.lang.String"));
        Object instance = new Loader().define("Memory$Doomed").getConstructor().newInstance();
        WeakReference<Class<?>> type = new WeakReference<>(instance.getClass());
        BOX.fullGC();
        Witness.holds(BOX.isClassAlive0("Memory$Doomed") && type.get() != null);
        instance = null;
        BOX.fullGC();
        Witness.holds(!BOX.isClassAlive("Memory$Doomed") && type.get() == null);
        Witness.holds(ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() > unloaded);
    }

    public void theStringTableIsWeak() {
        String text = Long.toString(987_654_321_012L);
        String equal = new String(text);
        Witness.holds(!BOX.isInStringTable(equal));
        Witness.holds(text.intern() == text);
        BOX.fullGC();
        Witness.holds(BOX.isInStringTable(equal));
        text = null;
        BOX.fullGC();
        Witness.holds(!BOX.isInStringTable(equal) && equal.intern() == equal);
    }

    public void aFullCollectionClearsSoftReferences() {
        SoftReference<Object> soft = new SoftReference<>(new Object());
        RUNTIME.gc();
        Witness.holds(soft.get() != null);
        BOX.fullGC();
        Witness.equal(null, soft.get());
    }

    public void humongousObjectsTakeRegionsOfTheirOwn() {
        int region = BOX.g1RegionSize();
        int header = Unsafe.ARRAY_BYTE_BASE_OFFSET;
        Witness.holds(!BOX.g1IsHumongous(new byte[region / 2 - header]) && !BOX.g1IsHumongous(Memory.class));
        Witness.holds(BOX.g1IsHumongous(new byte[region / 2 - header + 1]));
        BOX.fullGC();
        long free = BOX.g1NumFreeRegions();
        byte[] large = new byte[3 * region];
        long left = BOX.g1NumFreeRegions();
        Witness.equal(free - 4, left);
        Witness.equal(0L, BOX.getObjectAddress(large) % region);
        Witness.holds(left * region <= RUNTIME.maxMemory() - (RUNTIME.totalMemory() - RUNTIME.freeMemory()));
    }

    public void markingGoesOnBetweenTheProgramsSteps() {
        List<Object> live = new ArrayList<>();
        for (int i = 0; i < 200_000; i++) {
            live.add(new int[20]);
        }
        BOX.fullGC();
        WeakReference<Object> old = new WeakReference<>(live.remove(0));
        Witness.holds(!BOX.g1InConcurrentMark());
        RUNTIME.gc();
        Witness.holds(BOX.g1InConcurrentMark() && !old.refersTo(null));
        while (BOX.g1InConcurrentMark()) {
            live.set(0, new int[2000]);
        }
        Witness.holds(old.refersTo(null));
    }

    public void sizes() {
        Witness.equal(Unsafe.ARRAY_OBJECT_INDEX_SCALE, BOX.getHeapOopSize());
        // The test asks for more than there can be.
        Witness.equal(RUNTIME.maxMemory(), BOX.getCompressedOopsMaxHeapSize());
        long initial = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getInit();
        String line = "Minimum heap %1$d Initial heap %1$d Maximum heap %2$d Min alignment %3$d Max alignment %3$d%n";
        System.out.printf(line, initial, RUNTIME.maxMemory(), BOX.g1RegionSize());
        BOX.printHeapSizes();
    }
}
