import java.util.ArrayList;
import java.util.List;

public class Report {
    private final List<String> mistakes = new ArrayList<>();
    private int words;

    public int words() {
        return words;
    }

    public void countWord() {
        words = words() + 1;
    }

    public void addMistake(String word, String suggestion) {
        mistakes.add(word + " → " + suggestion);
    }

    @Override
    public String toString() {
        return words() + " words, mistakes: " + mistakes;
    }
}
