// Writes a random Java program that always ends, and prints a checksum for each of its methods.

import { Random } from "../../src/vm-worker/runtime/random.ts";

const TYPES = ["int", "long", "float", "double", "byte", "short", "char"];
const WIDE = TYPES.slice(0, 4);
const SMALL_INTS = [0, 1, -1, 2, 3, 5, 7, 31, 32, 63, 64, 255, 65536, -2147483648, 2147483647];
const REALS = ["0.0", "-0.0", "1.5", "-2.25", "1e10", "1e-30", "3e38", "(0.0 / 0)", "(-1.0 / 0)", "4294967296.5"];
/** Only these, which call nothing, are called from other methods, so that the work stays bounded. */
const LEAVES = 8;

const SUPPORT = `
interface Shape { long area(int n); default double weight(double x) { return x * 0.5; } }
abstract class Base implements Shape {
    int i; long l; float f; double d; byte b; short s; char c; Base next = this;
    int twist(int n) { return n ^ i; }
    synchronized long add(long n) { return l += n; }
}
class Square extends Base { public long area(int n) { return (long) n * n; } }
class Ring extends Base {
    public long area(int n) { return 100 / (n - 77) + b; }
    public double weight(double x) { return x - d; }
}
final class Cube extends Square { public long area(int n) { return super.area(n) * n + i++; } }
class Late extends Ring { int twist(int n) { return -n; } static Base make() { return new Late(); } }
`;

class Generator {
  constructor(seed) {
    this.random = new Random(Random.initialState(seed, 0));
  }

  below(limit) {
    return this.random.below(limit);
  }

  pick(choices) {
    const choice = choices[this.below(choices.length)];
    return typeof choice === "function" ? choice() : choice;
  }

  literal(type) {
    if (type === "float" || type === "double") return `((${type}) ${this.pick(REALS)})`;
    if (type === "long" && this.below(2)) return `(${this.pick(SMALL_INTS)}L * ${this.below(1 << 30)}L)`;
    return `((${type}) ${this.below(2) ? this.pick(SMALL_INTS) : this.below(100)})`;
  }

  /** Now and then it is out of bounds. */
  index(depth) {
    return `(${this.expression("int", depth)}) & ${this.below(6) ? 7 : "(n % 61 == 0 ? 15 : 7)"}`;
  }

  object() {
    return this.pick(["o", "o", "o", "p", "p", "o.next", () => `shapes[${this.below(4)}]`]);
  }

  place(type, depth) {
    const locals = this.variables.filter((each) => each.type === type && !each.isCounter).map(({ name }) => name);
    return this.pick([
      ...locals,
      ...locals,
      `${type}Static`,
      () => `${this.object()}.${type[0]}`,
      () => `${type}s[${this.index(depth)}]`,
    ]);
  }

  condition(depth) {
    const type = this.pick(WIDE);
    const compare = () =>
      `${this.expression(type, depth - 1)} ${this.pick(["<", "<=", ">", ">=", "==", "!="])} ${this.expression(type, depth - 1)}`;
    if (depth <= 0) return compare();
    return this.pick([
      compare,
      compare,
      () => `!(${compare()})`,
      () => `(${this.condition(depth - 1)} ${this.pick(["&&", "||", "^"])} ${this.condition(depth - 1)})`,
      () => `${this.object()} instanceof ${this.pick(["Square", "Ring", "Cube", "Shape"])}`,
      () => `${this.object()} ${this.pick(["==", "!="])} ${this.pick(["null", "p"])}`,
      () => `n > late + ${this.below(500)}`,
    ]);
  }

