// Code that has never run is unresolved, and would compile to a trap. For a compilation that the user asks for, this
// resolves what can be without loading, initializing or running anything, so the program notices nothing.

import { u2At } from "../../classfile/cursor.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { Access } from "../../classfile/types.ts";
import { Variant } from "../interpreter/code-writer.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { unresolved } from "../interpreter/moves.ts";
import { quicken } from "../interpreter/quickening.ts";
import { ClassLayout } from "../memory/layout.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import { polymorphicMethod, resolveField, resolveMethod } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import { unlessItThrows } from "./method-code.ts";

/** How far it follows calls, which may then be inlined. */
const DEPTH = 3;

/** The field or method that an instruction names, if resolving it would need no Java. */
function memberAtHand(vm: Vm, { owner, version }: Method, opcode: number, index: number): Field | Method | undefined {
  const { classIndex, name, descriptor } = version.constantPool.member(index);
  const referenced =
    vm.constants.resolvedClass(version, classIndex) ??
    vm.loaders.find(owner.loader, version.constantPool.className(classIndex));
  if (referenced === undefined || polymorphicMethod(referenced, name)) return undefined;
  if (vm.constants.classAtHand(version, classIndex) === undefined) return undefined;
  const query = { from: undefined, referenced, name, descriptor };
  const member =
    opcode <= Opcode.putfield ? resolveField(vm, query) : resolveMethod(vm, query, opcode === Opcode.invokestatic);
  if (member.isStatic && !vm.initialization.isInitialized(member.owner)) return undefined;
  // Otherwise the check of access might load the host of a nest.
  const knowsNest = ({ mirror }: JavaClass): boolean => vm.memory.word(mirror + ClassLayout.nestHost) !== 0;
  const isPlain = member.owner === owner || !(member.accessFlags & Access.PRIVATE);
  return isPlain || (knowsNest(owner) && knowsNest(member.owner)) ? member : undefined;
}

export function resolveAhead(vm: Vm, method: Method, depth = 0, seen = new Set<Method>()): void {
  if (method.code === undefined || seen.has(method) || vm.collector.isGrowthDue) return;
  seen.add(method);
  const { bytecode } = method.code;
  const entry = vm.code.entry(method);
  const end = entry + vm.code.count(method, Variant.fused) * Instruction.size;
  for (let pc = entry; pc < end; pc += Instruction.size) {
    const bci = vm.code.bciAt(pc);
    const opcode = bytecode[bci];
    if (vm.code.opAt(pc) !== unresolved || opcode < Opcode.getstatic || opcode > Opcode.invokeinterface) continue;
    unlessItThrows(() => {
      const member = memberAtHand(vm, method, opcode, u2At(bytecode, bci + 1));
      if (member === undefined) return;
      quicken(vm, { pc, fp: 0 });
      if ("signature" in member && depth < DEPTH) resolveAhead(vm, vm.classes.current(member), depth + 1, seen);
    });
  }
}
