/**
 * Checks one page after another, and too slowly. Press
 * Profile, find the hot method, and take a snapshot.
 * Then fix it, apply HotSwap, reset, and compare.
 */
public class Spelling {
    public static void main(String[] args) throws Exception {
        Dictionary dictionary = new Dictionary(6000);
        Checker checker = new Checker(dictionary);
        Typist typist = new Typist(dictionary);
        for (int page = 1; ; page++) {
            String text = typist.type(page);
            Report report = checker.check(text);
            System.out.println("Page " + page + ": " + report);
            Thread.sleep(400);
        }
    }
}
