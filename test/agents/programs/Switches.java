public class Switches {
    static int score(String word) {
        switch (word) {
            case "one":
                return 1;
            case "two":
            case "pair":
                word = "2";
            default:
                return word.length();
        }
    }

    static String describe(Object value) {
        if (value instanceof Integer number && number > 1) {
            return switch (number) {
                case 2, 3 -> "few";
                default -> {
                    int half = number / 2;
                    yield "many " + half;
                }
            };
        }
        return "other";
    }

    public static void main(String[] args) {
        for (String word : new String[] {"one", "two", "seven", "six"}) {
            int score = score(word);
            String text = describe(score);
        }
    }
}
