public class Resources implements AutoCloseable {
    int uses;

    synchronized int use(int times) {
        uses += times;
        if (uses > 2) throw new IllegalStateException("worn");
        return uses;
    }

    public void close() {
        uses = 0;
    }

    public static void main(String[] args) {
        String last = null;
        for (int times = 1; times <= 3; times++) {
            try (Resources resource = new Resources()) {
                synchronized (resource) {
                    int uses = resource.use(times);
                    last = "used " + uses;
                }
            } catch (IllegalStateException | ArithmeticException e) {
                last = e.getMessage();
            } finally {
                last += ".";
            }
        }
    }
}
