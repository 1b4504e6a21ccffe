import type * as api from "../../agents/api/index.ts";
import { forEachObject } from "../memory/heap-walk.ts";
import type { Ref } from "../memory/layout.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { AgentFiles } from "./agent-files.ts";
import { AgentState, type Outlet, type Shared } from "./agent-state.ts";
import { ClassTransformer } from "./class-transformer.ts";
import { environmentOf } from "./environment.ts";
import { connect } from "./event-sources.ts";
import { Mirrors } from "./mirrors.ts";
import { ObjectMirror } from "./object-mirror.ts";
import { Requests } from "./requests.ts";
import { Stage, Subscriptions } from "./subscriptions.ts";

/** A field or an element. The object of a static is its class. */
export interface Slot {
  readonly object: Ref;
  readonly offset: number;
  readonly descriptor: string;
  readonly fieldName?: string;
}

/** The agents of one VM. Make one, before the VM first runs or once it has booted, and call it between slices. */
export class Tooling {
  private readonly shared: Shared;
  private loads = 0;

  constructor(vm: Vm, outlet: Outlet) {
    const mirrors = new Mirrors(vm);
    const requests = new Requests(vm);
    const subscriptions = new Subscriptions(vm.engine, vm.classes.all.length === 0 ? Stage.onLoad : Stage.live);
    this.shared = {
      vm,
      outlet,
      mirrors,
      requests,
      subscriptions,
      transformer: new ClassTransformer({ vm, mirrors }, subscriptions.channels, requests),
      files: new AgentFiles(vm.host),
      awaited: new Map(),
      agents: new Set(),
      exitStatus: undefined,
      earlyReturn: undefined,
    };
    connect(this.shared);
  }

  /** The status that an agent has put in place of the program's. */
  get exitStatus(): number | undefined {
    return this.shared.exitStatus;
  }

  /** As agents know it. */
  idOf(thread: JavaThread): number {
    return this.shared.mirrors.ofThread(thread).id;
  }

  /** What `onLoad` throws is the caller's to report, and leaves nothing of the agent behind. */
  load(agent: api.Agent, options = ""): api.Subscription {
    const state = new AgentState(this.shared, agent.name, this.loads++);
    try {
      agent.onLoad(environmentOf(state), options);
    } catch (error) {
      state.dispose();
      throw error;
    }
    return { dispose: () => state.dispose() };
  }

  command(agentName: string, command: unknown): void {
    for (const agent of [...this.shared.agents].filter(({ name }) => name === agentName)) {
      for (const callback of [...agent.commandCallbacks]) {
        try {
          callback(command);
        } catch (error) {
          agent.report("a command", error);
        }
      }
    }
  }

  threadMirror(thread: JavaThread): api.JavaThread {
    return this.shared.mirrors.ofThread(thread);
  }

  addressOf(object: api.JavaObject): Ref {
    return ObjectMirror.referenceOf(this.shared, object);
  }

  /** The address may be anything. */
  objectAt(address: number): api.JavaObject | undefined {
    let found: Ref | undefined;
    forEachObject(this.shared.vm, (object) => {
      if (object === address) found = object;
    });
    return found && new ObjectMirror(this.shared, found);
  }

  slotOf(holder: api.JavaObject | undefined, at: number | api.JavaField): Slot {
    const { vm, mirrors } = this.shared;
    if (typeof at !== "number") {
      const { owner, offset, descriptor, name } = mirrors.field(at);
      return { object: holder ? this.addressOf(holder) : (owner.mirror as Ref), offset, descriptor, fieldName: name };
    }
    const object = this.addressOf(holder as api.JavaObject);
    const descriptor = vm.objects.classOf(object).descriptor.slice(1);
    return { object, offset: vm.arrays.elementAddress(object, at) - object, descriptor };
  }

  /** 0 where there is none. */
  addressWithTag(agentName: string, tag: number): number {
    return this.agentNamed(agentName)?.tags.objectsWith([tag]).at(0) ?? 0;
  }

  /** This VM must be a fresh copy of the other. */
  copyTags(agentName: string, other: Tooling): void {
    const [mine, theirs] = [this, other].map((each) => each.agentNamed(agentName));
    if (theirs) mine?.tags.copy(theirs.tags);
  }

  requestDataDump(): void {
    this.shared.subscriptions.channels.DataDumpRequest.send({});
  }

  /** Writes out what agents' files hold. VMDeath does so too. */
  flush(): void {
    this.shared.files.flushAll();
  }

  private agentNamed(agentName: string): AgentState | undefined {
    return [...this.shared.agents].find(({ name }) => name === agentName);
  }
}
