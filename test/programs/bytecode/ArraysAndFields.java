import java.util.Arrays;

/** Loads and stores of every type, and the compound assignments that javac compiles to the dup family. */
public class ArraysAndFields {
    static class Small {
        byte b;
        boolean z;
        long j;
        char c;
    }

    static class Wide extends Small {
        short s;
        double d;
        Object o;
        float f;
        int i;
        volatile long counter;
        byte b = 9;
    }

    static byte staticByte;
    static char staticChar;
    static short staticShort;
    static long staticLong;
    static double staticDouble;
    static float staticFloat;
    static boolean staticBoolean;

    static long mix(byte b, long j, float f, double d, char c, Object o, short s, long k, boolean z) {
        return b + j * 3 + (long) (f * d) + c + o.hashCode() + s - k + (z ? 1 : 0);
    }

    public static void main(String[] args) {
        Wide w = new Wide();
        System.out.println(w.b + " " + ((Small) w).b + " " + w.z + " " + w.j + " " + (int) w.c + " " + w.d + " " + w.o + " " + w.f);
        long chained = w.j = w.counter = staticLong = Long.MIN_VALUE + 5;
        double sum = (w.d += 1.5) + w.d++ + (staticDouble -= 2) + (w.f *= -1) + staticFloat--;
        int narrow = (w.b += 200) + (w.s -= 40000) + --w.c + w.i++ + (staticByte -= 129) + (staticChar -= 2) + (staticShort += 32768);
        w.z ^= staticBoolean = true;
        System.out.println(chained + " " + w.j++ + " " + --w.counter + " " + sum + " " + narrow + " " + w.z + " " + w.f);

        byte[] bytes = {-128, 127, 0};
        char[] chars = {'a', 0xFFFF};
        short[] shorts = {-1, 32767};
        int[] ints = {1, 2, 3};
        long[] longs = {1L << 40, -1};
        float[] floats = {0.5f, -0f};
        double[] doubles = {1e300, 2};
        boolean[] flags = new boolean[3];
        System.out.println(bytes[0]-- + ++bytes[1] + chars[1]++ + ++shorts[1] + (ints[ints[0]++] += ints[0]));
        System.out.println((longs[0]++ + (longs[1] >>>= 1)) + " " + (doubles[0] *= doubles[0]) + " " + floats[0]++ + " " + (flags[1] |= true));
        System.out.println(Arrays.deepToString(new Object[] {bytes, shorts, ints, longs, floats, doubles, flags, (int) chars[1]}));

        long[][][] cube = new long[2][3][2];
        cube[1][2][1] = 7;
        String[][][] partial = new String[2][1][];
        int[][] empty = new int[0][5];
        System.out.println(Arrays.deepToString(cube) + Arrays.deepToString(partial) + empty.length + partial.getClass().getName());
        long[][][] copy = cube.clone();
        System.out.println((copy != cube) + " " + (copy[0] == cube[0]) + " " + Arrays.equals(doubles, doubles.clone()));

        int[] overlap = {0, 1, 2, 3, 4, 5, 6, 7};
        System.arraycopy(overlap, 0, overlap, 2, 5);
        System.arraycopy(overlap, 4, overlap, 3, 4);
        System.out.println(Arrays.toString(overlap) + Arrays.mismatch(new byte[40], Arrays.copyOf(bytes, 40)));

        Object[] samples = {ints, cube, partial, new Integer[0], new Runnable[0][], "text", null};
        for (Object o : samples) {
            System.out.println((o instanceof Object[]) + " " + (o instanceof Cloneable) + " " + (o instanceof java.io.Serializable[])
                    + " " + (o instanceof Number[]) + " " + (o instanceof Comparable<?>[][][]) + " " + (o instanceof int[])
                    + " " + (o instanceof Object[][]) + " " + (o instanceof CharSequence));
        }
        System.out.println(mix((byte) -3, 1L << 50, 1.5f, 1e9, 'x', "key", (short) -9, 77, true));
    }
}
