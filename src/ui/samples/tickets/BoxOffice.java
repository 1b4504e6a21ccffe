/**
 * Two fans want the last ticket. Run it as often as you like:
 * one of them gets it. Now press "Find a failing schedule".
 */
public class BoxOffice {
    private int tickets = 1;
    private int sold;

    // Make this synchronized, and search again.
    void sell() {
        if (tickets > 0) {
            tickets--;
            sold++;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        BoxOffice office = new BoxOffice();
        Thread ada = new Thread(office::sell, "ada");
        Thread bob = new Thread(office::sell, "bob");
        ada.start();
        bob.start();
        ada.join();
        bob.join();

        if (office.sold > 1) {
            throw new IllegalStateException("The last ticket was sold twice");
        }
        System.out.println("Sold out");
    }
}
