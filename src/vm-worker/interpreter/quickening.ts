// Resolves an instruction when it first runs, and rewrites it with what was found.

import { Tag } from "../../classfile/constant-pool.ts";
import { u2At } from "../../classfile/cursor.ts";
import { isReference, methodSignature } from "../../classfile/descriptors.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { Access, type Code } from "../../classfile/types.ts";
import { ClassLayout, CODE_DATA } from "../memory/layout.ts";
import { isGeneratedAccessor } from "../runtime/access.ts";
import { unbox } from "../runtime/boxes.ts";
import type { Field } from "../runtime/java-class.ts";
import {
  incompatibleChange,
  type MemberQuery,
  polymorphicMethod,
  resolveField,
  resolveMethod,
  selectFrom,
} from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import { type LinkedCall, linkedCall, linkerInstruction } from "../runtime/method-handles.ts";
import { langError } from "../runtime/requests.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import * as calls from "./calls.ts";
import type { Op } from "./handlers.ts";
import { Instruction } from "./instruction.ts";
import { allocateNested } from "./object-access.ts";
import { slotsOfCall } from "./signatures.ts";

interface Site {
  readonly pc: number;
  readonly method: Method;
  readonly opcode: number;
  /** The constant that the bytecode names. */
  readonly index: number;
}

/** From this class file version on, only initializers may set final fields. */
const JAVA_9 = 53;

/** Says whether it carried the instruction out, instead of rewriting it. */
export function quicken(vm: Vm, { pc, fp }: Pick<JavaThread, "pc" | "fp">): boolean {
  const { code, memory } = vm;
  const method = code.methodAt(pc);
  const { bytecode } = method.code as Code;
  const bci = code.bciAt(pc);
  const opcode = bytecode[bci];
  const index = opcode === Opcode.ldc ? bytecode[bci + 1] : u2At(bytecode, bci + 1);
  const site = { pc, method, opcode, index };
  if (opcode <= Opcode.ldc2_w) code.resolve(pc, addressOfConstant(vm, site));
  else if (opcode <= Opcode.putfield) quickenField(vm, site);
  else if (opcode <= Opcode.invokeinterface) quickenCall(vm, site);
  else if (opcode === Opcode.invokedynamic)
    rewriteLinked(vm, site, calls.invokeDynamic, linkedCall(vm, method, bci, index));
  else {
    // JVMS 6.5: testing null gives 0 without resolving the class, which may not exist.
    const isTest = opcode === Opcode.checkcast || opcode === Opcode.instanceof;
    if (isTest && memory.word(fp + code.field(pc, "b") * 4) === 0 && !vm.constants.classAtHand(method.version, index)) {
      memory.setWord(fp + code.field(pc, "a") * 4, 0);
      return true;
    }
    quickenClass(vm, site);
  }
  return false;
}

function quickenClass(vm: Vm, { pc, method, opcode, index }: Site): void {
  const type = vm.constants.resolveClass(method.version, index);
  if (opcode === Opcode.new) {
    if (type.accessFlags & (Access.ABSTRACT | Access.INTERFACE)) throw langError("InstantiationError", type.binaryName);
    vm.initialization.initializeFor(type, pc);
  }
  if (opcode === Opcode.multianewarray) vm.code.rewrite(pc, allocateNested, type.mirror);
  else vm.code.resolve(pc, (opcode === Opcode.anewarray ? vm.loading.arrayOf(type) : type).mirror);
}

function addressOfConstant(vm: Vm, { method: { version }, index }: Site): number {
  const address = vm.constants.addressOfObject(version, index);
  const descriptor =
    version.constantPool.tag(index) === Tag.Dynamic ? version.constantPool.descriptorOf(index) : undefined;
  if (descriptor === undefined || isReference(descriptor)) return address;
  const unboxed = vm.versionMemory.take(version, CODE_DATA, 8);
  vm.memory.write(descriptor, unboxed, unbox(vm, vm.memory.reference(address), descriptor));
  return unboxed;
}

function quickenField(vm: Vm, { pc, method, opcode, index }: Site): void {
  vm.collector.requireGrowth();
  const isStatic = opcode <= Opcode.putstatic;
  const known = vm.constants.knownMembers(method.version);
  if (known[index]?.isStatic !== isStatic)
    known[index] = resolveField(vm, vm.constants.memberQuery(method.version, index), isStatic);
  const field = known[index] as Field;
  if ((opcode === Opcode.putstatic || opcode === Opcode.putfield) && field.accessFlags & Access.FINAL) {
    if (!vm.classes.isSuperseded(method.version)) checkFinalUpdate(method, field);
  }
  if (isStatic) vm.initialization.initializeFor(field.owner, pc);
  vm.code.resolve(pc, field.offset + (isStatic ? field.owner.mirror : 0));
}

