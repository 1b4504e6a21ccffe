import java.util.*;
import java.util.concurrent.Callable;

/**
 * A server that holds `-Dlive` megabytes of sessions. Each request parses a message into a tree that dies at once, and
 * one in twenty replaces a session, so the old objects slowly turn over. A round allocates about a gigabyte.
 */
public class Sessions implements Callable<Long> {
    record Element(int name, Element first, Element next) {}

    record Session(long id, List<Element> history, int[] token) {}

    static final int SESSION_BYTES = 3200;

    final Session[] sessions = new Session[(int) (Long.getLong("live", 50) * (1 << 20) / SESSION_BYTES)];
    final Random places = new Random(1);

    public Sessions() {
        for (int i = 0; i < sessions.length; i++) sessions[i] = open(i);
        System.gc();
    }

    static Element parse(int name, int depth) {
        return depth == 0 ? null : new Element(name, parse(name * 3 + 1, depth - 1), parse(name + 7, depth - 1));
    }

    static long digest(Element element) {
        return element == null ? 1 : element.name + digest(element.first) * 31 + digest(element.next);
    }

    static Session open(int id) {
        List<Element> history = new ArrayList<>();
        for (int i = 0; i < 4; i++) history.add(parse(id + i, 5));
        return new Session(id, history, new int[24]);
    }

    public Long call() {
        long sum = 0;
        for (int request = 0; request < 160_000; request++) {
            sum += digest(parse(request, 8));
            if (request % 20 == 0) sessions[places.nextInt(sessions.length)] = open(request);
        }
        return sum;
    }
}
