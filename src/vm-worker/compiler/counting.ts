// The code that levels 2 and 3 add to count what happens.

import { classOf, int } from "../interpreter/emitter.ts";
import { type I32, Local, type Statement, when } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Compilation, Site } from "./compilation.ts";
import { callDriver } from "./convention.ts";
import { countdownKey, loopKey, METHOD_KEY, SiteLayout } from "./profile.ts";
import type { Value } from "./values.ts";

/** A method's entry counts for as much as this many turns of a loop. */
const ENTRY_WEIGHT = 4;

function increment(base: I32, address: number): Statement {
  return i32.store(base, i32.add(i32.load(base, address), int(1)), address);
}

/** At the start of a method or a loop. */
export function countEntry(compilation: Compilation, site: Site, isLoop: boolean): void {
  const { builder, task, knowledge } = compilation;
  if (!compilation.isCounting) return;
  builder.emit(increment(int(0), knowledge.profiles.claim(site.method, isLoop ? loopKey(site.pc) : METHOD_KEY)));
  if (site.scope.parent) return;
  const address = knowledge.profiles.claim(task.method, countdownKey(task.pc));
  const left = new Local("i32");
  builder.emit(
    i32.store(int(0), left.tee(i32.sub(i32.load(int(0), address), int(isLoop ? 1 : ENTRY_WEIGHT))), address),
  );
  compilation.trap("hot", site, i32.lt(left.get, int(0)));
}

/** Gives the condition again. */
export function countBranch({ builder, knowledge }: Compilation, { method, pc }: Site, condition: I32): I32 {
  const isTaken = builder.compute("i32", condition).code;
  builder.emit(increment(i32.shl(isTaken, int(2)), knowledge.profiles.claim(method, pc)));
  return isTaken;
}

export function countCall(compilation: Compilation, { method, pc }: Site): void {
  if (compilation.isProfiling)
    compilation.builder.emit(increment(int(0), compilation.knowledge.profiles.claim(method, pc)));
}

/** It counts the instruction too, unless the object is null. */
export function countClass(compilation: Compilation, { method, pc }: Site, object: Value): void {
  if (!compilation.isProfiling) return;
  const { builder, knowledge } = compilation;
  const address = knowledge.profiles.claim(method, pc);
  const isNew = i32.ne(classOf(object.code), i32.load(int(0), address + SiteLayout.firstClass));
  const count = [
    increment(int(0), address),
    when(isNew, callDriver<"void">("countClass", int(address), classOf(object.code))),
  ];
  builder.emit(builder.state.factsOf(object).isNonNull ? count : when(object.code, count));
}
