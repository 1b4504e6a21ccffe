// The WebAssembly that passes control between the interpreter and compiled code. Whenever compiled code calls or stops,
// all its frames are whole interpreter frames. So it can be abandoned at any call, by returning 0.

import { int, register, setRegister } from "../interpreter/emitter.ts";
import { HOST_IMPORT } from "../interpreter/host-calls.ts";
import { Exit, Instruction } from "../interpreter/instruction.ts";
import { HotSpotLayout, MethodLayout, NATIVE, Register, ThreadLayout, WARM_HEAT } from "../memory/layout.ts";
import { encodeBody } from "../wasm/body.ts";
import {
  block,
  branch,
  branchIf,
  call,
  callIndirect,
  type Expr,
  either,
  type I32,
  Label,
  Local,
  loop,
  returnWith,
  type Statement,
  select,
  UNREACHABLE,
  when,
} from "../wasm/code.ts";
import { i32, i64 } from "../wasm/instructions.ts";
import { encodeModule, type Signature, type WasmFunction } from "../wasm/module.ts";
import {
  DRIVER_FUNCTIONS,
  FUEL_MARGIN,
  HOST_BYTES_PER_ROOM,
  LEAST_ROOM,
  MOST_ROOM,
  Parameters,
  slotOf,
  TABLE_TYPES,
} from "./convention.ts";
import { SiteLayout } from "./profile.ts";

const takingInt = (name: string): Signature => ({ name, parameters: ["i32"], result: "i32" });

/** `slowPath` gives new fuel, or 0 if it has set `Register.exit`. */
const DRIVER_IMPORTS = [HOST_IMPORT, takingInt("interpret"), takingInt("slowPath")];
const [HOST, INTERPRET, SLOW_PATH, DRIVE] = [0, 1, 2, 3];

/** What the driver's own frames take. */
const DRIVER_ROOM = 256 / HOST_BYTES_PER_ROOM;

const thread = register(Register.thread);
const threadWord = (name: "pc" | "fp" | "stackLimit"): I32 => i32.load(thread, ThreadLayout[name]);
const notReturned = returnWith(int(0));
const nothingPopped = setRegister(Register.lowestPopped, int(NATIVE.end));

function standAt(pc: I32, fp: I32): Statement {
  return [i32.store(thread, pc, ThreadLayout.pc), i32.store(thread, fp, ThreadLayout.fp)];
}

function slotsIn(link: Expr<"i64">): I32 {
  return i32.shl(i32.and(i32.wrap(i64.shrU(link, i64.const(32))), int(0xffff)), int(2));
}

function define(signature: Signature, ...body: Expr<"void" | "i32">[]): WasmFunction {
  return { ...signature, body: encodeBody(body, signature.parameters.length) };
}

/** Runs the thread until the frame at `boundary` returns, and gives what compiled code would. 0 is no boundary. */
function drive(): WasmFunction {
  const [boundary, fuel, room] = [0, 1, 2].map((index) => new Local("i32", index));
  const [outer, exit, spot, fp, free, left] = Array.from({ length: 6 }, () => new Local("i32"));
  const link = new Local("i64");
  const [again, checkFrame, done, slow] = [new Label(), new Label(), new Label(), new Label()];
  const finish = (result: I32): Statement => [fuel.set(result), branch(done)];
  const header = i32.add(fp.get, i32.shl(i32.load16U(spot.get, HotSpotLayout.headerSlot), int(2)));
  const slot = i32.load16U(spot.get, HotSpotLayout.slot);
  const method = i32.sub(spot.get, int(MethodLayout.hotSpot));
  const enterCompiled = [
    branchIf(i32.le(fuel.get, int(FUEL_MARGIN)), again),
    free.set(i32.sub(threadWord("stackLimit"), fp.tee(threadWord("fp")))),
    free.set(select(i32.lt(room.get, free.get), room.get, free.get)),
    when(i32.lt(free.get, int(LEAST_ROOM)), exit.set(int(Exit.noRoom)), branch(slow)),
    setRegister(Register.entered, fp.get),
    when(
      left.tee(callIndirect(0, slot, fp.get, fuel.get, free.get, link.tee(i64.load(header)), method)),
      fuel.set(left.get),
      standAt(i32.add(i32.wrap(link.get), int(Instruction.size)), i32.sub(fp.get, slotsIn(link.get))),
      branchIf(i32.eq(fp.get, boundary.get), done),
      branch(again),
    ),
    when(register(Register.exit), finish(int(0))),
    fuel.set(register(Register.fuel)),
    branch(checkFrame),
  ];
  return define(
    { name: "drive", parameters: ["i32", "i32", "i32"], result: "i32" },
    outer.set(register(Register.entered)),
    room.set(i32.sub(room.get, int(DRIVER_ROOM))),
    block(
      done,
      loop(
        again,
        nothingPopped,
        setRegister(Register.boundary, boundary.get),
        exit.set(call(INTERPRET, fuel.get)),
        fuel.set(register(Register.fuel)),
        branchIf(i32.eq(exit.get, int(Exit.returned)), done),
        block(
          checkFrame,
          block(
            slow,
            branchIf(i32.eq(exit.get, int(Exit.none)), checkFrame),
            branchIf(i32.ne(exit.get, int(Exit.hot)), slow),
            spot.set(register(Register.detail)),
            when(slot, enterCompiled),
          ),
          when(i32.eqz(boundary.get), setRegister(Register.exit, exit.get), finish(int(0))),
          branchIf(i32.eqz(fuel.tee(call(SLOW_PATH, exit.get))), done),
        ),
        branchIf(i32.gt(register(Register.lowestPopped), boundary.get), again),
        finish(int(0)),
      ),
    ),
    setRegister(Register.entered, outer.get),
    fuel.get,
  );
}

