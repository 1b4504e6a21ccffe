// Puts probes into a method's code, and corrects all that names a bci.

import { readAttributes, readCode } from "./attributes.ts";
import { ByteWriter } from "./byte-writer.ts";
import { CodeLayout } from "./code-layout.ts";
import type { ConstantPool } from "./constant-pool.ts";
import { Cursor, u2At } from "./cursor.ts";
import { instructionLength, Opcode } from "./opcodes.ts";
import { type ProbeCall, writeProbeCall } from "./probe-calls.ts";
import { inferFrame } from "./stack-map-inference.ts";
import { entryFrame, Item, readStackMaps, type VerificationType, writeStackMaps } from "./stack-maps.ts";
import type { Attribute, Code, MethodInfo } from "./types.ts";
import type { ClassWriter } from "./writer.ts";

export interface Probes {
  readonly entry: readonly ProbeCall[];
  /** Before each return, and when an exception leaves the method. */
  readonly exit: readonly ProbeCall[];
  /** By the bci of the instruction that they precede. */
  readonly before: ReadonlyMap<number, readonly ProbeCall[]>;
}

const FIRST_WITH_STACK_MAPS = 50;

/**
 * Gives the writer the method's new code, or throws `TooLargeError`. The result has, for each old bci, the new bci
 * where jumps to that instruction land, and -1 inside an instruction. Its last entry is the end of the old code.
 */
export function insertProbes(writer: ClassWriter, method: MethodInfo, probes: Probes): Int32Array {
  const { classFile, pool } = writer;
  const code = readCode(classFile, method) as Code;
  const { bytecode } = code;
  const assemble = (calls: readonly ProbeCall[]): number[] => calls.flatMap((call) => writeProbeCall(pool, call));
  const exit = assemble(probes.exit);
  const before = new Map(Array.from(probes.before, ([bci, calls]) => [bci, assemble(calls)]));
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) {
    if (bytecode[bci] >= Opcode.ireturn && bytecode[bci] <= Opcode.return)
      before.set(bci, [...(before.get(bci) ?? []), ...exit]);
  }
  const layout = new CodeLayout(bytecode, assemble(probes.entry), before);
  const { starts } = layout;
  const handlers = code.handlers.map(({ startBci, endBci, handlerBci, catchTypeIndex }) => ({
    startBci: starts[startBci],
    endBci: starts[endBci],
    handlerBci: starts[handlerBci],
    catchTypeIndex,
  }));
  const body = layout.write();
  const end = body.length;
  const startBci = starts[method.name === "<init>" ? afterDelegation(classFile.constantPool, bytecode) : 0];
  if (startBci < end) handlers.push({ startBci, endBci: end, handlerBci: end, catchTypeIndex: 0 });
  body.bytes(exit).u1(Opcode.athrow);
  // Other attributes, such as type annotations, may name bcis too. They are dropped.
  const attributes = readAttributes(classFile, code).flatMap((each) => movedTable(each, starts));
  if (classFile.majorVersion >= FIRST_WITH_STACK_MAPS) attributes.push(movedStackMaps(writer, method, code, layout));
  const maxStack = Math.max(code.maxStack, 1) + 1;
  writer.setAttribute(method, writer.code({ ...code, maxStack, bytecode: body.written, handlers }, attributes));
  return starts;
}

/** The bci after a constructor's `super(…)` or `this(…)`. The verifier allows no handler around that call. */
function afterDelegation(pool: ConstantPool, bytecode: Uint8Array): number {
  let after = 0;
  let unconstructed = 0;
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) {
    if (bytecode[bci] === Opcode.new) unconstructed++;
    if (bytecode[bci] !== Opcode.invokespecial || pool.member(u2At(bytecode, bci + 1)).name !== "<init>") continue;
    if (unconstructed > 0) unconstructed--;
    else after = bci + 3;
  }
  return after;
}

/** The first line and the parameters cover the entry's probes too. */
function movedTable({ name, content }: Attribute, starts: Int32Array): Attribute[] {
  const isLines = name === "LineNumberTable";
  if (!isLines && name !== "LocalVariableTable" && name !== "LocalVariableTypeTable") return [];
  const cursor = new Cursor(content);
  const out = new ByteWriter(content.length).u2(u2At(content, 0));
  cursor.table(() => {
    const old = cursor.u2();
    const start = old === 0 ? 0 : starts[old];
    out.u2(start);
    if (isLines) out.u2(cursor.u2());
    else out.u2(starts[old + cursor.u2()] - start).bytes(cursor.take(6));
  });
  return [{ name, content: out.written }];
}

function movedStackMaps(writer: ClassWriter, method: MethodInfo, code: Code, layout: CodeLayout): Attribute {
  const { classFile, pool } = writer;
  const entry = entryFrame(classFile, method);
  const frames = readStackMaps(classFile, code, entry);
  for (const target of layout.newTargets) {
    const index = frames.findLastIndex(({ bci }) => bci <= target);
    const known = frames[index] ?? entry;
    if (known.bci < target) frames.splice(index + 1, 0, inferFrame(classFile, code.bytecode, known, target));
  }
  const move = (type: VerificationType): VerificationType =>
    typeof type === "number" && (type & 0xff) === Item.uninitialized
      ? Item.uninitialized | (layout.placeOf(type >> 8) << 8)
      : type;
  const handler = { bci: code.bytecode.length, locals: [], stack: ["java/lang/Throwable"] };
  const moved = [...frames, handler].map(({ bci, locals, stack }) => ({
    bci: layout.starts[bci],
    locals: locals.map(move),
    stack: stack.map(move),
  }));
  return { name: "StackMapTable", content: writeStackMaps(pool, moved, entry) };
}
