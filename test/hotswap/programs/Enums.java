import java.util.*;

public class Enums {
    enum Level {
        LOW(1),
        MEDIUM(5), // v2
        HIGH(9),
        EXTREME(10), // v2
        ;
        final int weight;
        Level(int weight) { this.weight = weight; }
    }

    static class Unchanged {
        static String name(int fromEnd) {
            switch (Level.values()[Level.values().length - fromEnd]) {
                case HIGH: return "high";
                case LOW: return "low";
                default: return "other";
            }
        }
    }

    static String changed(Level level) {
        switch (level) {
            case MEDIUM: return "medium"; // v2
            case LOW: return "low";
            case HIGH: return "high";
            default: return "other";
        }
    }

    static void run() {
        Level high = Level.HIGH;
        var map = new EnumMap<Level, String>(Map.of(high, "h"));
        var set = EnumSet.of(high);
        Swap.say(Unchanged.name(1), changed(high), Level.valueOf("LOW"));
        Swap.to(2);
        Swap.say(Unchanged.name(1), Unchanged.name(2), Unchanged.name(3), Unchanged.name(4));
        Level medium = Level.valueOf("MEDIUM");
        Swap.say(Arrays.toString(Level.values()), high == Level.HIGH, high.ordinal(), medium.weight, changed(medium), changed(high));
        map.put(medium, "m");
        set.add(Level.valueOf("EXTREME"));
        Swap.say(map, set, EnumSet.complementOf(set), EnumSet.allOf(Level.class));
        Swap.to(3);
        Swap.say(Arrays.toString(Level.values()), map, map.size(), set, changed(high), Unchanged.name(1), changed(medium));
        Swap.to(2);
        Swap.say(Level.valueOf("MEDIUM") == medium, medium.ordinal());
    }
}
