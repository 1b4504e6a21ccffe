import type { PointSnapshot, Profile, ProfileSettings } from "../../protocol/index.ts";
import type {
  CallTree,
  Environment,
  JavaClass,
  JavaLoader,
  JavaMethod,
  JavaThread,
  Subscription,
} from "../api/index.ts";
import { Bodies } from "./bodies.ts";
import type { GraphView } from "./graph-view.ts";
import { IndirectCalls } from "./indirect-calls.ts";
import { Installer } from "./installer.ts";
import { Points } from "./points.ts";
import { Reachability } from "./reachability.ts";
import { currentOf, Selection } from "./selection.ts";
import { askForPath, SERVLET_POINT } from "./servlets.ts";
import { StackSamples } from "./stack-samples.ts";
import { Tally } from "./tally.ts";
import { Targets } from "./targets.ts";

export const CAPABILITIES = {
  canAccessLocalVariables: true,
  canCallMethods: true,
  canGenerateBreakpointEvents: true,
  canGetBytecodes: true,
  canGetLineNumbers: true,
  canGetSourceFileName: true,
  canInstrumentMethods: true,
  canSuspend: true,
  canTagObjects: true,
} as const;

export interface SessionOptions {
  readonly view?: GraphView;
  /** Of the VM's tree, in nodes. */
  readonly capacity?: number;
}

/** Profiling under one set of settings: hears the VM's events, and has the parts act on them. */
export class Session {
  /** Those that `snapshot:` points took. The owner may take them away. */
  readonly snapshots: PointSnapshot[] = [];
  readonly installer: Installer;
  private readonly env: Environment;
  private readonly settings: ProfileSettings;
  private readonly view: GraphView | undefined;
  private readonly tree: CallTree;
  private readonly selection: Selection;
  private readonly bodies: Bodies;
  private readonly tally: Tally;
  private readonly targets: Targets;
  private readonly points: Points;
  /** For `eager` and `lazy`. */
  private readonly graph: Reachability | undefined;
  private readonly samples: StackSamples | undefined;
  private indirect: IndirectCalls | undefined;
  private readonly subscriptions: Subscription[] = [];
  private readonly known = new Set<JavaClass>();
  private isWorking = false;
  private isDisposed = false;

  constructor(env: Environment, settings: ProfileSettings, { view, capacity }: SessionOptions = {}) {
    const { scheme } = settings;
    this.env = env;
    this.settings = settings;
    this.view = view;
    this.selection = new Selection(settings);
    this.bodies = new Bodies(env);
    this.tally = new Tally(env);
    this.tree = env.startCallTree({
      timing: scheme === "sample" ? "sampled" : settings.timing,
      capacity,
      onEntry: (method, caller) => this.work(() => this.entered(method, caller)),
      onPoint: (thread, number) =>
        number === SERVLET_POINT ? this.servletEntered(thread) : this.points.fire(thread, number),
      onSpawn: (parent, child) => settings.spawned && this.spawned(parent, child),
      onFull: () => this.tally.carry(this.tree.read()),
      onSample: scheme === "sample" ? (thread) => this.samples?.of(thread) ?? [] : undefined,
    });
    const { tree, selection, bodies, tally } = this;
    this.installer = new Installer(tree, bodies);
    this.targets = new Targets({ settings, selection, tree, bodies, installer: this.installer, tally, view });
    this.points = new Points(env, tree, settings.points, {
      snapshot: (point, hit) => this.snapshots.push({ point, hit, profile: this.profile() }),
      reset: () => this.reset(),
    });
    if (scheme === "sample") this.samples = new StackSamples(env, selection, this.targets.chosen, tally);
    else if (scheme !== "total") this.graph = this.createGraph();
    this.work(() => this.start());
  }

  /** Not from an event's callback. A root that is on a stack counts as entered, and so does all above it. */
  adoptStacks(): void {
    this.work(() => {
      for (const thread of this.samples ? [] : this.env.getAllThreads()) {
        let isUnderRoot = this.selection.isRootless;
        for (const { method } of this.env.getStackTrace(thread).reverse()) {
          const chosen = this.targets.chosen.get(currentOf(method));
          if (chosen) this.targets.chosen.set(method, chosen);
          isUnderRoot ||= chosen !== undefined;
          if (isUnderRoot && !this.graph) this.admitIfIncluded(method);
          if (isUnderRoot && this.graph) this.entered(method, undefined);
        }
      }
    });
    this.tree.adoptStacks();
  }

  /** Without the lists of methods, which are long. */
  profile(): Profile {
    return this.tree.unmeasured(() => ({
      format: "vitrine-profile",
      version: 1,
      settings: this.settings,
      ...this.tally.results(this.tree.read()),
      stopwatches: this.points.stopwatches,
      instrumented: [],
      skipped: [],
      unmatched: [...this.selection.unmatched, ...this.points.unmatched],
    }));
  }

  wholeProfile(): Profile {
    return this.tree.unmeasured(() => ({ ...this.profile(), ...this.targets.lists() }));
  }

  reset(): void {
    this.tree.clear();
    this.tally.reset();
    this.points.resetStopwatches();
  }

  dispose(): void {
    this.isDisposed = true;
    for (const subscription of this.subscriptions) subscription.dispose();
    this.indirect?.dispose();
    this.tree.dispose();
  }

