import java.util.*;
import java.util.concurrent.Callable;

/** Strings and hash maps: splits a text into words, indexes them, and ranks them. */
public class WordIndex implements Callable<Integer> {
    private final String text = makeText();

    private static String makeText() {
        String[] syllables = {"ka", "lo", "mi", "ren", "Tu", "sha", "vor", "el", "Qui", "ban"};
        Random random = new Random(2);
        StringBuilder text = new StringBuilder();
        for (int word = 1; word <= 25_000; word++) {
            for (int count = 1 + random.nextInt(4); count > 0; count--) text.append(syllables[random.nextInt(syllables.length)]);
            text.append(word % 12 == 0 ? '\n' : ' ');
        }
        return text.toString();
    }

    @Override
    public Integer call() {
        Map<String, List<Integer>> index = new HashMap<>();
        int number = 0;
        for (String line : text.split("\n")) {
            number++;
            for (String word : line.split(" ")) index.computeIfAbsent(word.toLowerCase(Locale.ROOT), key -> new ArrayList<>()).add(number);
        }
        List<String> words = new ArrayList<>(index.keySet());
        words.sort(Comparator.comparing((String word) -> -index.get(word).size()).thenComparing(Comparator.naturalOrder()));
        StringBuilder report = new StringBuilder();
        for (String word : words) report.append(word).append(": ").append(index.get(word).size()).append('\n');
        return report.toString().hashCode();
    }
}
