import type * as api from "../../agents/api/index.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { AgentFiles } from "./agent-files.ts";
import { AgentState, type Outlet, type Shared } from "./agent-state.ts";
import { ClassTransformer } from "./class-transformer.ts";
import { environmentOf } from "./environment.ts";
import { connect } from "./event-sources.ts";
import { Mirrors } from "./mirrors.ts";
import { Requests } from "./requests.ts";
import { Stage, Subscriptions } from "./subscriptions.ts";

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

  requestDataDump(): void {
    this.shared.subscriptions.channels.DataDumpRequest.send({});
  }

  /** Writes out what agents' files hold. VMDeath does so too. */
  flush(): void {
    this.shared.files.flushAll();
  }
}
