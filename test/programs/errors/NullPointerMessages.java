import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.Supplier;

/** JEP 358. Each method whose name starts with "fail" is called with nulls and zeros. */
public class NullPointerMessages {
    static class Node {
        Node next;
        Node[] children;
        long weight;
        int index;
        static Node root;

        Node follow(String name, Object[] extras, StringBuilder builder, long[][] table, List<String> list) { return null; }
        static Node none() { return null; }
        private void secret() {}
        class Inner {}
    }

    static Node loop() {
        Node node = new Node();
        node.next = node;
        return node;
    }

    Node own;
    static int[] indexes = {0, 0};

    void failReadField() { Node node = null; System.out.println(node.weight); }
    void failWriteWideField(Node node) { node.weight = 1L; }
    void failCompound(long skip, Node node) { node.weight += skip; }
    void failThis() { own.next = null; }
    static void failStatic() { Node.root.index++; }
    static void failParameter(double a, int b, String text) { text.length(); }
    static void failReassigned(String text) { text = null; text.length(); }
    static void failMaybeReassigned(String text, boolean flag) { if (flag) text = ""; text.length(); }
    static void failElseReassigned(String text, boolean flag) { if (!flag) flag = true; else text = ""; text.length(); }
    static void failReassignedLater(String text) { for (int i = 0; i < 2; i++) { text.length(); text = ""; } }
    static void failInHandler(String text) { try { text = null; throw new Error(); } catch (Error e) { text.length(); } }
    static void failIncremented(int i) { i++; i--; (new Node[1])[i].index = 1; }
    static void failArguments(Node node) { node.follow("", null, null, null, null); }
    static void failReturned() { new Node().follow("", null, null, null, null).secret(); }
    static void failStaticReturned() { Node.none().children[0] = null; }
    static void failThroughCall() { loop().next.children[0] = null; }
    static void failNew() { new Node().next.index = 1; }
    static void failDeep(Node unused) { Node n = loop(); n.next.next.next.next.next.next.children[0] = n; }
    static void failFiveDeep() { Node n = loop(); n.next.next.next.children[0] = n; }
    static void failDeepArrays() { int[][][][][][][] a = new int[1][1][1][1][1][1][]; a[0][0][0][0][0][0][0] = 1; }
    static void failIndexes() { Node[][][] a = new Node[7][200][1]; a[6][199][indexes[1]].index = 0; }
    static void failComputedIndex(int i) { Node[] a = new Node[1]; a[i * 2].index = 0; }
    static void failLargeIndex() { Node[] a = new Node[40001]; a[40000].index = 0; }
    static void failCalledIndex() { Node[] a = new Node[1]; a["".length()].index = 0; }
    static void failFieldIndex() { Node[] a = new Node[1]; a[loop().index].index = 0; }
    static void failByteIndex() { Node[] a = new Node[1]; byte[] b = {0}; a[b[0]].index = 0; }
    static void failEither(boolean flag, Node a, Node b) { (flag ? a : b).index = 1; }
    static void failEitherField(boolean flag) { (flag ? loop() : new Node()).children[0] = null; }
    static void failBranchInArgument(boolean flag, String text) { text.charAt(flag ? 1 : 2); }
    static void failCast(Object value) { ((String) value).trim(); }
    static void failLiteral() { ((Object) null).toString(); }
    static void failAssigned(Node a, Node b) { (a = b).index = 1; }
    static void failUnboxing() { Map<String, Integer> map = new HashMap<>(); int n = map.get("x"); }
    static void failInterface(List<String> list) { for (String each : list) each.length(); }
    static void failBuilder(StringBuilder builder) { builder.append(new StringBuffer()); }
    static void failSwitch(String text) { switch (text) { case "a": break; default: } }
    static void failAfterSwitch(int n, String text) { switch (n) { case 0: break; case 1: text = ""; break; default: n++; } text.length(); }
    static void failLength(int[] array) { int n = array.length; }
    static void failClone(String[] array) { array.clone(); }
    static void failBooleans(boolean[] array) { array[0] = true; }
    static void failChars(char[] array) { char c = array[0]; }
    static void failShorts(short[] array) { array[0]++; }
    static void failFloats(float[] array) { array[0] = 1; }
    static void failLongs(long[] array) { array[0] = 1; }
    static void failDoubles(double[] array) { double d = array[0]; }
    static void failThrow(RuntimeException e) { throw e; }
    static void failLock(Object lock) { synchronized (lock) { lock.notify(); } }
    static void failCaptured(String text) { Supplier<Integer> s = () -> text.length(); s.get(); }
    static void failOuter(Node node) { node.new Inner(); }
    static void failGetClass(Object value) { value.getClass(); }
    static void failHashCode(Object value) { value.hashCode(); }
    static void failIsInstance(Class<?> type) { type.isInstance(null); }
    static void failEquals(String text) { text.equals(null); }
    static void failExplicit() { throw new NullPointerException(); }
    static void failOwnMessage() { Objects.requireNonNull(null, "name"); }
    static void failInLibrary() { "text".contains(null); }
    static void failInNative() { System.arraycopy(null, 0, null, 0, 0); }
    static void failInHiddenFrame() { java.util.function.Function<String, String> f = String::trim; f.apply(null); }
    static void failByReflection() throws Exception { Object.class.getMethod("toString").invoke(null); }

    public static void main(String[] args) throws Exception {
        Method[] methods = NullPointerMessages.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (!method.getName().startsWith("fail")) continue;
            Object[] zeros = Arrays.stream(method.getParameterTypes()).map(type -> java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0)).toArray();
            try {
                method.invoke(new NullPointerMessages(), zeros);
            } catch (InvocationTargetException e) {
                System.out.println(method.getName() + ": " + e.getCause().getMessage());
            }
        }
    }
}
