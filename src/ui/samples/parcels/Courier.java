/** Takes a number of parcels, from one shelf on. */
class Courier extends Thread {
    private final Depot.Parcel[] shelves;
    private final int first;
    private final int count;

    Courier(String name, Depot.Parcel[] shelves, int first, int count) {
        super(name);
        this.shelves = shelves;
        this.first = first;
        this.count = count;
    }

    @Override
    public void run() {
        for (int i = first; i < first + count; i++) {
            Depot.Parcel parcel = shelves[i];
            shelves[i] = null;
            System.out.println("The " + getName() + " takes " + parcel.grams() + " g");
        }
    }
}
