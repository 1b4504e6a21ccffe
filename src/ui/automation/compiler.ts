import { bestCode, levelOf } from "../compiler/history.ts";
import type { AppState } from "../store/state.ts";
import type { CompilerReport } from "./api.ts";

export function compilerReport({ compilations, names }: AppState): CompilerReport {
  const { status, methods, deoptimizations } = compilations;
  if (!status) throw new Error("No program has run yet.");
  function nameOf(id: number): { class: string; method: string; descriptor: string } {
    const { className = "", methodName = "" } = names.place(id, -1) ?? {};
    return { class: className, method: methodName, descriptor: names.methods.get(id)?.descriptor ?? "" };
  }
  return {
    mode: status.mode,
    codeCache: status.codeCache,
    methods: Array.from(methods.values(), (record) => ({
      ...nameOf(record.method),
      level: levelOf(record),
      compilations: record.compilations,
      calls: (bestCode(record)?.calls ?? []).map(({ callee, depth, inlined, reason }) => ({
        ...nameOf(callee),
        depth,
        inlined,
        reason,
      })),
    })),
    deoptimizations: deoptimizations.map(({ method, level, ticks, cause, reason }) => ({
      ...nameOf(method),
      level,
      ticks,
      cause,
      reason,
    })),
    queue: status.queue.map(({ method, level }) => ({ ...nameOf(method), level })),
    refusals: status.refusals.map(({ method, reason }) => ({ ...nameOf(method), reason })),
  };
}
