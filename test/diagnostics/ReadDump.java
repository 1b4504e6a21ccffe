import java.io.File;
import java.util.*;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints "name=value" for what VisualVM's reader finds in a dump of `Leak`, and in one of its full heap. */
public class ReadDump {
    static Heap heap;

    static void print(String name, Object value) {
        System.out.println(name + "=" + value);
    }

    static Instance only(String className) {
        return heap.getJavaClassByName(className).getInstances().get(0);
    }

    static String last(Instance holder, String field) {
        var array = (PrimitiveArrayInstance) holder.getValueOfField(field);
        return array.getLength() + ":" + array.getValues().get(array.getLength() - 1);
    }

    public static void main(String[] args) throws Exception {
        heap = HeapFactory.createHeap(new File(args[0]));
        for (JavaClass type : heap.getAllClasses()) {
            if (type.getInstancesCount() > 0) print("class " + type.getName(), type.getInstancesCount() + " " + type.getAllInstancesSize());
        }

        Instance order = only("Leak$Line").getNearestGCRootPointer();
        Map<String, Object> fields = new TreeMap<>();
        for (String name : "id paid flags count price weight".split(" ")) fields.put(name, order.getValueOfField(name));
        fields.put("mark", (int) (Character) order.getValueOfField("mark"));
        print("fields", fields);
        print("static", heap.getJavaClassByName("Leak").getValueOfStaticField("rate"));
        print("property", heap.getSystemProperties().get("greeting"));
        List<String> path = new ArrayList<>();
        Instance step = order;
        for (; !step.isGCRoot(); step = step.getNearestGCRootPointer()) path.add(step.getJavaClass().getName());
        print("path", path + " " + heap.getJavaClassByID(step.getInstanceId()).getName());

        Instance local = only("Leak$Local");
        var slots = (ObjectArrayInstance) local.getValueOfField("slots");
        print("arrays", List.of(last(local, "numbers"), last(local, "bytes"), local.equals(slots.getValues().get(149_999))));
        var root = (JavaFrameGCRoot) heap.getGCRoots(local).iterator().next();
        print("frame", root.getThreadGCRoot().getStackTrace()[root.getFrameNumber()]);
        Set<String> kinds = new TreeSet<>();
        for (GCRoot each : heap.getGCRoots()) kinds.add(each.getKind());
        print("roots", kinds);
        Set<String> unheld = new TreeSet<>();
        heap.getAllInstancesIterator().forEachRemaining(each -> {
            if (!each.isGCRoot() && each.getReferences().isEmpty()) unheld.add(each.getJavaClass().getName());
        });
        print("unheld", unheld);

        print("orders in the full heap", HeapFactory.createHeap(new File(args[1])).getJavaClassByName("Leak$Order").getInstancesCount());
    }
}
