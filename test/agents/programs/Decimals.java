import java.util.Random;

/** Prints floats and doubles, each after its bits: random ones, short decimals, powers of two and their neighbours. */
public class Decimals {
    public static void main(String[] args) {
        var random = new Random(17);
        var out = new StringBuilder();
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            double value = switch (i % 6) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> Float.intBitsToFloat(random.nextInt());
                case 2 -> Double.parseDouble(random.nextInt(1000) + "e" + (random.nextInt(80) - 48));
                case 3 -> Math.scalb(1.0, i / 6 % 2098 - 1074);
                case 4 -> Math.scalb((double) random.nextInt(1 << random.nextInt(30)), random.nextInt(140) - 60);
                default -> Math.nextDown(Math.pow(10, random.nextInt(80) - 45)) * (1 + random.nextInt(2));
            };
            out.append(Double.doubleToLongBits(value) + " " + value + " " + (float) value + "\n");
        }
        System.out.print(out);
    }
}
