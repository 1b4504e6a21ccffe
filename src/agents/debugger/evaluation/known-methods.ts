/** The JDK's methods that conditions use most, answered from fields. */
import { Access } from "../../../classfile/types.ts";
import type { JavaObject } from "../../api/index.ts";
import { contentsOf } from "../../support/contents.ts";
import { readText } from "../../support/fields.ts";
import type { Activation } from "../stacks.ts";
import { UNSURE } from "./arithmetic.ts";
import type { Operand } from "./results.ts";
import { nonNull } from "./scope.ts";
import { assigned, STRING, type Term } from "./terms.ts";

const SEARCHES: Readonly<Record<string, ((text: string, part: string) => boolean) | undefined>> = {
  contains: (text, part) => text.includes(part),
  startsWith: (text, part) => text.startsWith(part),
  endsWith: (text, part) => text.endsWith(part),
};

function stringOf(value: Operand): string | undefined {
  return typeof value === "string" ? value : (value as JavaObject | null)?.stringValue;
}

/** `receiverText` is for the message where it is null. */
export function knownCall(receiver: Term, receiverText: string, name: string, args: readonly Term[]): Term {
  const call = `${name}/${args.length}`;
  if (receiver.type.startsWith("Ljava/util/") && (call === "size/0" || call === "isEmpty/0")) {
    return {
      type: name === "size" ? "I" : "Z",
      run(frame) {
        const object = nonNull(receiver.run(frame), receiverText);
        // A subclass may count otherwise, and a wrapper or a view may stand for one.
        const isPlain =
          object.class.isBoot &&
          (object.class.modifiers & Access.PUBLIC || /Immutable|^java.util.Arrays/.test(object.class.name));
        const size = isPlain ? contentsOf(object)?.size : undefined;
        if (size === undefined) throw UNSURE;
        return name === "size" ? size : size === 0;
      },
    };
  }
  if (receiver.type !== STRING) throw UNSURE;
  // A string may be long, and a condition is judged often.
  const part = (frame: Activation, limit: number, start = 0): { text: string; length: number } => {
    const value = receiver.run(frame);
    if (typeof value !== "string") return readText(nonNull(value, receiverText), limit, start);
    return { text: value.slice(start, start + limit), length: value.length };
  };
  const [argument] = args;
  if (call === "length/0") return { type: "I", run: (frame) => part(frame, 0).length };
  if (call === "isEmpty/0") return { type: "Z", run: (frame) => part(frame, 0).length === 0 };
  if (call === "equals/1") {
    const run = (frame: Activation): boolean => {
      const other = stringOf(argument.run(frame));
      return part(frame, (other?.length ?? 0) + 1).text === other;
    };
    return { type: "Z", run };
  }
  if (call === "charAt/1") {
    const index = assigned(argument, "I").run;
    const run = (frame: Activation): number => {
      const at = index(frame) as number;
      return sure(at < 0 ? undefined : part(frame, 1, at).text.at(0)).charCodeAt(0);
    };
    return { type: "C", run };
  }
  const search = Object.hasOwn(SEARCHES, name) ? SEARCHES[name] : undefined;
  if (!search || args.length !== 1 || argument.type !== STRING) throw UNSURE;
  return { type: "Z", run: (frame) => search(part(frame, Infinity).text, sure(stringOf(argument.run(frame)))) };
}

export function sure<Value>(value: Value | undefined): Value {
  if (value === undefined) throw UNSURE;
  return value;
}
