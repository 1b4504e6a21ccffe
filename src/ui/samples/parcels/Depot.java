/**
 * A parcel vanishes, long before anyone notices. Press Debug: it
 * pauses at the exception. Unfold shelves in Variables, and ask
 * who last wrote the null. Then step back, or drag the timeline.
 */
public class Depot {
    record Parcel(String city, int grams) {}

    public static void main(String[] args) throws InterruptedException {
        String[] cities = {"Oslo", "Lima", "Pune", "Kyiv", "Cork", "Nara"};
        Parcel[] shelves = new Parcel[cities.length];
        for (int i = 0; i < shelves.length; i++) {
            shelves[i] = new Parcel(cities[i], 300 + 150 * i);
        }
        System.out.println("Stocked " + shelves.length + " parcels");

        Thread van = new Courier("van", shelves, 0, 2);
        Thread bike = new Courier("bike", shelves, 2, 2);
        van.start();
        van.join();
        bike.start();
        bike.join();

        for (int i = 3; i < shelves.length; i++) {
            System.out.println("Left for tomorrow: " + shelves[i].city());
        }
    }
}
