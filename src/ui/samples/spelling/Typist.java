/** Types pages of 200 words. From the third page on, two letters of one word change places. */
public class Typist {
    private final Dictionary dictionary;

    public Typist(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    public String type(int page) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            String word = dictionary.wordAt(page * 131 + i * 7919);
            text.append(page >= 3 && i == 100 ? slip(word) : word);
            text.append(i % 10 == 9 ? ". " : " ");
        }
        return text.toString();
    }

    private String slip(String word) {
        return word.substring(0, 2) + word.charAt(3) + word.charAt(2) + word.substring(4);
    }
}
