import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.concurrent.*;
import javax.management.ObjectName;

/** What each kind of thread dump tells of virtual threads. */
public class VirtualDumps {
    static final StringBuilder LOCK = new StringBuilder();
    static final CountDownLatch NEVER = new CountDownLatch(1);

    static Thread start(String name, Thread.State state, Callable<?> task) throws InterruptedException {
        Thread thread = Thread.ofVirtual().name(name).start(new FutureTask<>(task));
        while (thread.getState() != state) Thread.sleep(1);
        return thread;
    }

    static Object hold() throws InterruptedException {
        synchronized (LOCK) {
            return NEVER.await(1, TimeUnit.HOURS);
        }
    }

    static Object print() throws Exception {
        var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        return ManagementFactory.getPlatformMBeanServer()
                .invoke(commands, "threadPrint", new Object[] {null}, new String[] {String[].class.getName()});
    }

    static void show(String dump, String wanted) {
        dump.lines().filter(line -> line.matches(wanted))
                .forEach(line -> System.out.println(line.replaceAll("[#:]\\d+|@\\w+|\\d{4}-.*", "")));
    }

    public static void main(String[] args) throws Exception {
        start("holder", Thread.State.TIMED_WAITING, VirtualDumps::hold);
        start("blocked", Thread.State.BLOCKED, VirtualDumps::hold);
        Path file = Path.of("threads.txt").toAbsolutePath();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        String dump = Files.readString(file);
        Files.delete(file);
        for (String name : new String[] {"holder", "blocked"}) {
            int start = dump.indexOf('"' + name);
            show(dump.substring(start, dump.indexOf("VirtualThread.run", start)), "\".*|\\s+- .*|.*VirtualDumps.hold.*");
        }

        var printed = new FutureTask<>(VirtualDumps::print);
        Thread.startVirtualThread(printed);
        show((String) printed.get(), ".*(virtual thread|VirtualDumps.print|holder).*");
    }
}
