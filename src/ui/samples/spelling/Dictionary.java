import java.util.Arrays;

/** Made-up words of three syllables, in alphabetical order. */
public class Dictionary {
    private static final String[] SYLLABLES = {
        "ba", "be", "bo", "da", "de", "do", "ka", "ke", "ko", "la",
        "le", "lo", "ma", "me", "mo", "na", "ne", "no", "ra", "re",
    };

    private final String[] words;

    public Dictionary(int size) {
        words = new String[size];
        for (int i = 0; i < size; i++) {
            words[i] = SYLLABLES[i / 400].concat(SYLLABLES[i / 20 % 20]).concat(SYLLABLES[i % 20]);
        }
    }

    public boolean contains(String word) {
        // Try: return Arrays.binarySearch(words, word) >= 0;
        return Arrays.asList(words).contains(word);
    }

    public String wordAt(int index) {
        return words[index % words.length];
    }
}
