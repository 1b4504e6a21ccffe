import java.util.function.*;

public class OldCode {
    static Supplier<String> dropped() {
        return () -> "lambda, " + helper(); // v1
        return null; // v2 v3
    }

    static String helper() { return "helper"; } // v1
    static String word() { return "two"; } // v2
    static String word() { return "three"; } // v3
    static int often; // v3

    static void run() {
        OldCodePeer peer = new OldCodePeer();
        Supplier<String> live = dropped();
        for (int round = 0; round < 2; round++) {
            Swap.say(++peer.count, peer.shown(), live.get()); // v1
            if (round == 0) Swap.through("v2 v3 ".repeat(40).trim());
        }
    }
}

class OldCodePeer {
    int count; // v1
    private final int count = Integer.parseInt("0"); // v2 v3
    String shown() { return "peer"; } // v1
    private String shown() { return "private peer"; } // v2 v3
}
