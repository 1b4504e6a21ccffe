import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Counts the words of story.txt and writes report.txt,
 * which appears in Files. Resume a few times: the stream
 * takes one word at a time through every stage.
 */
public class Words {
    record Count(String word, long times) {}

    public static void main(String[] args) throws IOException {
        String story = Files.readString(Path.of("story.txt"));

        Map<String, Long> counts = Arrays.stream(story.split("\\P{L}+"))
            .filter(word -> word.length() > 4)
            .map(word -> word.toLowerCase())
            .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));

        List<String> report = counts.entrySet().stream()
            .map(entry -> new Count(entry.getKey(), entry.getValue()))
            .sorted(Comparator.comparingLong(Count::times).reversed())
            .limit(3)
            .map(count -> count.word() + " " + count.times())
            .toList();

        Files.write(Path.of("report.txt"), report);
        report.forEach(System.out::println);
    }
}
