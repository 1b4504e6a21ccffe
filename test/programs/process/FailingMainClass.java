public class FailingMainClass {
    static final int LIMIT = 10 / "".length();

    public static void main(String[] args) {
        System.out.println(LIMIT);
    }
}
