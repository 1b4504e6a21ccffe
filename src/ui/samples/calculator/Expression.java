sealed interface Expression {
    long value();

    record Literal(long value) implements Expression {}

    record Operation(Expression left, char operator, Expression right) implements Expression {
        public long value() {
            long a = left.value();
            long b = right.value();
            return switch (operator) {
                case '+' -> Math.addExact(a, b);
                case '-' -> Math.subtractExact(a, b);
                case '*' -> Math.multiplyExact(a, b);
                default -> a / b;
            };
        }
    }
}
