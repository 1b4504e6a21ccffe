import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/**
 * Steps through a program on HotSpot and prints each stop, as an IDE with the JDK filtered would show it.
 * Arguments: the class path, the main class, then plans. A plan is repeated until main returns, one letter a step:
 * i (into), v (over), o (out), b (by instruction).
 */
public class JdiSteps {
    public static void main(String[] args) throws Exception {
        for (String plan : Arrays.copyOfRange(args, 2, args.length)) {
            System.out.println("plan " + plan);
            trace(args[0], args[1], plan);
        }
    }

    static void trace(String classPath, String mainClass, String plan) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("main").setValue(mainClass);
        arguments.get("options").setValue("-cp \"" + classPath + "\"");
        VirtualMachine vm = connector.launch(arguments);
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter(mainClass);
        prepare.enable();
        for (int steps = 0; ; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof VMDisconnectEvent || event instanceof VMDeathEvent) return;
                if (event instanceof ClassPrepareEvent prepared) {
                    Method main = prepared.referenceType().methodsByName("main").get(0);
                    requests.createBreakpointRequest(main.location()).enable();
                } else if (event instanceof LocatableEvent stop) {
                    requests.deleteEventRequest(stop.request());
                    ThreadReference thread = stop.thread();
                    // JDI stops in a lambda's hidden class. An IDE then repeats the step.
                    if (!stop.location().declaringType().name().contains("$$Lambda")) {
                        System.out.println(describe(thread.frame(0)));
                        steps++;
                    }
                    char letter = plan.charAt((steps - 1) % plan.length());
                    int depth = switch (letter) {
                        case 'v' -> StepRequest.STEP_OVER;
                        case 'o' -> thread.frameCount() > 1 ? StepRequest.STEP_OUT : StepRequest.STEP_OVER;
                        default -> StepRequest.STEP_INTO;
                    };
                    int size = letter == 'b' ? StepRequest.STEP_MIN : StepRequest.STEP_LINE;
                    StepRequest step = requests.createStepRequest(thread, size, depth);
                    for (String pattern : List.of("java.*", "jdk.*", "sun.*")) step.addClassExclusionFilter(pattern);
                    step.enable();
                }
            }
            events.resume();
        }
    }

    static String describe(StackFrame frame) throws Exception {
        Location at = frame.location();
        var values = new TreeSet<String>();
        var variables = new HashMap<String, Value>();
        if (frame.thisObject() != null) variables.put("this", frame.thisObject());
        for (LocalVariable variable : at.lineNumber() < 0 ? List.<LocalVariable>of() : frame.visibleVariables()) {
            variables.put(variable.name(), frame.getValue(variable));
        }
        variables.forEach((name, value) -> {
            add(values, name, value);
            if (value instanceof ArrayReference array) {
                for (int i = 0; i < array.length(); i++) add(values, name + ".[" + i + "]", array.getValue(i));
            } else if (value instanceof ObjectReference object && isOwn(object.referenceType())) {
                for (Field field : object.referenceType().allFields()) {
                    if (!field.isStatic()) add(values, name + "." + field.name(), object.getValue(field));
                }
            }
        });
        String method = at.declaringType().name() + "." + at.method().name();
        return method + ":" + at.lineNumber() + "@" + at.codeIndex() + " " + values;
    }

    /** A class of the program's that has a name. */
    static boolean isOwn(ReferenceType type) {
        return type.name().matches("[A-Za-z]+(\\$[A-Za-z]+)*");
    }

    static void add(Set<String> values, String name, Value value) {
        if (value instanceof StringReference text) values.add(name + "=" + text.value());
        else if (!(value instanceof ObjectReference)) values.add(name + "=" + value);
    }
}
