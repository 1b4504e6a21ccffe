import type { Compilation, CompilerBatch, CompilerStatus, CompilerTask, DroppedCode } from "../../protocol/index.ts";
import { type CompiledCode, type CompileTask, defineAgent, type Location } from "../api/index.ts";
import { NameTable, NONE } from "../support/batches.ts";
import { lineOf } from "../support/lines.ts";
import { answerRequests } from "../support/requests.ts";
import { compilerControls } from "./controls.ts";

/** Records what is compiled and dropped, for the page's Compiler panel. Any command but a request has it post what is new. */
export const compilationsAgent = defineAgent({
  name: "compilations",
  onLoad(env) {
    env.addCapabilities({
      canControlCompiler: true,
      canGenerateCompiledMethodLoadEvents: true,
      canGetLineNumbers: true,
    });
    const names = new NameTable();
    const lineAt = (location: Location): number => lineOf(env, location) ?? NONE;

    function taskOf({ method, level, loopBci: bci }: CompileTask): CompilerTask {
      const loop = bci === undefined ? undefined : { bci, line: lineAt({ method, bci }) };
      return { method: names.method(method), level, loop };
    }

    function compilationOf(code: CompiledCode): Compilation {
      const calls = code.inlining.map(({ depth, at, callee, isInlined, reason }) => ({
        depth,
        caller: names.method(at.method),
        line: lineAt(at),
        callee: names.method(callee),
        inlined: isInlined,
        reason,
      }));
      return { ...taskOf(code), id: code.id, size: code.size, ticks: code.ticks, calls };
    }

    const compiled = env.getCompiledCode().map(compilationOf);
    const dropped: DroppedCode[] = [];
    env.on("CompiledMethodLoad", (code) => compiled.push(compilationOf(code)));
    env.on("CompiledMethodUnload", (event) => {
      const { id, cause, reason, at } = event;
      const place = at && { method: names.method(at.method), line: cause === "trap" ? lineAt(at) : NONE };
      dropped.push({ ...taskOf(event), id, ticks: env.ticks, cause, reason, at: place });
    });

    function statusNow(): CompilerStatus {
      const { mode, queue, refusals, codeCache } = env.getCompilerState();
      const refused = refusals.map(({ method, reason }) => ({ method: names.method(method), reason }));
      return { mode, queue: queue.map(taskOf), refusals: refused, codeCache };
    }

    let status = statusNow();
    env.on("VMDeath", () => {
      status = statusNow();
    });

    let posted = "";
    answerRequests(env, compilerControls(env, names), () => {
      // The last update follows VMDeath, when nothing can be asked any more.
      if (env.phase === "live") status = statusNow();
      const text = JSON.stringify(status);
      const fresh = names.take();
      if (compiled.length + dropped.length + fresh.methods.length === 0 && text === posted) return;
      posted = text;
      const batch = { compiled: compiled.splice(0), dropped: dropped.splice(0), status, names: fresh };
      env.post(batch satisfies CompilerBatch);
    });
  },
});
