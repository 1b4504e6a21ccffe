import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { NULL } from "../memory/layout.ts";
import type { CallOutcome } from "../runtime/thread-control.ts";
import { ThreadState } from "../runtime/threads.ts";
import type { AgentState } from "./agent-state.ts";
import { isAlive } from "./mirrors.ts";
import { fromAgent, ObjectMirror, toAgent } from "./object-mirror.ts";

const WAITS: readonly number[] = [ThreadState.waiting, ThreadState.parked, ThreadState.sleeping];

export function threadFunctions(agent: AgentState): api.ThreadFunctions {
  const { shared } = agent;
  const { vm, mirrors } = shared;
  return {
    getAllThreads: () =>
      agent
        .allow()
        .vm.threads.all()
        .map((thread) => mirrors.ofThread(thread)),

    getCurrentThread() {
      const thread = agent.allow().vm.scheduler.current ?? vm.threads.at(vm.scheduler.state.lastThread);
      return thread && mirrors.ofThread(thread);
    },

    getThreadState(mirror) {
      const thread = agent.allow().mirrors.thread(mirror);
      if (!isAlive(vm, thread)) return "TERMINATED";
      if (!WAITS.includes(thread.state)) return thread.state === ThreadState.blocked ? "BLOCKED" : "RUNNABLE";
      return thread.get("hasTimer") === 0 ? "WAITING" : "TIMED_WAITING";
    },

    suspendAllThreads: () => agent.allow("canSuspend").requests.suspend(agent, "all"),
    resumeAllThreads: () => agent.allow("canSuspend").requests.resume(agent, "all"),
    suspendThread: (thread) => agent.allow("canSuspend").requests.suspend(agent, agent.living(thread)),
    resumeThread: (thread) => agent.allow("canSuspend").requests.resume(agent, mirrors.thread(thread)),
    isThreadSuspended: (thread) => agent.allow().vm.paused || agent.living(thread).suspensions > 0,

    interruptThread(mirror) {
      agent.allow("canSignalThread");
      const thread = agent.living(mirror);
      vm.objects.setBoolean(thread.object, "interrupted", true);
      thread.set("permit", 1);
      vm.scheduler.rouse(thread);
    },

    getOwnedMonitorInfo(thread) {
      agent.allow("canGetOwnedMonitorInfo");
      return vm.monitors.ownedBy(agent.living(thread)).map((object) => new ObjectMirror(shared, object));
    },

    getCurrentContendedMonitor(thread) {
      agent.allow("canGetCurrentContendedMonitor");
      const { awaited } = agent.living(thread);
      return awaited === NULL ? undefined : new ObjectMirror(shared, awaited);
    },

    getObjectMonitorUsage(object) {
      const owner = agent.allow("canGetMonitorInfo").vm.monitors.ownerOf(agent.reference(object));
      return { owner: owner && mirrors.ofThread(owner) };
    },

    callMethod(mirror, methodMirror, args, onDone) {
      const method = agent.allow("canCallMethods").mirrors.method(methodMirror).identity;
      const thread = agent.living(mirror);
      const descriptors = [...(method.isStatic ? [] : [method.owner.descriptor]), ...method.type.parameters];
      if (args.length !== descriptors.length || (!method.isStatic && args[0] === null) || method.name === "<clinit>") {
        throw new AgentError("ILLEGAL_ARGUMENT", `${method.signature} cannot be called with these arguments`);
      }
      const resultOf = (outcome: CallOutcome): api.CallResult =>
        "exception" in outcome
          ? { exception: new ObjectMirror(shared, outcome.exception) }
          : {
              value: outcome.result === undefined ? undefined : toAgent(shared, method.type.returnType, outcome.result),
            };
      const done = (outcome: CallOutcome): void => {
        try {
          if (shared.agents.has(agent)) shared.subscriptions.inside(() => onDone(resultOf(outcome)));
        } catch (error) {
          agent.report("the end of a call", error);
        }
      };
      const values = descriptors.map((descriptor, index) => fromAgent(shared, descriptor, args[index]));
      if (!vm.control.call(thread, method, values, done, method.canBeOverridden)) {
        throw new AgentError("THREAD_NOT_SUSPENDED", `the thread "${mirror.name}" runs, waits, or is in another call`);
      }
    },
  };
}
