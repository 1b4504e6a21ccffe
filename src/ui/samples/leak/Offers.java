import java.util.HashSet;
import java.util.Set;

/** Tells each visitor of a sale. */
public class Offers {
    interface Listener {
        void onOffer(String text);
    }

    private static final Set<Listener> listeners = new HashSet<>();

    static void subscribe(Listener listener) {
        listeners.add(listener);
    }

    static void unsubscribe(Listener listener) {
        listeners.remove(listener);
    }

    static void announce(String text) {
        for (Listener listener : listeners) listener.onOffer(text);
    }
}
