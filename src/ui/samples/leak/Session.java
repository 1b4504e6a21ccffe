import java.util.Arrays;

public class Session implements Offers.Listener {
    final String user;
    final int[] viewed = new int[80];
    /** Lives long enough to grow old, and is then garbage in the old regions. */
    byte[] lastPage;
    String offer;

    Session(String user) {
        this.user = user;
        Offers.subscribe(this);
    }

    byte[] render() {
        byte[] page = ("<p>Hello, " + user + "</p>").repeat(60).getBytes();
        lastPage = Arrays.copyOf(page, 1_200);
        return page;
    }

    @Override
    public void onOffer(String text) {
        offer = text;
    }

    void close() {
        lastPage = null;
        // The cure: Offers.unsubscribe(this);
    }
}
