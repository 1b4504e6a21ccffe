import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import sun.hotspot.WhiteBox;
import sun.misc.Unsafe;

/** Native memory, against the text of VM.native_memory. Needs detailed tracking. */
public class Tracking {
    static final WhiteBox BOX = WhiteBox.getWhiteBox();
    static final long KB = 1024;

    static String report(String level) throws JMException {
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        Object[] arguments = {new String[] {level}};
        String[] signature = {String[].class.getName()};
        return (String) ManagementFactory.getPlatformMBeanServer().invoke(commands, "vmNativeMemory", arguments, signature);
    }

    /** In KB, as "reserved/committed". */
    static String use(String category) throws JMException {
        Witness.holds(BOX.NMTWaitForDataMerge());
        Pattern line = Pattern.compile(" " + category + " \\(reserved=(\\d+)KB, committed=(\\d+)KB\\)");
        Matcher found = line.matcher(report("summary"));
        return found.find() ? found.group(1) + "/" + found.group(2) : "none";
    }

    static int committed(String category) throws JMException {
        return Integer.parseInt(use(category).split("/")[1]);
    }

    static Unsafe unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return (Unsafe) field.get(null);
    }

    public void blocks() throws Exception {
        long small = BOX.NMTMalloc(3 * KB);
        long large = BOX.NMTMalloc(256 * KB);
        Witness.equal("259/259", use("Test"));
        unsafe().putLong(large + 256 * KB - 8, 77);
        Witness.equal(77L, unsafe().getLong(large + 256 * KB - 8));
        BOX.NMTFree(large);
        Witness.equal("3/3", use("Test"));
        BOX.NMTFree(small);
        BOX.NMTFree(0);
        Witness.equal("none", use("Test"));
        Witness.contains(Witness.fails(IllegalArgumentException.class, () -> BOX.NMTFree(small)), "not a live block");
        Witness.equal(0L, BOX.NMTMalloc(1L << 40) + BOX.NMTMalloc(-1) + BOX.NMTReserveMemory(1L << 40));
    }

    public void ranges() throws Exception {
        long start = BOX.NMTReserveMemory(256 * KB);
        Witness.equal("256/0", use("Test"));
        BOX.NMTCommitMemory(start, 128 * KB);
        BOX.NMTCommitMemory(start + 64 * KB, 128 * KB);
        Witness.equal("256/192", use("Test"));
        unsafe().putInt(start, 1);
        unsafe().putInt(start + 64 * KB, 2);
        BOX.NMTUncommitMemory(start, 32 * KB);
        Witness.equal("256/160", use("Test"));

        Witness.holds(BOX.NMTIsDetailSupported());
        String detail = report("detail");
        Witness.contains(detail, "[0x%016x - 0x%016x] reserved 256KB for Test".formatted(start, start + 256 * KB));
        Witness.contains(detail, "[0x%016x - 0x%016x] committed 160KB".formatted(start + 32 * KB, start + 192 * KB));

        BOX.NMTCommitMemory(start, 128 * KB);
        Witness.equal(0, unsafe().getInt(start));
        Witness.equal(2, unsafe().getInt(start + 64 * KB));
        BOX.NMTReleaseMemory(start + 64 * KB, 64 * KB);
        Witness.equal("192/128", use("Test"));
        Witness.fails(IllegalArgumentException.class, () -> BOX.NMTCommitMemory(start, 256 * KB));
        BOX.NMTReleaseMemory(start, 64 * KB);
        BOX.NMTReleaseMemory(start + 128 * KB, 128 * KB);
        Witness.equal("none", use("Test"));
    }

    public void theOtherCategoriesFollowTheProgram() throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Witness.equal(runtime.maxMemory() / KB + "/" + runtime.totalMemory() / KB, use("Java Heap"));
        int other = committed("Other");
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        Witness.equal(other + buffer.capacity() / 1024, committed("Other"));

        int threads = committed("Thread");
        CountDownLatch end = new CountDownLatch(1);
        Thread[] started = new Thread[10];
        for (int i = 0; i < started.length; i++) {
            started[i] = new Thread(() -> {
                while (end.getCount() > 0) {
                    Thread.yield();
                }
            });
            started[i].start();
        }
        int withThem = committed("Thread");
        end.countDown();
        for (Thread thread : started) {
            thread.join();
        }
        Witness.holds(withThem > threads && committed("Thread") < withThem);

        int classes = committed("Class");
        int code = committed("Code");
        new java.math.BigDecimal("1.5").pow(40).toString();
        Witness.holds(committed("Class") > classes && committed("Code") > code && committed("GC") > 0);
    }
}
