import { checkSettings } from "../../profile/settings.ts";
import type {
  ProfilerUpdate,
  ProfileSettings,
  ProfilingCommand,
  RewrittenBytecodeEvent,
} from "../../protocol/index.ts";
import type { Agent, Environment } from "../api/index.ts";
import { GraphView } from "./graph-view.ts";
import { CAPABILITIES, Session } from "./session.ts";

export type ProfilerCommand = Exclude<ProfilingCommand, { type: "getRewrittenBytecode" }>;

/** The page's profiler. Its owner calls it between slices. */
export class LiveProfiler implements Agent {
  readonly name = "profile";
  private env: Environment | undefined;
  /** The last one, which still answers for its bytecode once it is off. */
  private latest: { session: Session; view: GraphView } | undefined;
  private isOn = false;
  private news: Omit<ProfilerUpdate, "on"> | undefined;
  private reportedTicks = -1;

  onLoad(env: Environment): void {
    this.env = env;
    env.addCapabilities(CAPABILITIES);
    env.on("VMDeath", () => this.addResults());
  }

  /** The program has run since the last results. */
  get isBehind(): boolean {
    return this.isOn && this.env?.phase === "live" && this.env.ticks !== this.reportedTicks;
  }

  command(command: ProfilerCommand): void {
    this.news ??= {};
    if (command.type === "setProfiling") this.configure(command.settings);
    else if (command.type === "resetProfile" && this.isOn) this.latest?.session.reset();
    this.addResults();
  }

  rewrittenBytecode(node: number): RewrittenBytecodeEvent {
    const method = this.latest?.view.methodOf(node);
    const listing = method && this.latest?.session.installer.listing(method);
    return { type: "rewrittenBytecode", node, before: [], ...listing };
  }

  takeUpdate(withResults: boolean): ProfilerUpdate | undefined {
    if (withResults && this.isBehind) this.addResults();
    const { news, latest } = this;
    const graph = latest?.view.take();
    const snapshots = latest?.session.snapshots.splice(0) ?? [];
    this.news = undefined;
    if (!news && !graph && snapshots.length === 0) return undefined;
    return { on: this.isOn, ...news, ...(graph && { graph }), ...(snapshots.length > 0 && { snapshots }) };
  }

  private addResults(): void {
    if (!this.isOn || !this.latest || !this.env) return;
    this.news = { ...this.news, profile: this.latest.session.profile() };
    this.reportedTicks = this.env.ticks;
  }

  private configure(settings: ProfileSettings | undefined): void {
    try {
      if (settings) checkSettings(settings);
      if (!settings) this.addResults();
      if (this.isOn) this.latest?.session.dispose();
      this.isOn = false;
      if (!settings || !this.env) return;
      const view = new GraphView();
      this.latest = { session: new Session(this.env, settings, { view }), view };
      this.isOn = true;
      this.latest.session.adoptStacks();
    } catch (error) {
      this.news = { ...this.news, error: error instanceof Error ? error.message : String(error) };
    }
  }
}
