import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/**
 * Runs a program on HotSpot, and prints how often MethodEntry comes for each method of the package `counted` under a
 * root. Arguments: the class path, the main class, the root, and whether threads that are started under it count.
 */
public class CountCalls {
    static String nameOf(Method method) {
        return method.declaringType().name() + "." + method.name() + method.signature();
    }

    static boolean runs(ThreadReference thread, String root) throws IncompatibleThreadStateException {
        return thread.frames().stream().anyMatch(frame -> nameOf(frame.location().method()).startsWith(root + "("));
    }

    public static void main(String[] args) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> launch = connector.defaultArguments();
        // The verifier would ask class loaders for classes ahead of the program.
        String unverified = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";
        launch.get("options").setValue(unverified + " -cp " + args[0]);
        launch.get("main").setValue(args[1]);
        VirtualMachine vm = connector.launch(launch);
        MethodEntryRequest entries = vm.eventRequestManager().createMethodEntryRequest();
        entries.addClassFilter("counted.*");
        entries.enable();
        Method start = vm.classesByName("java.lang.Thread").get(0).methodsByName("start").get(0);
        vm.eventRequestManager().createBreakpointRequest(start.location()).setEnabled(Boolean.parseBoolean(args[3]));

        Set<Value> spawned = new HashSet<>();
        Map<String, Integer> counts = new TreeMap<>();
        for (boolean isAlive = true; isAlive; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                isAlive &= !(event instanceof VMDeathEvent);
                if (!(event instanceof LocatableEvent at)) continue;
                if (!spawned.contains(at.thread()) && !runs(at.thread(), args[2])) continue;
                Method method = at.location().method();
                if (event instanceof BreakpointEvent) spawned.add(at.thread().frame(0).thisObject());
                else if (!method.isBridge() && !nameOf(method).contains("$$Lambda")) counts.merge(nameOf(method), 1, Integer::sum);
            }
            events.resume();
        }
        counts.forEach((name, count) -> System.out.println(name + " " + count));
    }
}
