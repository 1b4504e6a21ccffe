// Makes code that was linked against a class's old members find the new ones.

import { u2At } from "../../../classfile/cursor.ts";
import { Opcode } from "../../../classfile/opcodes.ts";
import { Variant } from "../../interpreter/code-writer.ts";
import { Instruction, PATCHED } from "../../interpreter/instruction.ts";
import { unresolved } from "../../interpreter/moves.ts";
import { ClassLayout } from "../../memory/layout.ts";
import { forgetPairs } from "../../memory/pair-table.ts";
import type { Vm } from "../../vm.ts";
import type { JavaClass } from "../java-class.ts";
import { selectOverride } from "../members.ts";
import type { Method } from "../method.ts";

/** A vtable keeps its length. Methods that were added later have no entry, and are selected through the pair table. */
export function refillVtable(vm: Vm, type: JavaClass): void {
  type.vtable.forEach((method, index) => {
    vm.memory.setWord(type.mirror + ClassLayout.vtable + index * 4, selectOverride(vm, type, method).address);
  });
}

function unresolveUses({ code }: Vm, method: Method, names: ReadonlySet<string>): void {
  for (const variant of Object.values(Variant)) {
    const entry = code.existingEntry(method, variant);
    const bytecode = entry === 0 ? undefined : method.code?.bytecode;
    if (!bytecode) continue;
    const end = entry + code.count(method, variant) * Instruction.size;
    for (let pc = entry; pc < end; pc += Instruction.size) {
      const bci = code.bciAt(pc);
      const namesMember = bytecode[bci] >= Opcode.getstatic && bytecode[bci] <= Opcode.invokeinterface;
      if (!namesMember || (code.opAt(pc) & ~PATCHED) === unresolved) continue;
      const { className, name } = method.version.constantPool.member(u2At(bytecode, bci + 1));
      if (names.has(name) && !className.startsWith("java/")) code.unresolve(pc);
    }
  }
}

/** `names` are those of the members that came, went or changed their modifiers. */
export function relink(vm: Vm, type: JavaClass, names: ReadonlySet<string>): void {
  for (const each of vm.classes.subtypesOf(type)) refillVtable(vm, each);
  forgetPairs(vm.memory);
  vm.initialization.revokeProvisional();
  vm.compiler.dropAll(`${type.binaryName} has gained or lost members`);
  for (const method of vm.classes.allMethods()) if (!method.owner.isBoot) unresolveUses(vm, method, names);
}