function checkFinalUpdate(method: Method, field: Field): void {
  const initializer = field.isStatic ? "<clinit>" : "<init>";
  const fault =
    method.owner !== field.owner
      ? `class (${method.owner.binaryName}) than the field's declaring class`
      : method.name !== initializer && method.version.classFile.majorVersion >= JAVA_9
        ? `method (${method.name}) than the initializer method ${initializer} `
        : undefined;
  if (fault === undefined) return;
  const what = `${field.isStatic ? "" : "non-"}static final field ${field.owner.binaryName}.${field.name}`;
  throw langError("IllegalAccessError", `Update to ${what} attempted from a different ${fault}`);
}

/** Gives an invoke its handler. `b` is the slot after the arguments, less `back`, or else the first of them. */
function rewriteCall(vm: Vm, site: Site, op: Op, x: number, y = 0, back?: number): void {
  const { code } = vm;
  const { pc, opcode } = site;
  const receiver = opcode === Opcode.invokestatic || opcode === Opcode.invokedynamic ? 0 : 1;
  const after =
    back === undefined
      ? 0
      : slotsOfCall(site.method.version.constantPool.descriptorOf(site.index)).parameters + receiver - back;
  code.rewrite(pc, op, x);
  code.setField(pc, "b", code.field(pc, "a") + after);
  vm.memory.setWord(pc + Instruction.y, y);
}

function rewriteLinked(vm: Vm, site: Site, op: Op, { adapter, appendix }: LinkedCall): void {
  rewriteCall(vm, site, op, adapter, appendix, 0);
}

function checkReferenceKind({ method, opcode, index }: Site, { referenced, name, descriptor }: MemberQuery): void {
  const namesInterface = method.version.constantPool.tag(index) === Tag.InterfaceMethodref;
  if (namesInterface === referenced.isInterface) return;
  if (opcode === Opcode.invokestatic && !namesInterface) {
    const signature = methodSignature(`${referenced.binaryName}.${name}`, descriptor);
    throw incompatibleChange(`Method '${signature}' must be InterfaceMethodref constant`);
  }
  const [found, expected] = namesInterface ? ["class", "interface"] : ["interface", "class"];
  throw incompatibleChange(`Found ${found} ${referenced.binaryName}, but ${expected} was expected`);
}

function quickenPolymorphic(vm: Vm, site: Site, declaration: Method): void {
  const { owner, name, accessFlags } = declaration;
  const linker = accessFlags & Access.PUBLIC ? undefined : linkerInstruction(vm, owner, name);
  if (linker) rewriteCall(vm, site, linker.op, linker.x, linker.y, 1);
  else rewriteLinked(vm, site, calls.invokeHandle, linkedCall(vm, site.method, vm.code.bciAt(site.pc), site.index));
}

/** JVMS 6.5: a call to a superclass's method starts looking at the direct superclass. */
function selectSpecial(vm: Vm, { method: { owner, version }, index }: Site, resolved: Method): Method {
  const { referenced } = vm.constants.memberQuery(version, index);
  const isSuperCall = !referenced.isInterface && referenced !== owner && owner.isSubclassOf(referenced);
  return selectFrom(vm, (isSuperCall && !isGeneratedAccessor(vm, owner) && owner.superclass) || referenced, resolved);
}

function quickenCall(vm: Vm, site: Site): void {
  const { pc, method, opcode, index } = site;
  const isStatic = opcode === Opcode.invokestatic;
  const known = vm.constants.knownMembers(method.version);
  if (known[index]?.isStatic !== isStatic) {
    const query = vm.constants.memberQuery(method.version, index);
    checkReferenceKind(site, query);
    const polymorphic = polymorphicMethod(query.referenced, query.name);
    if (polymorphic) {
      quickenPolymorphic(vm, site, polymorphic);
      return;
    }
    known[index] = resolveMethod(vm, query, isStatic);
  }
  const resolved = known[index] as Method;
  if (isStatic) vm.initialization.initializeFor(resolved.owner, pc);
  const target =
    opcode === Opcode.invokespecial && !resolved.isConstructor ? selectSpecial(vm, site, resolved) : resolved;
  if (target.isStatic) rewriteCall(vm, site, target.intrinsic ?? calls.invokeStatic, target.address);
  else if (opcode === Opcode.invokespecial || !target.canBeOverridden) {
    rewriteCall(vm, site, target.intrinsic ?? calls.invokeDirect, target.address, 1);
  } else if (target.vtableIndex < 0) rewriteCall(vm, site, calls.invokeInterface, target.address);
  else rewriteCall(vm, site, calls.invokeVirtual, ClassLayout.vtable + target.vtableIndex * 4);
}
