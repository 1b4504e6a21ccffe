import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.FileInputStream;
import java.lang.management.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** Sets each bean against another route to the same state. It prints a line "fact: true" for each, or what it found. */
public class Beans {
    static final int MB = 1 << 20;
    static final MemoryMXBean MEMORY = ManagementFactory.getMemoryMXBean();
    static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();
    static Object kept;

    public static class Plugin {}

    static void check(String fact, boolean holds, Object... found) {
        System.out.println(fact + ": " + (holds ? "true" : Arrays.deepToString(found)));
    }

    static void same(String fact, Object expected, Object found) {
        check(fact, expected.equals(found), expected, found);
    }

    static String command(String operation, String... arguments) throws JMException {
        ObjectName name = new ObjectName("com.sun.management:type=DiagnosticCommand");
        return (String) SERVER.invoke(name, operation, new Object[] {arguments}, new String[] {String[].class.getName()});
    }

    static MemoryPoolMXBean pool(String name) {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().equals(name)).findAny().get();
    }

    static com.sun.management.GarbageCollectorMXBean collector(int index) {
        return ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class).get(index);
    }

    static void memory() throws Exception {
        Runtime runtime = Runtime.getRuntime();
        MemoryPoolMXBean eden = pool("G1 Eden Space"), survivor = pool("G1 Survivor Space"), old = pool("G1 Old Gen");
        command("gcHeapInfo");
        System.gc();
        long used = runtime.totalMemory() - runtime.freeMemory();
        MemoryUsage heap = MEMORY.getHeapMemoryUsage();
        check("heap use is Runtime's", Math.abs(heap.getUsed() - used) < 4096, heap, used);
        same("heap sizes are Runtime's", List.of(runtime.totalMemory(), runtime.maxMemory()), List.of(heap.getCommitted(), heap.getMax()));
        MemoryUsage[] parts = {eden.getUsage(), survivor.getUsage(), old.getUsage()};
        same("pools share the heap", heap.getCommitted(), Arrays.stream(parts).mapToLong(MemoryUsage::getCommitted).sum());
        check("pools hold the heap", Math.abs(Arrays.stream(parts).mapToLong(MemoryUsage::getUsed).sum() - used) < 65536, parts, used);
        check("heap_info agrees", command("gcHeapInfo").contains("total " + runtime.totalMemory() / 1024 + "K"), command("gcHeapInfo"));

        long before = old.getUsage().getUsed();
        kept = new byte[5 * MB];
        check("a humongous array is old", old.getUsage().getUsed() - before >= 5 * MB, before, old.getUsage());
        kept = null;
        long count = collector(1).getCollectionCount();
        command("gcRun");
        same("GC.run is counted", count + 1, collector(1).getCollectionCount());
        GcInfo info = collector(1).getLastGcInfo();
        long freed = info.getMemoryUsageBeforeGc().get(old.getName()).getUsed() - info.getMemoryUsageAfterGc().get(old.getName()).getUsed();
        check("GcInfo shows what died", info.getId() == count + 1 && freed > 4 * MB, info.getId(), freed);
        same("collection usage is GcInfo's", info.getMemoryUsageAfterGc().get(old.getName()).getUsed(), old.getCollectionUsage().getUsed());
        check("the peak stays", old.getPeakUsage().getUsed() >= before + 5 * MB, old.getPeakUsage());
        old.resetPeakUsage();
        check("the peak is reset", old.getPeakUsage().getUsed() < before + 4 * MB, old.getPeakUsage());

        long young = collector(0).getCollectionCount();
        for (int i = 0; i < 64 * 1024; i++) kept = new byte[1024];
        check("garbage brings young collections", collector(0).getCollectionCount() > young && collector(1).getCollectionCount() == count + 1);
    }

    static void notifications() throws Exception {
        BlockingQueue<Notification> collections = new LinkedBlockingQueue<>(), thresholds = new LinkedBlockingQueue<>();
        ((NotificationEmitter) collector(1)).addNotificationListener((notification, handback) -> {
            collections.add(notification);
            if (notification.getSequenceNumber() == 1) throw new AssertionError("a listener's own fault");
        }, null, null);
        ((NotificationEmitter) MEMORY).addNotificationListener((notification, handback) -> thresholds.add(notification), null, null);
        MemoryPoolMXBean old = pool("G1 Old Gen");
        System.gc();
        var heard = GarbageCollectionNotificationInfo.from((CompositeData) collections.take().getUserData());
        same("a collection is heard", List.of("System.gc()", "end of major GC", collector(1).getCollectionCount()),
                List.of(heard.getGcCause(), heard.getGcAction(), heard.getGcInfo().getId()));
        old.setUsageThreshold(old.getUsage().getUsed() + 4 * MB);
        old.setCollectionUsageThreshold(old.getUsageThreshold());
        kept = new byte[5 * MB];
        System.gc();
        same("both thresholds are heard",
                Set.of(MemoryNotificationInfo.MEMORY_THRESHOLD_EXCEEDED, MemoryNotificationInfo.MEMORY_COLLECTION_THRESHOLD_EXCEEDED),
                Set.of(thresholds.take().getType(), thresholds.take().getType()));
        kept = null;
        System.gc();
        collections.take();
        collections.take();
        same("a threshold is left", List.of(false, 1L), List.of(old.isUsageThresholdExceeded(), old.getUsageThresholdCount()));
    }

    static void threads() throws Exception {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.setThreadContentionMonitoringEnabled(true);
        threads.resetPeakThreadCount();
        long started = threads.getTotalStartedThreadCount();
        Object gate = new Object();
        CountDownLatch passed = new CountDownLatch(1);
        Thread worker = new Thread(() -> {
            synchronized (gate) {
                kept = new byte[MB];
            }
            passed.countDown();
            java.util.concurrent.locks.LockSupport.park();
        });
        long own = threads.getCurrentThreadAllocatedBytes();
        synchronized (gate) {
            worker.start();
            while (worker.getState() != Thread.State.BLOCKED) Thread.yield();
            Thread.sleep(50);
        }
        passed.await();
        ThreadInfo info = threads.getThreadInfo(worker.getId());
        check("blocking is counted and timed", info.getBlockedCount() == 1 && info.getBlockedTime() >= 50, info.getBlockedCount(), info.getBlockedTime());
        check("sleeping is timed", threads.getThreadInfo(1).getWaitedTime() >= 50, threads.getThreadInfo(1).getWaitedTime());
        long[] allocated = threads.getThreadAllocatedBytes(new long[] {worker.getId(), 1});
        check("allocation is charged to its thread", allocated[0] / MB == 1 && allocated[1] - own < MB, allocated, own);
        long cpu = threads.getThreadCpuTime(worker.getId());
        check("a blocked thread takes no processor time", cpu > 0 && cpu < 5_000_000, cpu);
        long before = threads.getCurrentThreadCpuTime(), from = System.nanoTime();
        while (System.nanoTime() - from < 2_000_000) {}
        check("a running thread does", threads.getCurrentThreadCpuTime() - before >= 1_900_000, threads.getCurrentThreadCpuTime() - before);

        Set<Thread> all = Thread.getAllStackTraces().keySet();
        same("the threads are Thread's", all.stream().map(Thread::getId).sorted().toList(), Arrays.stream(threads.getAllThreadIds()).sorted().boxed().toList());
        same("the daemons too", (int) all.stream().filter(Thread::isDaemon).count(), threads.getDaemonThreadCount());
        same("Thread.print has them all", all.size(), command("threadPrint").split("Thread.State").length - 1);
        same("dumpAllThreads has them all", all.size(), threads.dumpAllThreads(true, true).length);
        worker.interrupt();
        worker.join();
        same("started, live and peak", List.of(started + 1, all.size() - 1, all.size()),
                List.of(threads.getTotalStartedThreadCount(), threads.getThreadCount(), threads.getPeakThreadCount()));
    }

    static void loadPlugin() throws Exception {
        URL folder = Beans.class.getProtectionDomain().getCodeSource().getLocation();
        kept = new URLClassLoader("plugins", new URL[] {folder}, null).loadClass("Beans$Plugin");
    }

    static void classes() throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        loadPlugin();
        check("VM.classloaders shows a loader", command("vmClassloaders").contains("\"plugins\", java.net.URLClassLoader"));
        kept = null;
        System.gc();
        long loaded = classes.getLoadedClassCount(), unloaded = classes.getUnloadedClassCount();
        loadPlugin();
        same("a class is loaded", loaded + 1, (long) classes.getLoadedClassCount());
        kept = null;
        System.gc();
        same("and unloaded", List.of(loaded, unloaded + 1), List.of((long) classes.getLoadedClassCount(), classes.getUnloadedClassCount()));
        check("with its loader", !command("vmClassloaders").contains("plugins"));
    }

    static void system() throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        same("arguments", List.of("-Xmx64m", "--clock=virtual"), runtime.getInputArguments());
        check("start and uptime", Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) <= 2);
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        same("processors", Runtime.getRuntime().availableProcessors(), system.getAvailableProcessors());
        long open = system.getOpenFileDescriptorCount();
        try (var file = new FileInputStream("/dev/urandom")) {
            same("open files", open + 1, system.getOpenFileDescriptorCount());
        }
        same("what cannot be measured", List.of(-1.0, -1.0, -1L), List.of(system.getSystemLoadAverage(), system.getCpuLoad(), system.getProcessCpuTime()));
        long listed = 0;
        long cached = pool("CodeCache").getUsage().getUsed();
        for (String line : command("compilerCodelist").split("\n")) listed += line.isEmpty() ? 0 : Long.parseLong(line.substring(line.lastIndexOf('[') + 1, line.length() - 7));
        check("the code cache holds Compiler.codelist", cached > 0 && listed > cached / 2 && listed < cached * 2, cached, listed);
    }

    static void server() throws Exception {
        List<String> failures = new ArrayList<>();
        Set<String> types = new TreeSet<>();
        for (ObjectName name : SERVER.queryNames(null, null)) {
            types.add(name.getKeyProperty("type"));
            for (MBeanAttributeInfo attribute : SERVER.getMBeanInfo(name).getAttributes()) {
                try {
                    SERVER.getAttribute(name, attribute.getName());
                } catch (JMException | JMRuntimeException failure) {
                    if (!(failure.getCause() instanceof UnsupportedOperationException)) failures.add(attribute.getName() + " " + failure.getCause());
                }
            }
        }
        same("the server's beans", "[BufferPool, ClassLoading, Compilation, DiagnosticCommand, GarbageCollector, HotSpotDiagnostic, Logging, "
                + "MBeanServerDelegate, Memory, MemoryManager, MemoryPool, OperatingSystem, Runtime, Threading]", types.toString());
        same("every attribute can be read", List.of(), failures);
        try {
            command("threadPrint", "-x");
        } catch (RuntimeMBeanException refusal) {
            same("a bad argument", "java.lang.IllegalArgumentException: Unknown argument '-x' in diagnostic command.", refusal.getCause().toString());
        }
    }

    public static void main(String[] args) throws Exception {
        memory();
        threads();
        classes();
        notifications();
        system();
        server();
    }
}
