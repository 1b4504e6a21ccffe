import type * as api from "../../agents/api/index.ts";
import { NORMAL_ENTRY, type Task, type Unit } from "../compiler/types.ts";
import type { Hooks } from "../runtime/hooks.ts";
import type { AgentState, Shared } from "./agent-state.ts";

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
  };
}
