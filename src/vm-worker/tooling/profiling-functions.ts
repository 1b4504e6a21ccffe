import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { readCode } from "../../classfile/attributes.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { NativeSite } from "../memory/native-memory-sites.ts";
import { Instrumenter } from "../profiling/instrumenter.ts";
import { keyOf } from "../profiling/keys.ts";
import { KeyLayout, NodeLayout } from "../profiling/layout.ts";
import { Nodes } from "../profiling/nodes.ts";
import { type Client, Recorder } from "../profiling/recorder.ts";
import type { AgentState } from "./agent-state.ts";
import { checkedBytes } from "./class-transformer.ts";

/** 80 MB, of which only the part in use costs anything. */
const MOST_NODES = 2 ** 21;

export function profilingFunctions(agent: AgentState): api.ProfilingFunctions {
  return {
    startCallTree(settings) {
      const { vm } = agent.allow("canInstrumentMethods");
      if (vm.recorder) throw new AgentError("DUPLICATE", "another profiler is running");
      const capacity = settings.capacity ?? MOST_NODES;
      const start = capacity >= 1 ? vm.nativeMemory.allocate(capacity * NodeLayout.size, NativeSite.callTree) : 0;
      if (start === 0) throw new AgentError("NOT_AVAILABLE", `there is no room for a tree of ${capacity} nodes`);
      vm.recorder = new Recorder(vm, new Nodes(vm.memory, start, capacity), clientOf(agent, settings));
      return callTreeOf(agent, vm.recorder, start);
    },
  };
}

function clientOf(agent: AgentState, settings: api.CallTreeSettings): Client {
  const { mirrors, subscriptions } = agent.shared;
  const guarded = <T>(action: () => T): T | undefined => {
    try {
      return subscriptions.inside(action);
    } catch (error) {
      agent.report("a probe", error);
      return undefined;
    }
  };
  return {
    isExact: settings.timing === "exact",
    mirrorOf: (thread) => mirrors.ofThread(thread),
    onEntry: (method, caller) => guarded(() => settings.onEntry(mirrors.ofCurrent(method), caller)),
    onPoint: (thread, point) => guarded(() => settings.onPoint(mirrors.ofThread(thread), point)),
    onSpawn: (parent, child) =>
      guarded(() => settings.onSpawn(mirrors.ofThread(parent), mirrors.ofThread(child))) === true,
    onFull: () => guarded(() => settings.onFull()),
    onSample: settings.onSample && ((thread) => guarded(() => settings.onSample?.(mirrors.ofThread(thread))) ?? []),
  };
}

function callTreeOf(agent: AgentState, recorder: Recorder, block: number): api.CallTree {
  const { vm, mirrors, subscriptions } = agent.shared;
  const instrumenter = new Instrumenter(vm);
  const apart = <T>(action: () => T): T => {
    if (vm.recorder !== recorder) throw new AgentError("INVALID_ENVIRONMENT", "the call tree was disposed of");
    return recorder.turns.apart(action);
  };
  const setFlag = (key: number, flag: number): void => vm.memory.setWord(key + KeyLayout.flag, flag);
  const dispose = (): void => {
    if (!agent.cleanUps.delete(dispose)) return;
    recorder.turns.close();
    vm.recorder = undefined;
    vm.nativeMemory.free(block);
    instrumenter.restoreAll();
    if (subscriptions.occasion === undefined) for (const thread of vm.threads.all()) instrumenter.moveFrames(thread);
  };
  agent.cleanUps.add(dispose);
  return {
    instrument: (bytes, methods) =>
      apart(() => {
        const classFile = readClassFile(checkedBytes(bytes));
        for (const { method: mirror, starts } of methods) {
          const method = mirrors.method(mirror);
          const info = classFile.methods.find(
            (each) => each.name === method.name && each.descriptor === method.descriptor,
          );
          const code = info && readCode(classFile, info);
          if (!code || starts.length - 1 !== method.code?.bytecode.length)
            throw new AgentError("ILLEGAL_ARGUMENT", `that is not the code of ${method.signature}`);
          instrumenter.install(method, classFile, code, starts);
        }
      }),

    adoptStacks() {
      if (subscriptions.occasion !== undefined)
        throw new AgentError("WRONG_PHASE", "only a command's callback may ask for that");
      apart(() => {
        for (const thread of vm.threads.all()) {
          instrumenter.moveFrames(thread);
          recorder.adopt(thread);
        }
      });
    },

    notifyEntry: (method) => setFlag(keyOf(vm, "node", method.id), 1),
    isUnderRoot: (thread) => apart(() => recorder.isUnderRoot(agent.living(thread))),
    enterLabel: (thread, label) => apart(() => recorder.enterLabel(agent.living(thread), label)),
    mutePoint: (point, thread) => setFlag(keyOf(vm, "point", point), thread ? agent.living(thread).address : 0),
    clockOf: (thread) =>
      apart(() => {
        const { ticks, ms } = recorder.turns.trackOf(agent.living(thread));
        return { ticks, ns: Math.round(ms * 1e6) };
      }),
    read: () => apart(() => recorder.read()),
    clear: () => apart(() => recorder.clear()),
    unmeasured: apart,
    dispose,
  };
}
