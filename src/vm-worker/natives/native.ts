import type { Ref } from "../memory/layout.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";

type Primitive<Letter> = Letter extends "J" ? bigint : Letter extends "Z" ? boolean : number;

type AfterType<Text> = Text extends `[${infer Rest}`
  ? AfterType<Rest>
  : Text extends `L${string};${infer Rest}`
    ? Rest
    : Text extends `${string}${infer Rest}`
      ? Rest
      : never;

type Arguments<Text> = Text extends `${infer First}${string}`
  ? [First extends "L" | "[" ? Ref : Primitive<First>, ...Arguments<AfterType<Text>>]
  : [];

type Result<Text> = Text extends "V"
  ? unknown
  : Text extends "J"
    ? bigint | number
    : Text extends `${"L" | "["}${string}`
      ? Ref
      : Primitive<Text>;

/** The function for a declaration such as `static getLength(Ljava/lang/Object;)I`. */
type NativeFor<Declaration> = Declaration extends `${infer Name}(${infer Text})${infer Returned}`
  ? Name extends `static ${string}`
    ? (vm: Vm, ...args: Arguments<Text>) => Result<Returned>
    : (vm: Vm, self: Ref, ...args: Arguments<Text>) => Result<Returned>
  : never;

export type NativeFunction = (vm: Vm, ...args: (number | bigint | boolean)[]) => unknown;

export interface NativeTable {
  readonly className: string;
  readonly functions: Readonly<Record<string, NativeFunction | undefined>>;
  /** Why a method may not have its function. Without this, any class of the library's loaders may. */
  readonly obstacle?: (vm: Vm, method: Method) => string | undefined;
}

/**
 * The natives of one class, keyed by what Java declares. An instance method's first argument is its receiver.
 *
 * A native never runs Java and never collects, so its references stay valid until it returns. What it cannot do at
 * once it asks for by throwing, and is then called again from the start. So whatever may throw a request (loading or
 * initializing a class, a large allocation, `WaitForInput`) comes before any side effect. See `runtime/requests.ts`.
 */
export function natives<const Declaration extends string>(
  className: string,
  functions: { [Key in Declaration]: NativeFor<Key> },
): NativeTable {
  return { className, functions: functions as unknown as NativeTable["functions"] };
}

/** For `registerNatives`, `initIDs` and others that prepare something that this VM does not need. */
export function nothingToDo(): void {}
