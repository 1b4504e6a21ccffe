import { readBootstrapMethods, readCode, readLocalVariables } from "../attributes.ts";
import { describeConstant, disassemble } from "../disassembler.ts";
import { localSlot } from "../stack-effects.ts";
import type { ClassFile, Code, MethodInfo } from "../types.ts";

/** How many instructions on each side of one make its surroundings. */
const NEARBY = 3;

/** A method's instructions as text that compares across class files: constants are spelled out, and jumps blank. */
export class CodeText {
  readonly lines: readonly string[];
  private readonly classFile: ClassFile;
  private readonly code: Code | undefined;
  private readonly bcis: readonly number[];

  constructor(classFile: ClassFile, method: MethodInfo) {
    const bootstraps = readBootstrapMethods(classFile);
    const spellOut = (_: string, index: string): string =>
      `${bootstraps[Number(index)]?.argumentIndices.map((each) => describeConstant(classFile, each)).join(" ")} `;
    const instructions = disassemble(classFile, method);
    this.classFile = classFile;
    this.code = readCode(classFile, method);
    this.bcis = instructions.map(({ bci }) => bci);
    this.lines = instructions.map(({ mnemonic, operands, comment }) => {
      if (/^(?:if|goto|jsr)/.test(mnemonic)) return mnemonic;
      const detail = comment?.replace(/^(?:Invoke)?Dynamic #(\d+):/, spellOut) ?? operands.replace(/: \d+/g, "");
      return `${mnemonic.replace("ldc_w", "ldc")} ${detail}`;
    });
  }

  around(index: number): string {
    return [
      ...this.lines.slice(Math.max(0, index - NEARBY), index),
      ...this.lines.slice(index + 1, index + 1 + NEARBY),
    ].join("\n");
  }

  /** The field or local variable that takes an instruction's result at once. */
  variableAfter(index: number): string | undefined {
    const next = this.lines[index + 1] ?? "";
    if (/^put(?:static|field) /.test(next)) return /([^ .]+):/.exec(next)?.[1];
    if (!next.startsWith("astore") || !this.code) return undefined;
    const slot = localSlot(this.code.bytecode, this.bcis[index + 1]);
    const after = this.bcis[index + 2];
    return readLocalVariables(this.classFile, this.code).find(
      (each) => each.slot === slot && after >= each.startBci && after <= each.startBci + each.length,
    )?.name;
  }
}
