public class Checker {
    private final Dictionary dictionary;

    public Checker(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    public Report check(String text) {
        Report report = new Report();
        for (String token : text.split(" ")) {
            checkWord(normalize(token), report);
        }
        return report;
    }

    private String normalize(String token) {
        return token.replace(".", "").toLowerCase();
    }

    private void checkWord(String word, Report report) {
        report.countWord();
        if (!dictionary.contains(word)) {
            report.addMistake(word, Suggester.suggest(word, dictionary));
        }
    }
}
