public class Overriding {
    int side() {
        return 1;
    }

    static class Late extends Overriding {
        @Override
        int side() {
            return 2;
        }

        static Overriding create() {
            return new Late();
        }
    }

    static int sum(Overriding shape) {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += shape.side();
        return sum;
    }

    public static void main(String[] args) {
        Overriding shape = new Overriding();
        int total = 0;
        for (int i = 0; i < 20_000; i++) total += sum(shape);
        System.out.println(total + sum(Late.create()));
    }
}
