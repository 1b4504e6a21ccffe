import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { findDeadlocks, waitsForLock } from "../diagnostics/locks.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { unchecked } from "../runtime/access.ts";
import type { CallOutcome, Value } from "../runtime/agent-calls.ts";
import type { Method } from "../runtime/method.ts";
import { type JavaThread, threadStateName } from "../runtime/threads.ts";
import type { AgentState } from "./agent-state.ts";
import { isAlive } from "./mirrors.ts";
import { fromAgent, ObjectMirror, toAgent } from "./object-mirror.ts";

export function threadFunctions(agent: AgentState): api.ThreadFunctions {
  const { shared } = agent;
  const { vm, mirrors } = shared;
  const outsideCallbacks = (mirror: api.JavaThread): JavaThread => {
    if (shared.subscriptions.occasion === undefined) return agent.living(mirror);
    throw new AgentError("WRONG_PHASE", "only a command's callback may ask for that");
  };
  const mirrorOf = (thread: JavaThread): api.JavaThread => mirrors.ofThread(thread);
  return {
    getAllThreads: () => agent.allow().vm.threads.all().map(mirrorOf),
    getPlatformThreads: () => agent.allow().vm.threads.platform().map(mirrorOf),
    getVirtualThreads: (start, count) => agent.allow().vm.threads.virtual(start, count).map(mirrorOf),
    getVirtualThreadCount: () => agent.allow().vm.threads.virtualCount,

    getThread(id) {
      const thread = agent.allow().vm.threads.withSerial(id);
      return thread && mirrorOf(thread);
    },

    getThreadOf(mirror) {
      const object = agent.reference(mirror);
      if (!agent.allow().vm.objects.classOf(object).isSubclassOf(vm.classes.core.Thread))
        throw new AgentError("ILLEGAL_ARGUMENT", "that object is no Thread");
      const thread = vm.threads.ofObject(object);
      return thread && mirrorOf(thread);
    },

    getMountedThread(carrier) {
      const thread = agent.allow().vm.carriers.runningOn(agent.living(carrier));
      return thread.isVirtual && !carrier.isVirtual ? mirrorOf(thread) : undefined;
    },

    getCurrentThread() {
      const thread = agent.allow().vm.scheduler.current ?? vm.threads.at(vm.scheduler.state.lastThread);
      return thread && mirrors.ofThread(thread);
    },

    getThreadState(mirror) {
      const thread = agent.allow().mirrors.thread(mirror);
      if (!isAlive(vm, thread)) return "TERMINATED";
      return vm.carriers.isReady(thread) ? "RUNNABLE" : threadStateName(thread);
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

    findDeadlocks() {
      agent.allow("canGetMonitorInfo");
      const cycles = findDeadlocks(vm, (thread) => waitsForLock(thread) && !thread.hasTimer);
      return cycles.map((cycle) => cycle.map((thread) => mirrors.ofThread(thread)));
    },

    getThreadObject: (thread) => new ObjectMirror(agent.allow(), agent.living(thread).object),

    stopThread(mirror, exception) {
      agent.allow("canSignalThread");
      vm.control.throwIn(
        outsideCallbacks(mirror),
        fromAgent(shared, "Ljava/lang/Throwable;", exception ?? undefined) as Ref,
      );
    },

    callMethod(mirror, method, args, onDone) {
      const call = checkedCall(agent, method, args, onDone);
      if (!vm.control.calls.callOn(agent.living(mirror), ...call)) {
        throw new AgentError("THREAD_NOT_SUSPENDED", `the thread "${mirror.name}" runs, waits, or is in another call`);
      }
    },

    callMethodOnNewThread: (method, args, onDone) =>
      mirrors.ofThread(vm.control.calls.callOnNewThread(...checkedCall(agent, method, args, onDone))),

    abortCall(mirror) {
      agent.allow("canCallMethods");
      if (!vm.control.calls.abort(outsideCallbacks(mirror))) {
        throw new AgentError("NOT_FOUND", `the thread "${mirror.name}" makes no call for an agent`);
      }
    },

    liftAccessChecks: (className) => void unchecked(agent.allow("canCallMethods").vm).add(className),
  };
}

function checkedCall(
  agent: AgentState,
  methodMirror: api.JavaMethod,
  args: readonly api.Argument[],
  onDone: (result: api.CallResult) => void,
): [Method, Value[], (outcome: CallOutcome) => void] {
  const shared = agent.allow("canCallMethods");
  const method = shared.mirrors.method(methodMirror).identity;
  shared.mirrors.requireLoaded(method.owner);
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
  return [method, descriptors.map((descriptor, index) => fromAgent(shared, descriptor, args[index])), done];
}
