/** A line of these programs that ends in a comment such as "v1 v3" is only in those versions. */
public class Swap {
    /** Redefines the classes of a scenario with each of the versions in turn. */
    static native void apply(String scenario, String versions);

    /** "done", or the refusal. */
    static native String outcome();

    static String scenario;

    static void to(int version) {
        through("v" + version);
    }

    static void through(String versions) {
        apply(scenario, versions);
        if (!outcome().equals("done")) say(outcome());
    }

    static void say(Object... words) {
        StringBuilder line = new StringBuilder();
        for (Object word : words) line.append(line.length() == 0 ? "" : " ").append(word);
        System.out.println(line);
    }

    public static void main(String[] args) throws Exception {
        for (String name : args) {
            scenario = name;
            say("#", name);
            Class.forName(name).getDeclaredMethod("run").invoke(null);
        }
    }
}
