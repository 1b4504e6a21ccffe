import type * as api from "../../agents/api/index.ts";
import type { JavaFrame } from "../runtime/frames.ts";
import type { Hooks } from "../runtime/hooks.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { Environment, type Outlet, type Shared } from "./environment.ts";
import { Mirrors } from "./mirrors.ts";
import { type Owner, Requests } from "./requests.ts";
import { Subscriptions } from "./subscriptions.ts";

/** The agents of one VM. Make it before the VM first runs, or once it has booted. */
export class Tooling {
  private readonly shared: Shared;

  constructor(vm: Vm, outlet: Outlet) {
    this.shared = {
      vm,
      outlet,
      mirrors: new Mirrors(vm),
      requests: new Requests(vm),
      subscriptions: new Subscriptions(vm),
      commandListeners: new Set(),
      phase: vm.classes.all.length === 0 ? "onLoad" : "live",
    };
    Object.assign(vm.hooks, hooksFor(this.shared));
  }

  /** What `onLoad` throws is the caller's to report, and leaves nothing of the agent behind. */
  load(agent: api.Agent, options = ""): void {
    const env = new Environment(this.shared, agent.name);
    try {
      agent.onLoad(env, options);
    } catch (error) {
      env.dispose();
      throw error;
    }
  }

  /** Between slices only. */
  command(agentName: string, command: unknown): void {
    for (const listener of [...this.shared.commandListeners])
      if (listener.agentName === agentName) listener.call(command);
  }
}

function hooksFor(shared: Shared): Hooks {
  const { vm, mirrors, requests, subscriptions } = shared;
  const threadEvent = (name: "VMInit" | "ThreadStart" | "ThreadEnd", thread: JavaThread): void =>
    subscriptions.send(name, { thread }, () => ({ thread: mirrors.threads.mirror(thread) }));
  // As in JVMTI, the classes of the boot's first phase have no events.
  const classEvent = (name: "ClassLoad" | "ClassPrepare", type: JavaClass): void => {
    const thread = vm.scheduler.current;
    if (shared.phase === "onLoad" || !thread) return;
    subscriptions.send(name, { thread, type }, () => ({
      thread: mirrors.threads.mirror(thread),
      class: mirrors.classes.mirror(type),
    }));
  };
  const locationEvent = (name: "SingleStep" | "Breakpoint", frame: JavaFrame, owners?: ReadonlySet<Owner>): void =>
    subscriptions.send(name, { thread: frame.thread, type: frame.method.owner, owners }, () => ({
      thread: mirrors.threads.mirror(frame.thread),
      method: mirrors.methods.mirror(frame.method),
      bci: frame.bci,
    }));
  return {
    vmStart() {
      shared.phase = "start";
      for (const thread of vm.threads.all()) subscriptions.updateStepping(thread);
      subscriptions.send("VMStart", {}, () => ({}));
    },
    vmInit() {
      shared.phase = "live";
      threadEvent("VMInit", vm.thread);
    },
    vmDeath() {
      subscriptions.send("VMDeath", {}, () => ({}));
      shared.phase = "dead";
    },
    threadStart(thread) {
      if (shared.phase === "onLoad") return;
      subscriptions.updateStepping(thread);
      threadEvent("ThreadStart", thread);
    },
    threadEnd: (thread) => threadEvent("ThreadEnd", thread),
    classLoad: (type) => classEvent("ClassLoad", type),
    classPrepare: (type) => classEvent("ClassPrepare", type),
    singleStep: (frame) => locationEvent("SingleStep", frame),
    breakpoint: (frame) => locationEvent("Breakpoint", frame, requests.breakpointOwners(frame)),
    framePop(frame, outcome) {
      const { thread, method } = frame;
      subscriptions.send(
        "FramePop",
        { thread, type: method.owner, owners: requests.takeFramePopOwners(frame) },
        () => ({
          thread: mirrors.threads.mirror(thread),
          method: mirrors.methods.mirror(method),
          byException: "exception" in outcome,
        }),
      );
    },
  };
}