  /** Runs an action off the clock, and installs the probes that it calls for before the program goes on. */
  private work(action: () => void): void {
    if (this.isWorking) {
      action();
      return;
    }
    this.isWorking = true;
    try {
      this.tree.unmeasured(() => {
        action();
        for (let skipped: JavaMethod[] | undefined; skipped?.length !== 0; ) {
          this.graph?.settle();
          skipped = this.installer.install();
          for (const method of skipped) this.tooLarge(method);
        }
      });
    } finally {
      this.isWorking = false;
    }
  }

  private whenLoaded(loader: JavaLoader, name: string, callback: (type: JavaClass) => void): void {
    this.subscriptions.push(
      this.env.whenLoaded(loader, name, (type) =>
        this.work(() => {
          this.loaded([type]);
          callback(type);
        }),
      ),
    );
  }

  private createGraph(): Reachability {
    const { targets } = this;
    const explorer = {
      admit: (method: JavaMethod, hasCaller: boolean) => targets.admit(method, hasCaller),
      isChosen: (method: JavaMethod) => targets.chosen.has(method),
      usesHandles: () => this.indirect?.watchHandles(),
      whenLoaded: this.whenLoaded.bind(this),
    };
    return new Reachability(explorer, this.selection, this.bodies, this.view);
  }

  private start(): void {
    const { env, graph, tree } = this;
    const loaded = env.getLoadedClasses();
    this.subscriptions.push(
      env.on("ClassLoad", (event) => this.work(() => this.loaded([event.class]))),
      env.on("ClassRedefine", (event) => this.work(() => this.redefined(event.class))),
    );
    if (graph && this.settings.reflection) {
      this.indirect = new IndirectCalls(env, {
        reach: (type, name, descriptor) => graph.reachIndirectly(type, name, descriptor),
        isUnderRoot: (thread) => tree.isUnderRoot(thread),
        work: (action) => this.work(action),
        whenBootHas: (name, callback) => this.whenLoaded(loaded[0].loader, name, callback),
      });
    }
    if (graph) {
      const onInitialize = env.on("ClassInitialize", ({ class: type, thread, stage }) => {
        if (stage !== "start" || !tree.isUnderRoot(thread)) return;
        const initializer = type.methods.find(({ name }) => name === "<clinit>");
        if (initializer) this.work(() => graph.reach(initializer));
      });
      this.subscriptions.push(onInitialize);
    }
    this.loaded(loaded);
  }

  /** Every role is known before any method is reached. */
  private loaded(all: readonly JavaClass[]): void {
    const types = all.filter((type) => !this.known.has(type));
    for (const type of types) this.known.add(type);
    const chosen = types.flatMap((type) => this.choose(type));
    for (const type of types) this.graph?.addClass(type);
    this.admit(types, chosen);
  }

  private redefined(type: JavaClass): void {
    this.bodies.forget(type);
    for (const method of this.settings.points.length > 0 ? type.methods : [])
      this.installer.plan(method, { points: undefined });
    const chosen = this.choose(type);
    for (const method of this.targets.redefined(type)) this.graph?.expand(method);
    this.graph?.redefined(type);
    this.admit([type], chosen);
  }

  /** Notes the class's points, roots and markers, and gives the last two. */
  private choose(type: JavaClass): JavaMethod[] {
    for (const [method, points] of this.points.probesIn(type, this.bodies)) this.installer.plan(method, { points });
    const chosen = this.selection.chosenIn(type);
    for (const [method, how] of chosen) this.targets.chosen.set(method, how);
    return [...chosen.keys()];
  }

  private admit(types: readonly JavaClass[], chosen: readonly JavaMethod[]): void {
    if (this.graph) for (const method of chosen) this.graph.reach(method);
    else if (!this.samples) {
      const included = types.flatMap((type) => (this.selection.includes(type) ? type.methods : []));
      for (const method of [...chosen, ...included]) this.admitIfIncluded(method);
    }
  }

  private admitIfIncluded(method: JavaMethod): void {
    const isIncluded = this.selection.includes(method.declaringClass) && !method.isHidden;
    if (isIncluded || this.targets.chosen.has(method)) this.targets.admit(method, false);
  }

  private entered(method: JavaMethod, callerId: number | undefined): void {
    this.graph?.expand(method);
    this.targets.entered(method);
    const caller = callerId === undefined ? undefined : this.tally.methodWithId(callerId);
    if (caller) this.view?.connect(caller, method);
  }

  /** No probe will tell of its entry. If it only had points, no root need reach it. */
  private tooLarge(method: JavaMethod): void {
    const isReached = this.targets.has(method);
    this.targets.tooLarge(method);
    if (isReached) this.graph?.expand(method);
  }

  private spawned(parent: JavaThread, child: JavaThread): boolean {
    if (this.samples?.of(parent).length) this.samples.spawned.add(child);
    return !this.samples && this.tree.isUnderRoot(parent);
  }

  private servletEntered(thread: JavaThread): void {
    const { env, tree, tally } = this;
    if (!tree.isUnderRoot(thread)) return;
    askForPath(env, thread, (path) => {
      if (!this.isDisposed) tree.enterLabel(thread, tally.label("servlet", path));
    });
  }
}
