import static support.Show.*;

import module java.base;

public class NewTextAndNumbers {
    public static void main(String[] args) throws Exception {
        show("shortest digits", List.of(2e23, 1.0E23, 2e-3, Double.MIN_VALUE, 1.0E10f, 1.1754944E-38f));
        show("clamp", List.of(Math.clamp(1L << 40, 0, 9), Math.clamp(-0.0, 0.0, 1.0), Math.ceilDiv(-7, 2), Math.TAU));
        result("powExact", () -> Math.powExact(3, 21));
        show("strict", List.of(StrictMath.sin(1e22), StrictMath.log1p(1e-9), StrictMath.cbrt(2), StrictMath.atan2(1, -3)));
        show("half", Float.float16ToFloat(Float.floatToFloat16(3.14159f)));
        show("bits", Integer.compress(0xCAFEBABE, 0xFF00FFF0) + " " + Long.expand(0xAB, 0xF0F0));
        show("repeat", new StringBuilder().repeat("é€", 2).repeat('-', 3));
        show("delimiters", "a1b22c".splitWithDelimiters("\\d+", -1));
        show("within", "abcabc".indexOf('a', 1, 3) + " " + "abcabc".indexOf("bc", 2, 6) + " " + "abc".indexOf('a' + 256));
        show("emoji", Character.isEmoji(0x1F600) + " " + Character.getName(0x1FAE8));
        for (int ascii : new int[] {0, 7, 8, 9, 31}) {
            byte[] bytes = ("x".repeat(ascii) + "é" + "y".repeat(ascii)).getBytes();
            show("decoded", new String(bytes).length() + " " + new String(bytes, 0, ascii, StandardCharsets.US_ASCII));
        }
        show("charsets", List.of(Charset.defaultCharset(), System.out.charset(), System.getProperty("native.encoding")));
        show("lines", Reader.of("a\nb").readAllLines());
        show("list", ListFormat.getInstance(Locale.of("de"), ListFormat.Type.STANDARD, ListFormat.Style.FULL).format(List.of("a", "b", "c")));
        show("time", LocalTime.of(15, 4).format(DateTimeFormatter.ofLocalizedPattern("jm").withLocale(Locale.US)));
        show("random", RandomGeneratorFactory.of("L64X128MixRandom").create(7).nextInt());
        show("version", Runtime.version().feature() + " " + System.getProperty("java.class.version"));
    }
}
