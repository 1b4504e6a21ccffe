import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;

/**
 * Runs HotLoop on HotSpot under a breakpoint whose condition is {@code i < 0}. It does the least that an IDE must: it
 * suspends only that thread, reads the variable, and resumes. Arguments: the class path and the line.
 */
public class JdiCondition {
    public static void main(String[] args) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        var arguments = connector.defaultArguments();
        arguments.get("main").setValue("HotLoop");
        arguments.get("options").setValue("-cp \"" + args[0] + "\"");
        VirtualMachine vm = connector.launch(arguments);
        ClassPrepareRequest prepare = vm.eventRequestManager().createClassPrepareRequest();
        prepare.addClassFilter("HotLoop");
        prepare.enable();
        LocalVariable variable = null;
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared) {
                    Location line = prepared.referenceType().locationsOfLine(Integer.parseInt(args[1])).get(0);
                    variable = line.method().variablesByName("i").get(0);
                    BreakpointRequest request = vm.eventRequestManager().createBreakpointRequest(line);
                    request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                    request.enable();
                } else if (event instanceof BreakpointEvent hit) {
                    var value = (IntegerValue) hit.thread().frame(0).getValue(variable);
                    if (value.value() < 0) throw new AssertionError();
                } else if (event instanceof VMDisconnectEvent) {
                    vm.process().getInputStream().transferTo(System.out);
                    return;
                }
            }
            events.resume();
        }
    }
}
