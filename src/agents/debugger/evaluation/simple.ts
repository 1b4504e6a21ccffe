import { PRIMITIVE_NAMES } from "../../../classfile/descriptors.ts";
import { Access } from "../../../classfile/types.ts";
import type { Environment, JavaClass, JavaValue } from "../../api/index.ts";
import { supertypes } from "../../support/fields.ts";
import type { Activation } from "../stacks.ts";
import { UNSURE, widens } from "./arithmetic.ts";
import { knownCall, sure } from "./known-methods.ts";
import { floatingLiteral, integerLiteral, textLiteral } from "./literals.ts";
import { EvaluationError, type Target } from "./results.ts";
import { type Binding, fieldNamed, nonNull, type Scope } from "./scope.ts";
import { childrenOf, parseExpression, type SyntaxNode } from "./syntax.ts";
import { assigned, binary, cast, conditional, constant, NULL, STRING, type Term, unary, unboxed } from "./terms.ts";

export interface SimpleExpression extends Term {
  readonly assigns: boolean;
}

/**
 * Makes a function of an expression that needs no Java: variables, fields, elements, operators, a few of the JDK's
 * methods, and one assignment at the top. Undefined, or `UNSURE` from `run`, hands the expression to javac.
 */
export function simpleExpression(
  env: Environment,
  scope: Scope,
  text: string,
  target?: Target,
): SimpleExpression | undefined {
  // A Unicode escape can stand for any character of the syntax.
  const parsed = text.includes("\\u") ? undefined : parseExpression(text);
  if (!parsed) return undefined;
  try {
    const reader = new Reader(env, scope, parsed.source);
    const assigns = parsed.node.name === "AssignmentExpression" && !target;
    const term = assigns ? reader.assignment(parsed.node) : reader.term(parsed.node);
    return { ...(target ? reader.stored(term, target.descriptor) : term), assigns };
  } catch (error) {
    if (error === UNSURE) return undefined;
    throw error;
  }
}

class Reader {
  private readonly env: Environment;
  private readonly scope: Scope;
  private readonly source: string;

  constructor(env: Environment, scope: Scope, source: string) {
    this.env = env;
    this.scope = scope;
    this.source = source;
  }

  term(node: SyntaxNode, isNegated = false): Term {
    const children = childrenOf(node);
    const [first, second, third, fourth, fifth] = children;
    const text = this.textOf(node);
    switch (node.name) {
      case "IntegerLiteral":
        return constant(integerLiteral(text, isNegated));
      case "FloatingPointLiteral":
        return constant(floatingLiteral(text));
      case "BooleanLiteral":
        return constant({ type: "Z", value: text === "true" });
      case "StringLiteral":
        return constant({ type: STRING, value: textLiteral(text) });
      case "CharacterLiteral":
        if (textLiteral(text).length !== 1) throw UNSURE;
        return constant({ type: "C", value: textLiteral(text).charCodeAt(0) });
      case "null":
        return { type: NULL, run: () => null };
      case "ParenthesizedExpression":
        return this.term(second);
      case "UnaryExpression":
        return unary(this.textOf(first), this.term(second, this.textOf(first) === "-"));
      case "BinaryExpression":
        return binary(this.textOf(second), this.term(first), this.term(third));
      case "TernaryExpression":
        return conditional(this.term(first), this.term(third), this.term(fifth));
      case "CastExpression": {
        const type = sure(
          Object.keys(PRIMITIVE_NAMES).find((letter) => PRIMITIVE_NAMES[letter] === this.textOf(second)),
        );
        const operand = this.term(sure(children.at(-1)));
        if (operand.type.length > 1 && !widens(unboxed(operand).type, type)) throw UNSURE;
        return cast(unboxed(operand), type);
      }
      case "InstanceofExpression":
        return this.instanceTest(this.term(first), sure(this.type(third)));
      case "MethodInvocation": {
        if (children.length !== 4 || third.name !== "MethodName") throw UNSURE;
        const args = childrenOf(fourth).filter((_, index, all) => index % 2 === 1 && all.length > 2);
        const terms = args.map((each) => this.term(each));
        return knownCall(this.term(first), this.textOf(first), this.textOf(third), terms);
      }
      default: {
        const { descriptor, read } = this.variable(node);
        return { type: descriptor, run: read };
      }
    }
  }

