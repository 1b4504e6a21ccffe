import java.util.concurrent.Callable;

/** Interface calls with many targets: walks the syntax tree of a program that counts Collatz steps. */
public class Interpreter implements Callable<Long> {
    private interface Node {
        long evaluate(long[] variables);
    }

    private enum Operator { ADD, MULTIPLY, DIVIDE, REMAINDER, LESS }

    private record Literal(long value) implements Node {
        @Override public long evaluate(long[] variables) { return value; }
    }

    private record Variable(int slot) implements Node {
        @Override public long evaluate(long[] variables) { return variables[slot]; }
    }

    private record Assign(Variable target, Node value) implements Node {
        @Override public long evaluate(long[] variables) { return variables[target.slot()] = value.evaluate(variables); }
    }

    private record Binary(Node left, Operator operator, Node right) implements Node {
        @Override
        public long evaluate(long[] variables) {
            long a = left.evaluate(variables);
            long b = right.evaluate(variables);
            return switch (operator) {
                case ADD -> a + b;
                case MULTIPLY -> a * b;
                case DIVIDE -> a / b;
                case REMAINDER -> a % b;
                case LESS -> a < b ? 1 : 0;
            };
        }
    }

    private record If(Node condition, Node then, Node otherwise) implements Node {
        @Override public long evaluate(long[] variables) { return (condition.evaluate(variables) != 0 ? then : otherwise).evaluate(variables); }
    }

    private record While(Node condition, Node... body) implements Node {
        @Override
        public long evaluate(long[] variables) {
            while (condition.evaluate(variables) != 0) {
                for (Node statement : body) statement.evaluate(variables);
            }
            return 0;
        }
    }

    @Override
    public Long call() {
        Variable start = new Variable(0), n = new Variable(1), steps = new Variable(2);
        Node one = new Literal(1), two = new Literal(2);
        Node next = new If(new Binary(n, Operator.REMAINDER, two),
                new Binary(new Binary(n, Operator.MULTIPLY, new Literal(3)), Operator.ADD, one), new Binary(n, Operator.DIVIDE, two));
        Node program = new While(new Binary(start, Operator.LESS, new Literal(Integer.getInteger("numbers", 3000))),
                new Assign(n, new Assign(start, new Binary(start, Operator.ADD, one))),
                new While(new Binary(one, Operator.LESS, n), new Assign(n, next), new Assign(steps, new Binary(steps, Operator.ADD, one))));
        long[] variables = new long[3];
        program.evaluate(variables);
        return steps.evaluate(variables);
    }
}