  call(depth) {
    const of = (type) => this.expression(type, depth);
    return this.pick([
      () => `${this.object()}.twist(${of("int")})`,
      () => `((Shape) ${this.object()}).area(${of("int")})`,
      () => `${this.object()}.weight(${of("double")})`,
      () => `((Square) (n % 43 == 0 ? ${this.object()} : shapes[0])).add(${of("long")})`,
      () => `operators[n & ${this.pick([0, 1, 3])}].applyAsLong(${of("long")})`,
      () => `((LongUnaryOperator) v -> v * n + ${this.below(9)}).applyAsLong(${of("long")})`,
      () => `Math.${this.pick(["min", "max"])}(${of("int")}, ${of(this.pick(WIDE))})`,
      () => `Math.${this.pick(["abs", "sqrt", "floor", "rint"])}(${of(this.pick(WIDE))})`,
      () => `Long.${this.pick(["bitCount", "numberOfLeadingZeros"])}(${of("long")})`,
      () => (this.isLeaf ? of("int") : `m${this.below(LEAVES)}(n, ${WIDE.map(of)}, ${this.object()})`),
    ]);
  }

  expression(type, depth) {
    const readable = this.variables.filter((each) => each.type === type).map(({ name }) => name);
    if (depth <= 0) return this.pick([() => this.literal(type), ...readable, `${type}Static`]);
    const same = () => this.expression(type, depth - 1);
    const isReal = type === "float" || type === "double";
    const operator = () => this.pick(isReal ? "+-*/%" : "+-*&|^");
    // Faults must be rare, or little code after them would run.
    const divisor = () => this.pick([() => `(${same()} | 1)`, "(n % 53 - 1)", "-1", "7", "16"]);
    return `((${type}) (${this.pick([
      () => `${same()} ${operator()} ${same()}`,
      () => `${same()} ${operator()} ${same()}`,
      () => `${same()} ${this.pick("/%")} ${isReal ? same() : divisor()}`,
      () =>
        isReal ? `-${same()}` : `${same()} ${this.pick(["<<", ">>", ">>>"])} ${this.expression("int", depth - 1)}`,
      () => this.expression(this.pick(TYPES), depth - 1),
      () => this.place(type, depth - 1),
      () => `${this.place(type, depth - 1)}${this.pick(["++", "--", () => ` += ${same()}`, () => ` = ${same()}`])}`,
      () => `${this.condition(depth - 1)} ? ${same()} : ${same()}`,
      () => this.call(depth - 1),
      () =>
        `switch (${this.expression("int", depth - 1)} & 3) { case 0 -> ${same()}; default -> { int t${this.names++} = 0; while (t${this.names - 1} < (n & 3)) t${this.names - 1}++; yield ${same()}; } }`,
    ])}))`;
  }

  block(depth, first = "") {
    const { length } = this.variables;
    const statements = Array.from({ length: 1 + this.below(3) }, () => this.statement(depth));
    this.variables.length = length;
    return `{ ${first}\n${statements.join("\n")}\n}`;
  }

  loop(depth) {
    const name = `k${this.names++}`;
    const limit = this.pick([2, 3, 5, "(n & 3)"]);
    this.variables.push({ name, type: "int", isCounter: true });
    this.loops.push(`${name}s`);
    const body = this.block(depth - 1);
    this.loops.pop();
    this.variables.pop();
    return this.pick([
      `${name}s: for (int ${name} = 0; ${name} < ${limit}; ${name}++) ${body}`,
      `{ int ${name} = ${limit}; ${name}s: while (${name}-- > 0) ${body} }`,
      `{ int ${name} = 0; ${name}s: do ${body} while (++${name} < ${limit}); }`,
    ]);
  }

