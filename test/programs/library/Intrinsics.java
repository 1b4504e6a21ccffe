import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** The library methods that the VM runs by itself, at every length around a word's, and with their faults. */
public class Intrinsics {
    static final Random random = new Random(3);
    static long sum;

    static void mix(Object value) {
        sum = sum * 31 + Arrays.deepToString(new Object[] {value}).hashCode();
    }

    static void report(String what) {
        System.out.println(what + ": " + sum);
        sum = 0;
    }

    static void fails(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static String text(int length, char first) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) text.append((char) (first + random.nextInt(2) * random.nextInt(3)));
        return text.toString();
    }

    static void fills(int length) {
        int from = random.nextInt(length + 1), to = from + random.nextInt(length - from + 1);
        long value = random.nextLong();
        byte[] bytes = new byte[length];
        boolean[] flags = new boolean[length];
        char[] chars = new char[length];
        short[] shorts = new short[length];
        int[] ints = new int[length];
        long[] longs = new long[length];
        float[] floats = new float[length];
        double[] doubles = new double[length];
        Arrays.fill(bytes, (byte) -2);
        Arrays.fill(bytes, from, to, (byte) value);
        Arrays.fill(flags, from, to, true);
        Arrays.fill(chars, from, to, (char) value);
        Arrays.fill(shorts, (short) value);
        Arrays.fill(ints, from, to, (int) value);
        Arrays.fill(longs, value);
        Arrays.fill(floats, -value / 3f);
        Arrays.fill(doubles, from, to, value / 7.0);
        mix(new Object[] {bytes, flags, chars, shorts, ints, longs, floats, doubles});
    }

    static void comparisons(int length) {
        int[] ints = random.ints(length).toArray(), otherInts = ints.clone();
        byte[] bytes = text(length, 'a').getBytes(), otherBytes = bytes.clone();
        double[] doubles = new double[length], otherDoubles = new double[length];
        int at = random.nextInt(length + 2);
        if (at < length) {
            otherInts[at] ^= 1 << random.nextInt(32);
            otherBytes[at]--;
            doubles[at] = Double.NaN;
            otherDoubles[at] = Double.longBitsToDouble(-1);
        }
        mix(List.of(Arrays.mismatch(ints, otherInts), Arrays.compare(bytes, otherBytes), Arrays.equals(doubles, otherDoubles)));
        mix(Arrays.equals(bytes, 0, length / 2, otherBytes, 0, length / 2));
        mix(ByteBuffer.allocateDirect(length).put(bytes).flip().mismatch(ByteBuffer.wrap(otherBytes)));
    }

    static void strings(int length) {
        for (char first : "a\u007f\u00fd\u0416".toCharArray()) {
            String one = text(length, first), other = one.substring(0, length / 2) + text(random.nextInt(length + 1), first);
            mix(List.of(one.hashCode(), one.equals(other), one.equals(new String(one.toCharArray())), one.compareTo(other)));
            mix(List.of(one.indexOf(first + 2), one.indexOf(first + 1, length / 3), one.indexOf(0), one.indexOf(first + 256)));
            byte[] encoded = one.getBytes(StandardCharsets.UTF_8);
            mix(new String(encoded, 0, encoded.length / 2, StandardCharsets.UTF_8));
        }
    }

    public static void main(String[] args) {
        for (int length = 0; length < 70; length++) fills(length);
        report("fills");
        for (int length = 0; length < 70; length++) comparisons(length);
        report("comparisons");
        for (int length = 0; length < 40; length++) strings(length);
        report("strings");

        fails(() -> Arrays.fill((int[]) null, 1));
        fails(() -> Arrays.fill(new long[3], 2, 1, 0));
        fails(() -> Arrays.fill(new byte[3], -1, 1, (byte) 0));
        fails(() -> Arrays.fill(new char[3], 1, 4, 'x'));
        Object[] objects = new Object[2];
        fails(() -> System.arraycopy(new String[] {"a", "b"}, 0, objects, 0, 2));
        fails(() -> System.arraycopy(objects, 0, new Integer[2], 0, 2));
        fails(() -> System.arraycopy(new int[2], 0, objects, 0, 2));
        fails(() -> System.arraycopy(objects, 0, "text", 0, 2));
        System.out.println(Arrays.toString(objects) + " " + Math.abs(Integer.MIN_VALUE) + " " + Math.abs(-7));
    }
}
