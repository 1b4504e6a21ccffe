/** Finds where a thread stood before, by replaying ever earlier windows with traps in the code that matters. */
import { readLineNumbers } from "../../classfile/attributes.ts";
import { instructionLength } from "../../classfile/opcodes.ts";
import { Access } from "../../classfile/types.ts";
import type { Moment, StepKind } from "../../protocol/index.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { isBefore, momentOf } from "./moment.ts";
import type { Replica, Window } from "./recording.ts";
import type { Journey, Replayer } from "./replayer.ts";

export interface Found {
  readonly moment: Moment;
  /** Its serial number. */
  readonly thread: number;
}

/** Whether a step may end in the class. Without one, it may end anywhere. */
export type Filter = ((type: JavaClass) => boolean) | undefined;

/** How long before a moment its own thread is preferred to another that ran later. */
const PATIENCE_TICKS = 50_000;

type Listener = (vm: Vm, thread: JavaThread, method: Method, bci: number) => void;

export function canStandIn(method: Method, filter: Filter): boolean {
  const isPlumbing = method.isHidden || method.owner.isHidden || (method.accessFlags & Access.BRIDGE) !== 0;
  return method.code !== undefined && !isPlumbing && (filter?.(method.owner) ?? true);
}

export function bytecodesOf({ code }: Method): number[] {
  const bcis: number[] = [];
  for (let bci = 0; code && bci < code.bytecode.length; bci += instructionLength(code.bytecode, bci) || 1)
    bcis.push(bci);
  return bcis;
}

/** By the bytecode that starts it. Without a table, or with `eachBytecode`, every bytecode is a line of its own. */
function linesOf(method: Method, eachBytecode: boolean): Map<number, number> {
  const table = method.code && !eachBytecode ? readLineNumbers(method.version.classFile, method.code) : [];
  return new Map(
    table.length > 0 ? table.map(({ startBci, line }) => [startBci, line]) : bytecodesOf(method).map((at) => [at, at]),
  );
}

/** `placesIn` is for where most of the code is of no interest. Without it, `thread` is single-stepped. */
function* listen<Restored extends Replica>(
  replayer: Replayer<Restored>,
  { stretch, from, to }: Window<Restored>,
  thread: number | undefined,
  placesIn: ((method: Method) => number[]) | undefined,
  listener: Listener,
): Journey<void> {
  const replica = yield* replayer.reach(stretch, from);
  const { vm } = replica;
  if (placesIn) {
    vm.probes.trapEverywhere(placesIn);
    vm.hooks.breakpoint = (frame) => listener(vm, frame.thread, frame.method, frame.bci);
  } else {
    const watch = (each: JavaThread): void => {
      each.singleStep = vm.threads.serialOf(each) === thread;
    };
    vm.threads.all().forEach(watch);
    vm.hooks.threadStart = watch;
    vm.hooks.singleStep = (each, method, bci) => listener(vm, each, method, bci);
  }
  yield* replayer.advance(replica, to);
  replica.discard();
}

/** Where the line began that the thread was in before `vm`'s moment. Calls deeper than the step count for nothing. */
export function* findStepBack<Restored extends Replica>(
  replayer: Replayer<Restored>,
  vm: Vm,
  thread: JavaThread,
  kind: StepKind,
  filter: Filter,
): Journey<Found | undefined> {
  const serial = vm.threads.serialOf(thread);
  const shown = [...javaFramesOf(vm, thread)].filter(({ method }) => !method.isHidden);
  const frames = shown.slice(kind === "out" ? 1 : 0).filter(({ method }) => canStandIn(method, filter));
  const entersCalls = kind === "into" || kind === "instruction" || (frames.length === 0 && kind === "over");
  if (!entersCalls && frames.length === 0) return undefined;
  const ceiling = entersCalls ? Number.POSITIVE_INFINITY : frames[0].fp - thread.stackStart;
  const ids = new Set(frames.map(({ method }) => method.original.id));
  const tables = new Map<Method, Map<number, number>>();
  const lines = (method: Method): Map<number, number> => {
    const table = tables.get(method) ?? linesOf(method, kind === "instruction");
    tables.set(method, table);
    return table;
  };
  const isWanted = (method: Method): boolean => (entersCalls || ids.has(method.id)) && canStandIn(method, filter);
  const placesIn = (method: Method): number[] => (isWanted(method) ? [...lines(method).keys()] : []);

  /** The hits of one line in a row, as in a loop on one line. It is whole once its beginning has been seen. */
  type Run = { key: string; moment: Moment; hits: number; isWhole: boolean };
  let later: Run | undefined;
  for (const window of replayer.recording.windowsBefore(momentOf(vm))) {
    let run = undefined as Run | undefined;
    const stepsAll = entersCalls && !filter;
    yield* listen(replayer, window, serial, stepsAll ? undefined : placesIn, (there, each, method, bci) => {
      const height = each.fp - each.stackStart;
      if (height > ceiling || there.threads.serialOf(each) !== serial || !isWanted(method.original)) return;
      const line = lines(method.original).get(bci);
      if (line === undefined) return;
      const key = `${height} ${method.id} ${line}`;
      if (run?.key === key && bci > 0) run.hits++;
      else run = { key, moment: momentOf(there), hits: 1, isWhole: run !== undefined || bci === 0 };
    });
    if (!run) continue;
    if (later && later.key !== run.key) break;
    const isLoop = later !== undefined || run.hits > 1;
    later = run;
    if (run.isWhole || !isLoop) break;
  }
  return later && { moment: later.moment, thread: serial };
}

/** The last bytecode before the moment in a class that passes the filter: the thread's, if it had one not long before. */
export function* findLastIn<Restored extends Replica>(
  replayer: Replayer<Restored>,
  moment: Moment,
  thread: number | undefined,
  filter: Filter,
): Journey<Found | undefined> {
  const placesIn = (method: Method): number[] => (canStandIn(method, filter) ? bytecodesOf(method) : []);
  let others: Found | undefined;
  for (const window of replayer.recording.windowsBefore(moment)) {
    const last: { own?: Found; other?: Found } = {};
    yield* listen(replayer, window, thread, placesIn, (vm, each) => {
      const found = { moment: momentOf(vm), thread: vm.threads.serialOf(each) };
      if (isBefore(found.moment, moment)) last[found.thread === thread ? "own" : "other"] = found;
    });
    if (last.own) return last.own;
    others ??= last.other;
    if (others && (thread === undefined || moment.ticks - window.from.ticks > PATIENCE_TICKS)) break;
  }
  return others;
}
