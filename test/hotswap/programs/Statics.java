import java.util.*;

public class Statics {
    static int runs;

    static class Config {
        static int count = 1;
        static long big = 5;
        static final List<String> LOG = new ArrayList<>();
        static final int LIMIT = 10; // v1
        static final int LIMIT = 20; // v2 v3
        static final String WORD = "constant"; // v2 v3
        static final Map<String, Integer> TABLE; // v2 v3
        static long both; // v2 v3
        static int derived = count > 1 ? count * 100 : -1; // v2 v3
        static int[] byHelper; // v2 v3
        static void setUp() { byHelper = new int[3]; } // v2 v3
        static {
            LOG.add("initializer");
            try { runs += Integer.parseInt("1"); } catch (NumberFormatException e) { runs = -1; }
            setUp(); // v2 v3
        }
        static { Map<String, Integer> map = new TreeMap<>(); for (int i = 0; i < 2; i++) map.put("k" + i, i); TABLE = map; } // v2 v3
        static { both = big = 77; } // v2 v3
        static int broken = Integer.parseInt("x"); // v3

        static String show() {
            return count + " " + big + " " + LOG; // v1
            assert count < 0 : "asserts"; // v2
            return count + " " + big + " " + LOG + " " + TABLE + " " + both + " " + derived + " " + byHelper.length; // v2 v3
        }
    }

    static class Bare {
        static String text = "had no initializer"; // v2 v3
        static String show() { return "nothing"; } // v1
        static String show() { return text; } // v2 v3
    }

    static class Unused {
        static String old = "not yet initialized";
        static String added = old + " either"; // v2 v3
    }

    static class Unloaded {
        static String show() { return "old"; } // v1
        static String show() { return "loaded as new"; } // v2 v3
    }

    static void run() throws Exception {
        Config.count = 2;
        Config.big = 6;
        Swap.say(Config.show(), Bare.show(), Unused.class.getSimpleName());
        Swap.to(2);
        System.gc();
        Swap.say(Config.show(), runs, Bare.show(), Unused.class.getDeclaredField("added").get(null), Unloaded.show());
        System.gc();
        Swap.say(Config.class.getDeclaredField("LIMIT").get(null), Config.class.getDeclaredField("WORD").get(null));
        Swap.to(3);
        Swap.say(Config.show());
    }
}
