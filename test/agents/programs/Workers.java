public class Workers {
    static int count;

    static void add() {
        for (int i = 0; i < 10_000; i++) {
            count++;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(Workers::add, "first");
        Thread second = new Thread(Workers::add, "second");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(count + " " + new Object().hashCode());
    }
}
