import java.util.*;
import java.util.concurrent.Callable;
import java.util.regex.*;

/** Formatting, regular expressions and exceptions: writes a log, then parses it and skips its bad lines. */
public class LogParser implements Callable<Long> {
    private static final Pattern LINE = Pattern.compile("(\\d\\d):(\\d\\d) \\[(\\w+)\\s*] GET (\\S+) took (\\S+) ms");

    @Override
    public Long call() {
        Random random = new Random(6);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 4000; i++) {
            String took = random.nextInt(5) == 0 ? "n/a" : Integer.toString(random.nextInt(900));
            lines.add(String.format("%02d:%02d [%-5s] GET /items/%x took %s ms", i / 60 % 24, i % 60, i % 7 == 0 ? "WARN" : "INFO", random.nextInt(), took));
        }
        long total = 0;
        for (String line : lines) {
            Matcher matcher = LINE.matcher(line);
            if (!matcher.matches()) throw new AssertionError(line);
            try {
                total += Integer.parseInt(matcher.group(5)) + matcher.group(4).length();
            } catch (NumberFormatException e) {
                total += e.getMessage().length();
            }
        }
        return total;
    }
}