  statement(depth) {
    const type = this.pick(TYPES);
    const assign = () => `${this.place(type, 1)} ${this.pick(["=", "+=", "*=", "-="])} ${this.expression(type, 2)};`;
    const declare = () => {
      const [name, value] = [`v${this.names++}`, this.expression(type, 2)];
      this.variables.push({ name, type });
      return `${type} ${name} = ${value};`;
    };
    const leave = () => {
      const jumps = this.loops.flatMap((label) => [`break ${label};`, `continue ${label};`]);
      return `if (${this.condition(1)}) ${this.pick([...jumps, ...jumps, "return sum;", "if (n % 29 == 0) throw failure;"])}`;
    };
    const simple = [
      assign,
      assign,
      declare,
      () => `sum = sum * 31 + bits(${this.expression(type, 3)});`,
      () => `${this.pick(["o", "p", "p.next"])} = ${this.pick(["new Square()", "new Cube()", () => this.object()])};`,
      () => `${type}s = ${this.pick([`new ${type}[8 + (n & 1)]`, `${type}s.clone()`])};`,
    ];
    if (depth <= 0) return this.pick(simple);
    const inner = (first) => this.block(depth - 1, first);
    const keys = this.pick([
      [0, 1, 2, 3, 5],
      [-9, 0, 4, 100, 1 << 20],
    ]);
    const caught = ["ArithmeticException", "IndexOutOfBoundsException | NullPointerException", "RuntimeException"];
    return this.pick([
      ...simple,
      leave,
      () => this.loop(depth),
      () => this.loop(depth),
      () => `if (${this.condition(2)}) ${inner()}${this.below(2) ? ` else ${inner()}` : ""}`,
      () => `try ${inner()} catch (${this.pick(caught)} e${this.names++}) ${inner("sum++;")}`,
      () => `try ${inner()} finally { sum ^= bits(${this.expression(type, 0)}); }`,
      () => `synchronized (${this.object()}) ${inner()}`,
      () =>
        `switch (${this.expression("int", 1)} % 7) { ${keys.map((key) => `case ${key}: ${this.block(0)} ${this.pick(["break;", ""])}`).join(" ")} default: sum--; }`,
    ]);
  }

  method(number) {
    this.isLeaf = number < LEAVES;
    this.names = 0;
    this.loops = [];
    this.variables = WIDE.map((type) => ({ name: `${type}Value`, type }));
    const parameters = WIDE.map((type) => `${type} ${type}Value`);
    const body = Array.from({ length: this.isLeaf ? 2 : 4 }, () => this.statement(this.isLeaf ? 1 : 3));
    return `static long m${number}(int n, ${parameters.join(", ")}, Base o) {
      long sum = 0; Base p = shapes[0];
      ${body.join("\n")}
      return sum ${this.variables.map(({ name }) => ` * 31 + bits(${name})`).join("")};
    }`;
  }
}

/** Each method is called `calls` times. Late in that it meets new arguments and classes, so that optimized code traps. */
export function generateProgram(name: string, seed: number, methods: number, calls: number): string {
  const generator = new Generator(seed);
  const numbers = Array.from({ length: methods }, (_, number) => number);
  return `import java.util.function.*;
public class ${name} {
  ${SUPPORT.replace(/^(abstract |final )?class/gm, "static $&")}
  static final int late = ${Math.floor(calls * 0.8)};
  static final RuntimeException failure = new IllegalStateException();
  static final Base[] shapes = {new Square(), new Ring(), new Cube(), new Square()};
  static final LongUnaryOperator[] operators = {v -> v + 1, v -> v >>> 3, Math::negateExact, v -> ~v};
  ${TYPES.map((type) => `static ${type} ${type}Static; static ${type}[] ${type}s = new ${type}[8];`).join("\n")}
  static long bits(long value) { return value; }
  static long bits(float value) { return Float.floatToIntBits(value); }
  static long bits(double value) { return Double.doubleToLongBits(value); }
  ${numbers.map((number) => generator.method(number)).join("\n")}
  static long call(int method, int n, long x, Base o) {
    switch (method) {
      ${numbers.map((number) => `case ${number}: return m${number}(n, (int) (x >> 40) % (n < late ? 50 : n), x, n / 7f, x / 3.0, o);`).join("\n")}
      default: throw new AssertionError();
    }
  }
  public static void main(String[] args) {
    for (int method = 0; method < ${methods}; method++) {
      long sum = 0, x = method;
      for (Base shape : shapes) shape.next = shapes[1];
      for (int n = 0; n < ${calls}; n++) {
        x = x * 6364136223846793005L + 1442695040888963407L;
        Base o = n < late ? shapes[n % (1 + method % 3)] : n % 5 == 0 && method > ${methods >> 1} ? Late.make() : n % 97 == 0 ? null : shapes[n & 3];
        if ((n & 63) == 0) doubleStatic = floatStatic = n;
        try {
          sum = sum * 31 + call(method, n, x, o);
        } catch (RuntimeException e) {
          sum += e.getClass().getName().length();
        }
      }
      System.out.println("m" + method + " " + sum);
    }
  }
}
`;
}
