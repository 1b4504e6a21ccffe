import { s4At } from "./cursor.ts";

/** JVMS 6.5. */
export const Opcode = {
  nop: 0,
  aconst_null: 1,
  iconst_m1: 2,
  iconst_0: 3,
  iconst_1: 4,
  iconst_2: 5,
  iconst_3: 6,
  iconst_4: 7,
  iconst_5: 8,
  lconst_0: 9,
  lconst_1: 10,
  fconst_0: 11,
  fconst_1: 12,
  fconst_2: 13,
  dconst_0: 14,
  dconst_1: 15,
  bipush: 16,
  sipush: 17,
  ldc: 18,
  ldc_w: 19,
  ldc2_w: 20,
  iload: 21,
  lload: 22,
  fload: 23,
  dload: 24,
  aload: 25,
  iload_0: 26,
  iload_1: 27,
  iload_2: 28,
  iload_3: 29,
  lload_0: 30,
  lload_1: 31,
  lload_2: 32,
  lload_3: 33,
  fload_0: 34,
  fload_1: 35,
  fload_2: 36,
  fload_3: 37,
  dload_0: 38,
  dload_1: 39,
  dload_2: 40,
  dload_3: 41,
  aload_0: 42,
  aload_1: 43,
  aload_2: 44,
  aload_3: 45,
  iaload: 46,
  laload: 47,
  faload: 48,
  daload: 49,
  aaload: 50,
  baload: 51,
  caload: 52,
  saload: 53,
  istore: 54,
  lstore: 55,
  fstore: 56,
  dstore: 57,
  astore: 58,
  istore_0: 59,
  istore_1: 60,
  istore_2: 61,
  istore_3: 62,
  lstore_0: 63,
  lstore_1: 64,
  lstore_2: 65,
  lstore_3: 66,
  fstore_0: 67,
  fstore_1: 68,
  fstore_2: 69,
  fstore_3: 70,
  dstore_0: 71,
  dstore_1: 72,
  dstore_2: 73,
  dstore_3: 74,
  astore_0: 75,
  astore_1: 76,
  astore_2: 77,
  astore_3: 78,
  iastore: 79,
  lastore: 80,
  fastore: 81,
  dastore: 82,
  aastore: 83,
  bastore: 84,
  castore: 85,
  sastore: 86,
  pop: 87,
  pop2: 88,
  dup: 89,
  dup_x1: 90,
  dup_x2: 91,
  dup2: 92,
  dup2_x1: 93,
  dup2_x2: 94,
  swap: 95,
  iadd: 96,
  ladd: 97,
  fadd: 98,
  dadd: 99,
  isub: 100,
  lsub: 101,
  fsub: 102,
  dsub: 103,
  imul: 104,
  lmul: 105,
  fmul: 106,
  dmul: 107,
  idiv: 108,
  ldiv: 109,
  fdiv: 110,
  ddiv: 111,
  irem: 112,
  lrem: 113,
  frem: 114,
  drem: 115,
  ineg: 116,
  lneg: 117,
  fneg: 118,
  dneg: 119,
  ishl: 120,
  lshl: 121,
  ishr: 122,
  lshr: 123,
  iushr: 124,
  lushr: 125,
  iand: 126,
  land: 127,
  ior: 128,
  lor: 129,
  ixor: 130,
  lxor: 131,
  iinc: 132,
  i2l: 133,
  i2f: 134,
  i2d: 135,
  l2i: 136,
  l2f: 137,
  l2d: 138,
  f2i: 139,
  f2l: 140,
  f2d: 141,
  d2i: 142,
  d2l: 143,
  d2f: 144,
  i2b: 145,
  i2c: 146,
  i2s: 147,
  lcmp: 148,
  fcmpl: 149,
  fcmpg: 150,
  dcmpl: 151,
  dcmpg: 152,
  ifeq: 153,
  ifne: 154,
  iflt: 155,
  ifge: 156,
  ifgt: 157,
  ifle: 158,
  if_icmpeq: 159,
  if_icmpne: 160,
  if_icmplt: 161,
  if_icmpge: 162,
  if_icmpgt: 163,
  if_icmple: 164,
  if_acmpeq: 165,
  if_acmpne: 166,
  goto: 167,
  jsr: 168,
  ret: 169,
  tableswitch: 170,
  lookupswitch: 171,
  ireturn: 172,
  lreturn: 173,
  freturn: 174,
  dreturn: 175,
  areturn: 176,
  return: 177,
  getstatic: 178,
  putstatic: 179,
  getfield: 180,
  putfield: 181,
  invokevirtual: 182,
  invokespecial: 183,
  invokestatic: 184,
  invokeinterface: 185,
  invokedynamic: 186,
  new: 187,
  newarray: 188,
  anewarray: 189,
  arraylength: 190,
  athrow: 191,
  checkcast: 192,
  instanceof: 193,
  monitorenter: 194,
  monitorexit: 195,
  wide: 196,
  multianewarray: 197,
  ifnull: 198,
  ifnonnull: 199,
  goto_w: 200,
  jsr_w: 201,
} as const;

