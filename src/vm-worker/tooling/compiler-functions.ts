import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import type { CompilerControls } from "../compiler/controls.ts";
import { ANY_LEVEL, NORMAL_ENTRY, type Task, type Unit } from "../compiler/types.ts";
import type { Hooks } from "../runtime/hooks.ts";
import type { Method } from "../runtime/method.ts";
import type { AgentState, Shared } from "./agent-state.ts";

const LEVELS = [1, 2, 3, 4] as const;
const INLINING: readonly api.Inlining[] = ["auto", "never", "always"];
const ON_REQUEST = "deoptimized on request";

function taskOf({ mirrors }: Shared, { method, level, entryBci }: Task): api.CompileTask {
  return { method: mirrors.ofMethod(method), level, loopBci: entryBci === NORMAL_ENTRY ? undefined : entryBci };
}

function codeOf(shared: Shared, unit: Unit): api.CompiledCode {
  const task = taskOf(shared, unit);
  const callers = [task.method];
  const inlining = unit.inlining.map(({ depth, bci, callee: version, isInlined, reason }) => {
    const callee = shared.mirrors.ofMethod(version);
    callers[depth + 1] = callee;
    return { depth, at: { method: callers[depth], bci }, callee, isInlined, reason };
  });
  return { ...task, id: unit.id, size: unit.bytes, ticks: unit.tick, inlining };
}

export function compilerHooks(shared: Shared): Hooks {
  const { CompiledMethodLoad, CompiledMethodUnload } = shared.subscriptions.channels;
  return {
    compiledMethodLoad(unit) {
      if (CompiledMethodLoad.isHeard) CompiledMethodLoad.send(codeOf(shared, unit), undefined, unit.method.owner);
    },
    compiledMethodUnload(unit, { kind: cause, reason, at }) {
      if (!CompiledMethodUnload.isHeard) return;
      const location = at && { method: shared.mirrors.ofMethod(at.method), bci: at.bci };
      const event = { ...taskOf(shared, unit), id: unit.id, cause, reason, at: location };
      CompiledMethodUnload.send(event, undefined, unit.method.owner);
    },
  };
}

export function compilerFunctions(agent: AgentState): api.CompilerFunctions {
  const { shared } = agent;
  const methodOf = (mirror: api.JavaMethod): Method => {
    const method = shared.mirrors.method(mirror);
    shared.mirrors.requireLoaded(method.owner);
    return method;
  };
  function controls(): CompilerControls {
    const { vm } = agent.allow("canControlCompiler");
    agent.requireNoCallback("controlling the compiler");
    return vm.compiler.controls;
  }

  return {
    getCompiledCode: () =>
      agent
        .allow("canGenerateCompiledMethodLoadEvents")
        .vm.compiler.units()
        .map((unit) => codeOf(shared, unit)),

    getCompilerState() {
      const { vm, mirrors } = agent.allow();
      const { compiler, options } = vm;
      return {
        mode: options.compilation,
        queue: compiler.queue.map((task) => taskOf(shared, task)),
        refusals: compiler.refusals().map(({ method, reason }) => ({ method: mirrors.ofMethod(method), reason })),
        codeCache: compiler.cacheUse,
      };
    },

    getMethodControls(mirror) {
      const { dontInline, forceInline } = controls().inlineFlags(methodOf(mirror));
      return {
        levels: LEVELS.filter((level) => controls().isCompilable(methodOf(mirror), level, false)),
        inlining: dontInline ? "never" : forceInline ? "always" : "auto",
      };
    },

    compileMethod(mirror, level) {
      if (!LEVELS.includes(level)) throw new AgentError("ILLEGAL_ARGUMENT", `there is no level ${level}`);
      const objection = controls().compile(methodOf(mirror), level);
      const name = `${mirror.declaringClass.name}.${mirror.name}`;
      if (objection)
        throw new AgentError("NOT_AVAILABLE", `${name} cannot be compiled at level ${level}: ${objection}`);
    },

    deoptimizeMethod: (mirror) =>
      controls().deoptimize(methodOf(mirror), false, ON_REQUEST) +
      controls().deoptimize(methodOf(mirror), true, ON_REQUEST),

    deoptimizeAll: () => void controls().deoptimizeAll(ON_REQUEST),

    makeMethodNotCompilable: (mirror) => controls().makeNotCompilable(methodOf(mirror), ANY_LEVEL, false),

    setMethodInlining(mirror, inlining) {
      if (!INLINING.includes(inlining))
        throw new AgentError("ILLEGAL_ARGUMENT", `inlining is one of ${INLINING.join(", ")}`);
      controls().setInlineFlag(methodOf(mirror), "dontInline", inlining === "never");
      controls().setInlineFlag(methodOf(mirror), "forceInline", inlining === "always");
    },

    clearMethodState: (mirror) => controls().clearState(methodOf(mirror)),
  };
}
