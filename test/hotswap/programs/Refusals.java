public class Refusals {
    static class Parent {}

    static class Innocent {
        int added; // v2 v3
        static String show() { return "as it was"; } // v1
        static String show() { return "changed"; } // v2 v3
    }

    static class Child {} // v1
    static class Child extends Parent {} // v2
    static class Child implements Cloneable {} // v3

    static class Unloaded {
        static String show() { return "as it was"; } // v1
        static String show() { return "changed"; } // v2 v3
    }

    static void run() {
        Swap.say(Innocent.show(), new Child().getClass().getSuperclass());
        Swap.to(2);
        Swap.to(3);
        Swap.say(Innocent.show(), Innocent.class.getDeclaredFields().length, Unloaded.show());
    }
}
