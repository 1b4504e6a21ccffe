import static support.Show.*;

import java.util.*;

public class SwitchPatterns {
    sealed interface Move permits Turn, Walk {}
    enum Turn implements Move { LEFT, RIGHT, BACK { } }
    record Walk(int steps) implements Move {}

    static String kind(Object value) {
        return switch (value) {
            case null -> "nothing";
            case Integer n when n > 9 -> "large";
            case Integer _, Long _ -> "whole";
            case String text when text.isBlank() -> "blank";
            case CharSequence text -> "text of " + text.length();
            case int[] ints -> ints.length + " ints";
            case Object[] objects -> objects.length + " objects";
            default -> "other";
        };
    }

    static String move(Move move) {
        return switch (move) {
            case Turn.LEFT -> "left";
            case Turn.RIGHT, Turn.BACK -> "not left";
            case Walk walk -> walk.steps() + " steps";
        };
    }

    static int rank(Turn turn) {
        return switch (turn) {
            case LEFT -> 1;
            case Turn other when other.name().length() == 4 -> 2;
            case Turn _ -> 3;
        };
    }

    static String answer(String word) {
        return switch (word) {
            case "yes", "y" -> "agreed";
            case String other when other.endsWith("?") -> "asked";
            case null, default -> "refused";
        };
    }

    public static void main(String[] args) {
        var values = Arrays.asList(null, 10, 3, 4L, " ", "abc", new StringBuilder("ab"), new int[2], args, 1.5);
        show("kinds", values.stream().map(SwitchPatterns::kind).toList());
        show("moves", List.of(Turn.LEFT, Turn.BACK, new Walk(3)).stream().map(SwitchPatterns::move).toList());
        show("ranks", Arrays.stream(Turn.values()).map(SwitchPatterns::rank).toList());
        show("answers", Arrays.asList("y", "why?", "no", null).stream().map(SwitchPatterns::answer).toList());
        result("no null case", () -> move(null));
        int length = 0;
        for (int i = 0; i < 20_000; i++) length += kind(values.get(i % values.size())).length();
        show("hot", length);
    }
}
