// options: -Xmx24m
// collect every: 2m
import static support.Show.*;

import java.lang.ref.SoftReference;
import java.util.*;

public class OutOfMemory {
    static Object[] chain;

    public static void main(String[] args) {
        result("one large array", () -> new long[50_000_000]);
        result("beyond any heap", () -> new int[Integer.MAX_VALUE]);
        result("more than 4 GB", () -> new long[0x2000_0001]);
        result("many rows", () -> new byte[1000][100_000]);
        result("a growing builder", () -> {
            for (StringBuilder text = new StringBuilder("ab"); ; ) text.append(text);
        });

        SoftReference<byte[]> cache = new SoftReference<>(new byte[2_000_000]);
        for (int round = 0; round < 2; round++) {
            try {
                while (true) chain = new Object[] {chain, new long[120]};
            } catch (OutOfMemoryError e) {
                chain = null;
                show("small objects", e.getMessage() + ", soft references cleared: " + (cache.get() == null));
            }
        }
        List<SoftReference<byte[]>> softly = new ArrayList<>();
        for (int i = 0; i < 100; i++) softly.add(new SoftReference<>(new byte[400_000]));
        show("soft references give way", softly.get(0).get() == null);
    }
}