  assignment(node: SyntaxNode): Term {
    const [left, operator, right] = childrenOf(node);
    const variable = this.variable(left);
    const isFinal = left.name === "this" || (variable.field?.modifiers ?? 0) & Access.FINAL;
    if (this.textOf(operator) !== "=" || isFinal) throw UNSURE;
    const { run } = this.stored(this.term(right), variable.descriptor);
    return {
      type: variable.descriptor,
      run: (frame) => {
        variable.write(frame, run(frame) as JavaValue);
        return variable.read(frame);
      },
    };
  }

  /** A value that can be written to a variable of this type. A string must be in the heap for that. */
  stored(given: Term, type: string): Term {
    const term = assigned(given, type);
    if (type.length === 1) return term;
    const wanted = type === "Ljava/lang/Object;" || [type, NULL].includes(term.type) ? undefined : type;
    const own = this.scope.classOf(term.type);
    if (wanted && !(own && supertypes(own).some(({ signature }) => signature === wanted))) throw UNSURE;
    return {
      type,
      run: (frame) => {
        const value = term.run(frame);
        if (typeof value !== "string") return value;
        if (!term.isConstant) throw UNSURE;
        return this.env.internString(value);
      },
    };
  }

  private variable(node: SyntaxNode): Binding {
    const { scope } = this;
    if (node.name === "Identifier" || node.name === "this") return sure(scope.variable(this.textOf(node)));
    const children = childrenOf(node);
    const [first, , third] = children;
    if (node.name === "ArrayAccess") return this.element(this.term(first), this.term(third), this.textOf(first));
    if (node.name !== "FieldAccess" || children.length !== 3 || third.name !== "Identifier") throw UNSURE;
    const name = this.textOf(third);
    const type = first.name === "Identifier" && scope.variable(this.textOf(first)) ? undefined : this.type(first);
    if (type) {
      const field = sure(fieldNamed(type, name));
      if (!field.isStatic) throw UNSURE;
      return scope.staticField(field);
    }
    const owner = this.term(first);
    const ownerText = this.textOf(first);
    if (owner.type[0] === "[" && name === "length") {
      const write = (): never => {
        throw UNSURE;
      };
      return { descriptor: "I", read: (frame) => nonNull(owner.run(frame), ownerText).length as number, write };
    }
    const field = sure(fieldNamed(sure(scope.classOf(owner.type)), name));
    if (field.isStatic) throw UNSURE;
    return scope.fieldOf(owner.run, field, ownerText);
  }

  private element(array: Term, index: Term, arrayText: string): Binding {
    if (array.type[0] !== "[") throw UNSURE;
    const position = assigned(index, "I").run;
    const locate = (frame: Activation) => {
      const [value, at] = [array.run(frame), position(frame) as number];
      const object = nonNull(value, arrayText);
      if (at >= 0 && at < (object.length as number)) return { object, at };
      const message = `Index ${at} out of bounds for length ${object.length}`;
      throw new EvaluationError(`Threw ArrayIndexOutOfBoundsException: "${message}"`);
    };
    return {
      descriptor: array.type.slice(1),
      read(frame) {
        const { object, at } = locate(frame);
        return object.getElements(at, 1)[0];
      },
      write: (frame, value) => {
        const { object, at } = locate(frame);
        // An array of a subtype may refuse the value.
        if (object.class.signature !== array.type) throw UNSURE;
        this.env.setElement(object, at, value);
      },
    };
  }

  private instanceTest(term: Term, type: JavaClass): Term {
    if (term.type[0] !== "L") throw UNSURE;
    return {
      type: "Z",
      run: (frame) => {
        const value = term.run(frame);
        return value !== null && supertypes(nonNull(value, "").class).includes(type);
      },
    };
  }

  private type(node: SyntaxNode): JavaClass | undefined {
    return node.name === "Identifier" || node.name === "TypeName" ? this.scope.type(this.textOf(node)) : undefined;
  }

  private textOf({ from, to }: SyntaxNode): string {
    return this.source.slice(from, to);
  }
}