export type Mnemonic = keyof typeof Opcode;

/** Indexed by opcode. */
export const MNEMONICS = Object.keys(Opcode) as readonly Mnemonic[];

/** The element descriptor of `newarray`, indexed by its operand. */
export const NEWARRAY_TYPES = "????ZCFDBSIJ";

const LENGTHS = Uint8Array.from(MNEMONICS, (name) => {
  if (/^(bipush|ldc|.load|.store|ret|newarray)$/.test(name)) return 2;
  if (/^(invokeinterface|invokedynamic|goto_w|jsr_w)$/.test(name)) return 5;
  if (/^(sipush|ldc.+|iinc|if.+|goto|jsr|get.+|put.+|invoke.+|new|anewarray|checkcast|instanceof)$/.test(name))
    return 3;
  return name === "multianewarray" ? 4 : 1;
});

export function instructionLength(bytecode: Uint8Array, bci: number): number {
  const opcode = bytecode[bci];
  if (opcode === Opcode.wide) return bytecode[bci + 1] === Opcode.iinc ? 6 : 4;
  if (opcode !== Opcode.tableswitch && opcode !== Opcode.lookupswitch) return LENGTHS[opcode];
  const at = (bci + 4) & ~3;
  if (opcode === Opcode.lookupswitch) return at - bci + 8 + s4At(bytecode, at + 4) * 8;
  return at - bci + 12 + (s4At(bytecode, at + 8) - s4At(bytecode, at + 4) + 1) * 4;
}

/** For code that is not verified: 0 where there is no instruction. One that has a length may still pass the end. */
export function checkedLength(bytecode: Uint8Array, bci: number): number {
  const opcode = bytecode[bci];
  if (opcode > Opcode.jsr_w) return 0;
  const length = instructionLength(bytecode, bci);
  if (opcode === Opcode.wide) return /^(.load|.store|iinc|ret)$/.test(MNEMONICS[bytecode[bci + 1]]) ? length : 0;
  if (opcode !== Opcode.tableswitch && opcode !== Opcode.lookupswitch) return length;
  const at = (bci + 4) & ~3;
  const [head, least, most] = opcode === Opcode.tableswitch ? [12, 4, 4 << 16] : [8, 0, 8 * 0xffff];
  const cases = bci + length - at - head;
  return at + head <= bytecode.length && cases >= least && cases <= most ? length : 0;
}

export interface Switch {
  readonly defaultTarget: number;
  readonly keys: readonly number[];
  /** The bci for each key. */
  readonly targets: readonly number[];
}

/** A `tableswitch` or `lookupswitch`. */
export function readSwitch(bytecode: Uint8Array, bci: number): Switch {
  const at = (bci + 4) & ~3;
  const word = (index: number): number => s4At(bytecode, at + index * 4);
  const isTable = bytecode[bci] === Opcode.tableswitch;
  const keys: number[] = [];
  const targets: number[] = [];
  const count = isTable ? word(2) - word(1) + 1 : word(1);
  for (let index = 0; index < count; index++) {
    keys.push(isTable ? word(1) + index : word(2 + index * 2));
    targets.push(bci + word(isTable ? 3 + index : 3 + index * 2));
  }
  return { defaultTarget: bci + word(0), keys, targets };
}
