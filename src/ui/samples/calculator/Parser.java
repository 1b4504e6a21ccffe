/** Recursive descent: one method for each level of precedence. */
class Parser {
    private static final char END = '\0';

    private final String text;
    private int position;

    Parser(String text) {
        this.text = text;
    }

    Expression parse() {
        Expression tree = sum();
        expect(END, "an operator");
        return tree;
    }

    private Expression sum() {
        Expression left = product();
        while (peek() == '+' || peek() == '-') {
            left = new Expression.Operation(left, text.charAt(position++), product());
        }
        return left;
    }

    private Expression product() {
        Expression left = factor();
        while (peek() == '*' || peek() == '/') {
            left = new Expression.Operation(left, text.charAt(position++), factor());
        }
        return left;
    }

    private Expression factor() {
        if (peek() == '-') {
            position++;
            return new Expression.Operation(new Expression.Literal(0), '-', factor());
        }
        if (Character.isDigit(peek())) {
            int start = position;
            while (position < text.length() && Character.isDigit(text.charAt(position))) {
                position++;
            }
            return new Expression.Literal(Long.parseLong(text.substring(start, position)));
        }
        expect('(', "a number");
        Expression inner = sum();
        expect(')', "a closing bracket");
        return inner;
    }

    private void expect(char wanted, String description) {
        if (peek() != wanted) {
            throw new IllegalArgumentException("expected " + description + " at column " + (position + 1));
        }
        position++;
    }

    private char peek() {
        while (position < text.length() && text.charAt(position) == ' ') {
            position++;
        }
        return position < text.length() ? text.charAt(position) : END;
    }
}
