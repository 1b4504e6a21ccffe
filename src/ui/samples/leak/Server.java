import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A shop's server that leaks: only 2,500 visitors are
 * ever signed in, yet the old regions grow and grow.
 *
 * Press Run, and watch them. Then take two histograms,
 * and click the class that grew to see what holds it.
 */
public class Server {
    static final int SIGNED_IN = 2_500;

    public static void main(String[] args) throws InterruptedException {
        Deque<Session> sessions = new ArrayDeque<>();
        long[] report = new long[0];
        long sent = 0;

        for (int visitor = 1; ; visitor++) {
            Session session = new Session("visitor" + visitor);
            sessions.add(session);
            sent += session.render().length;
            if (sessions.size() > SIGNED_IN) sessions.remove().close();

            if (visitor % 4_000 == 1) report = new long[200_000]; // humongous
            report[visitor % report.length] = sent;
            if (visitor % 5_000 == 0) {
                Offers.announce("Sale " + visitor / 5_000);
                System.out.println(visitor + " visitors, " + sessions.size() + " signed in");
            }
            // After the rush, it takes some minutes to run out of memory.
            if (visitor % 100 == 0) Thread.sleep(visitor < 40_000 ? 80 : 1_000);
        }
    }
}
