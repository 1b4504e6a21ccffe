import * as v from "valibot";
import type { MethodAction, MethodControls } from "../../protocol/index.ts";
import { bestCode, levelOf } from "../compiler/history.ts";
import type { AppState, AppStore } from "../store/state.ts";
import type { CompilerReport, Compiling } from "./api.ts";
import { checked } from "./arguments.ts";
import { liveProgram } from "./settle.ts";

const MOST_OVERLOADS = 200;

export function compilerActions(store: AppStore): Compiling {
  async function control(name: string, action?: MethodAction): Promise<MethodControls> {
    const { ask, names, selectCompiled, controlMethod } = await liveProgram(store);
    const [text] = checked("The method", v.string(), name).split("(");
    const titleOf = (id: number): string => {
      const { className, methodName } = names.place(id, -1) ?? {};
      return `${className}.${methodName}${names.methods.get(id)?.descriptor}`;
    };
    const matches = (await ask("findMethods", { text, most: MOST_OVERLOADS })).filter((id) =>
      titleOf(id).startsWith(name === text ? `${name}(` : name),
    );
    if (matches.length === 0) throw new Error(`No loaded class has a method ${name} with code.`);
    if (matches.length > 1) throw new Error(`${name} could be ${matches.map(titleOf).join(" or ")}.`);
    selectCompiled({ method: matches[0] });
    return controlMethod(matches[0], action);
  }

  return {
    compiler: async () => compilerReport(store.getState()),
    compileMethod: async (method, level = 4) =>
      control(method, { kind: "compile", level: checked("The level", v.picklist([1, 2, 3, 4]), level) }),
    deoptimizeMethod: (method) => control(method, { kind: "deoptimize" }),
    makeNotCompilable: (method) => control(method, { kind: "exclude" }),
    clearMethodState: (method) => control(method, { kind: "clear" }),
    async setInlining(method, choice) {
      const inlining = checked("The inlining", v.picklist(["auto", "never", "always"]), choice);
      return control(method, { kind: "setInlining", inlining });
    },
    async deoptimizeAll() {
      await (await liveProgram(store)).ask("deoptimizeAll", null);
    },
  };
}

function compilerReport({ compilations, names }: AppState): CompilerReport {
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
