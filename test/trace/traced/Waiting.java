package traced;

/** A contended monitor, a wait that times out, and one that is interrupted. */
public class Waiting {
    static final Waiting LOCK = new Waiting();

    static class Contender extends Thread {
        Contender() {
            super("traced-contender");
        }

        @Override
        public void run() {
            synchronized (LOCK) {
                try {
                    LOCK.wait(1);
                    LOCK.wait();
                } catch (InterruptedException e) {
                    return;
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread contender = new Contender();
        synchronized (LOCK) {
            contender.start();
            while (contender.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        }
        while (contender.getState() != Thread.State.WAITING) Thread.sleep(1);
        contender.interrupt();
        while (contender.isAlive()) Thread.sleep(1);
    }
}
