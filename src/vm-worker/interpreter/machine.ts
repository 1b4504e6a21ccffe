import { HotSpotLayout, LOOP_SPOT_BIAS, Register, WARM_HEAT } from "../memory/layout.ts";
import { branch, call, type Expr, type I32, Label, Local, type Statement, type ValueType } from "../wasm/code.ts";
import { accessOf, i32 } from "../wasm/instructions.ts";
import { Emitter, int, register, setRegister } from "./emitter.ts";
import { Exit, Instruction } from "./instruction.ts";

export type SlotField = "a" | "b" | "c";

/** The locals and labels of the interpreter's one function, and the phrases that only its handlers use. */
export class Machine extends Emitter {
  readonly fuel = new Local("i32", 0);
  readonly pc = new Local("i32");
  readonly fp = new Local("i32");
  readonly exitReason = new Local("i32");
  /** The method record that `call` enters. */
  readonly callee = new Local("i32");
  readonly dispatchLabel = new Label();
  readonly exitLabel = new Label();
  readonly callLabel = new Label();
  readonly x = i32.load(this.pc.get, Instruction.x);
  readonly y = i32.load(this.pc.get, Instruction.y);
  /** Whether this is the function that runs one instruction and returns. */
  readonly single: boolean;
  protected readonly fuelLeft = this.fuel.get;

  constructor(single: boolean) {
    super();
    this.single = single;
  }

  field(name: SlotField): I32 {
    return i32.load16U(this.pc.get, Instruction[name]);
  }

  slotAddress(slot: SlotField | I32): I32 {
    return i32.add(this.fp.get, i32.shl(typeof slot === "string" ? this.field(slot) : slot, int(2)));
  }

  read<Type extends ValueType = "i32">(slot: SlotField | I32, type: Type = "i32" as Type): Expr<Type> {
    return accessOf(type).load(this.slotAddress(slot));
  }

  write<Type extends ValueType = "i32">(slot: SlotField, value: Expr<Type>, type: Type = "i32" as Type): Statement {
    return accessOf(type).store(this.slotAddress(slot), value);
  }

  /** The instruction's constant operand. */
  constant<Type extends ValueType>(type: Type): Expr<Type> {
    return accessOf(type).load(this.pc.get, type === "i64" || type === "f64" ? Instruction.x : Instruction.y);
  }

  /** Goes on at `pc`. */
  dispatch(): Statement {
    return this.single ? this.exit(Exit.stepped) : branch(this.dispatchLabel);
  }

  next(): Statement {
    return this.jump(i32.add(this.pc.get, int(Instruction.size)));
  }

  jump(target: I32): Statement {
    return [this.pc.set(target), this.dispatch()];
  }

  /** A backward branch. */
  jumpWithTick(target: I32): Statement {
    return this.arrive(target, i32.shrU(this.pc.get, int(1)), LOOP_SPOT_BIAS);
  }

  /** Counts a tick, and warms the hot spot that lies at an offset from `base`, which may use the new `pc`. */
  arrive(target: I32, base: I32, offset: number): Statement {
    const heat = this.temporary();
    const spent = i32.eqz(this.fuel.tee(i32.sub(this.fuel.get, int(1))));
    const warm = [
      this.exitIf(
        i32.ge(heat.tee(i32.load(base, offset + HotSpotLayout.heat)), int(WARM_HEAT)),
        Exit.hot,
        i32.add(base, int(offset)),
      ),
      i32.store(base, i32.add(heat.get, int(1)), offset + HotSpotLayout.heat),
    ];
    return [this.pc.set(target), this.exitIf(spent, Exit.outOfTicks), this.single ? [] : warm, this.dispatch()];
  }

  /** Enters a method whose arguments start at slot `a`. */
  call(method: I32): Statement {
    return [this.callee.set(method), branch(this.callLabel)];
  }

  exit(reason: number, detail?: I32, secondDetail?: I32): Statement {
    return [
      detail ? setRegister(Register.detail, detail) : [],
      secondDetail ? setRegister(Register.secondDetail, secondDetail) : [],
      this.exitReason.set(int(reason)),
      branch(this.exitLabel),
    ];
  }

  protected hostImport(index: I32): Statement {
    return call(0, index);
  }

  /**
   * A local that lives across a call is spilled wherever it is assigned, which would be in every handler, so the
   * registers wait in memory instead.
   */
  override aroundHostCall(statement: Statement): Statement {
    const saved = [this.pc, this.fp, this.fuel].map((local, index) => ({ local, address: Register.spill + index * 4 }));
    return [
      saved.map(({ local, address }) => setRegister(address, local.get)),
      statement,
      saved.map(({ local, address }) => local.set(register(address))),
    ];
  }
}
