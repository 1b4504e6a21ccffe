import type { Vm } from "../vm.ts";
import { NORMAL_ENTRY, type Unit } from "./types.ts";

/** A line of `-XX:+PrintCompilation`, in HotSpot's columns. */
export function describeUnit({ clock }: Vm, { id, method, level, entryBci }: Unit): string {
  const isLoop = entryBci !== NORMAL_ENTRY;
  const { code } = method;
  const marks = [isLoop && "%", method.isSynchronized && "s", code?.handlers.length && "!", "", !code && "n"];
  const time = String(Math.floor(clock.peekMs())).padStart(7);
  const name = `${method.owner.binaryName}::${method.name}${isLoop ? ` @ ${entryBci}` : ""}`;
  const size = code ? `(${code.bytecode.length} bytes)` : "(native)";
  return `${time} ${String(id).padStart(4)} ${marks.map((mark) => mark || " ").join("")} ${level}       ${name} ${size}`;
}