/** What the engine calls in place of the interpreter. */
function enter(): WasmFunction {
  return define(
    takingInt("enter"),
    setRegister(Register.exit, int(0)),
    setRegister(Register.entered, int(0)),
    when(call(DRIVE, int(0), new Local("i32", 0).get, int(MOST_ROOM)), UNREACHABLE),
    register(Register.exit),
  );
}

function dispatch(): WasmFunction {
  const { fp, fuel, room, link, method } = new Parameters();
  return define(
    DRIVER_FUNCTIONS.dispatch,
    callIndirect(0, slotOf(method.get), fp.get, fuel.get, room.get, link.get, method.get),
  );
}

/** Compiled code also passes a call on to it when fuel or room is short. */
function interpreted(): WasmFunction {
  const { fp, fuel, room, link, method } = new Parameters();
  const heat = new Local("i32");
  const field = (name: keyof typeof MethodLayout): I32 => i32.load(method.get, MethodLayout[name]);
  const isTooDeep = i32.gtU(i32.add(fp.get, field("frameBytes")), threadWord("stackLimit"));
  return define(
    DRIVER_FUNCTIONS.interpreted,
    when(
      i32.or(isTooDeep, i32.lt(room.get, int(LEAST_ROOM))),
      standAt(i32.wrap(link.get), i32.sub(fp.get, slotsIn(link.get))),
      setRegister(Register.fuel, i32.add(fuel.get, int(1))),
      setRegister(Register.lowestPopped, fp.get),
      setRegister(Register.exit, select(isTooDeep, int(0), int(Exit.noRoom))),
      notReturned,
    ),
    i64.store(i32.add(fp.get, field("headerOffset")), link.get),
    standAt(field("entry"), fp.get),
    either(
      i32.lt(heat.tee(field("hotSpot")), int(WARM_HEAT)),
      i32.store(method.get, i32.add(heat.get, int(1)), MethodLayout.hotSpot),
      when(
        i32.eqz(slotOf(method.get)),
        setRegister(Register.fuel, fuel.get),
        setRegister(Register.detail, i32.add(method.get, int(MethodLayout.hotSpot))),
        when(i32.eqz(fuel.tee(call(SLOW_PATH, int(Exit.hot)))), notReturned),
      ),
    ),
    call(DRIVE, fp.get, fuel.get, room.get),
  );
}

/** Without fuel it follows a call that has not returned, and the frame goes on only if it is still there. */
function leave(): WasmFunction {
  const { fp, fuel, room, link: place } = new Parameters();
  const unwind = (exit: number): Statement => [setRegister(Register.exit, int(exit)), notReturned];
  return define(
    DRIVER_FUNCTIONS.leave,
    either(
      fuel.get,
      [
        standAt(i32.wrap(place.get), i32.add(fp.get, slotsIn(place.get))),
        setRegister(Register.fuel, fuel.get),
        nothingPopped,
        when(register(Register.trap), when(i32.eqz(call(SLOW_PATH, int(Exit.trap))), notReturned)),
        when(
          i32.le(fuel.get, register(Register.earlyStop)),
          setRegister(Register.detail, i32.wrap(i64.shrU(place.get, i64.const(48)))),
          unwind(Exit.stoppedEarly),
        ),
      ],
      when(i32.or(register(Register.exit), i32.le(register(Register.lowestPopped), fp.get)), notReturned),
    ),
    when(i32.eq(fp.get, register(Register.entered)), notReturned),
    call(DRIVE, fp.get, register(Register.fuel), room.get),
  );
}

function native(): WasmFunction {
  const [frame, pc, fuel] = [0, 1, 2].map((index) => new Local("i32", index));
  const hasReturned = i32.and(
    i32.eq(threadWord("pc"), i32.add(pc.get, int(Instruction.size))),
    i32.eq(threadWord("fp"), frame.get),
  );
  return define(
    DRIVER_FUNCTIONS.native,
    standAt(pc.get, frame.get),
    setRegister(Register.fuel, fuel.get),
    nothingPopped,
    fuel.set(call(SLOW_PATH, int(Exit.native))),
    when(i32.eqz(fuel.get), notReturned),
    select(hasReturned, fuel.get, int(0)),
  );
}

function countClass(): WasmFunction {
  const [site, type] = [0, 1].map((index) => new Local("i32", index));
  const word = (offset: number): I32 => i32.load(site.get, offset);
  const count = (offset: number): Statement => i32.store(site.get, i32.add(word(offset), int(1)), offset);
  const claim = (offset: number): Statement => when(i32.eqz(word(offset)), i32.store(site.get, type.get, offset));
  return define(
    DRIVER_FUNCTIONS.countClass,
    claim(SiteLayout.firstClass),
    when(
      i32.ne(word(SiteLayout.firstClass), type.get),
      claim(SiteLayout.secondClass),
      either(i32.eq(word(SiteLayout.secondClass), type.get), count(SiteLayout.secondCount), count(SiteLayout.others)),
    ),
  );
}

/** A table cannot hold JavaScript. */
function host(): WasmFunction {
  return define(HOST_IMPORT, call(HOST, new Local("i32", 0).get));
}

export function encodeDriver(): Uint8Array<ArrayBuffer> {
  return encodeModule({
    imports: DRIVER_IMPORTS,
    tableTypes: TABLE_TYPES,
    functions: [drive(), enter(), dispatch(), interpreted(), leave(), native(), countClass(), host()],
  });
}
