import static support.Show.*;

import java.nio.charset.*;
import java.text.*;
import java.util.*;
import java.util.regex.*;

public class TextProcessing {
    public static void main(String[] args) throws Exception {
        System.out.printf("%,d|%-8s|%08.3f|%e|%x|%+d|%c|%b|%10.4S|%a%n", 1234567, "left", Math.PI, 1e-7, -1L, 5, 0x1F600, null, "truncate", 0.75);
        result("bad format", () -> String.format("%d", "text"));
        show("decimal", new DecimalFormat("#,##0.00;(#)").format(-98765.435) + " " + NumberFormat.getPercentInstance(Locale.US).format(0.256));
        show("message", MessageFormat.format("{0} has {1,choice,0#nothing|1#one file|1<{1} files}", "disk", 1200));

        String mixed = "Straße İstanbul ǆ 😀 naïve";
        show("cases", mixed.toUpperCase(Locale.ROOT) + " " + mixed.toLowerCase(Locale.forLanguageTag("tr")));
        show("lengths", mixed.length() + " " + mixed.codePointCount(0, mixed.length()) + " " + Normalizer.normalize(mixed, Normalizer.Form.NFD).length());
        show("searching", List.of(mixed.indexOf("naï"), mixed.indexOf(0x1F600), mixed.lastIndexOf('a'), "latin".indexOf("tin"), "abc".compareTo("abd€"), "é".compareTo("e"), mixed.hashCode()));
        show("building", new StringBuilder("latin").insert(2, '€').reverse().append(1.0f / 3).deleteCharAt(0) + "  padded\n".strip().indent(2).stripTrailing());
        show("characters", Character.getName('ß') + " " + Character.isLetter('ж') + " " + Character.UnicodeScript.of('あ'));
        for (String name : List.of("UTF-8", "UTF-16", "ISO-8859-1", "US-ASCII", "windows-1252")) {
            byte[] bytes = "é€😀".getBytes(name);
            show(name, HexFormat.ofDelimiter(" ").formatHex(bytes) + " " + new String(bytes, name));
        }
        result("malformed", () -> StandardCharsets.UTF_8.newDecoder().decode(java.nio.ByteBuffer.wrap(new byte[] {'a', (byte) 0xC3})));

        Matcher matcher = Pattern.compile("(?<key>\\w+)\\s*=\\s*(?:\"([^\"]*)\"|(\\d+))(?=;|$)").matcher("name = \"a;b\"; size=42;bad=x");
        show("regex", matcher.replaceAll(match -> match.group(1).toUpperCase() + match.start()));
        result("bad regex", () -> Pattern.compile("a(b"));
        Scanner scanner = new Scanner("12 3.5 word");
        show("scanner", scanner.nextInt() + scanner.nextDouble() + scanner.next());
        show("base 64", Base64.getEncoder().encodeToString(mixed.getBytes(StandardCharsets.UTF_8)));
        List<String> words = Arrays.asList("zebra", "Äpfel", "apple", "Zoo");
        words.sort(Collator.getInstance(Locale.US));
        show("collated", words);
    }
}
