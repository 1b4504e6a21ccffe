/** Not loaded until the first mistake: the call graph holds a placeholder for it. */
public class Suggester {
    public static String suggest(String word, Dictionary dictionary) {
        for (int i = 0; i + 1 < word.length(); i++) {
            String candidate = swap(word, i);
            if (dictionary.contains(candidate)) {
                return candidate;
            }
        }
        return "?";
    }

    private static String swap(String word, int index) {
        char[] letters = word.toCharArray();
        letters[index] = word.charAt(index + 1);
        letters[index + 1] = word.charAt(index);
        return new String(letters);
    }
}
