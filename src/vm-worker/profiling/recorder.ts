import type * as api from "../../agents/api/index.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { type JavaFrame, javaFramesOf } from "../runtime/frames.ts";
import type { Method } from "../runtime/method.ts";
import type { RunStatus } from "../runtime/run-loop.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { Probe } from "./instrumentation.ts";
import { keyOf } from "./keys.ts";
import { KeyLayout } from "./layout.ts";
import type { Nodes } from "./nodes.ts";
import { Sampler } from "./sampler.ts";
import { type Track, Turns } from "./turns.ts";

/** As `CallTreeSettings`, in the VM's terms. */
export interface Client {
  readonly isExact: boolean;
  mirrorOf(thread: JavaThread): api.JavaThread;
  onEntry(method: Method, caller: number | undefined): void;
  onPoint(thread: JavaThread, point: number): void;
  onSpawn(parent: JavaThread, child: JavaThread): boolean;
  onFull(): void;
  readonly onSample: ((thread: JavaThread) => readonly number[]) | undefined;
}

/** `outside` for a thread that is under a root wherever it is. No node has this address. */
const NEVER = -1;

/** Where the engine has returned for a probe. A frame may outlive its recorder, and then just passes on. */
export function serveProbe(vm: Vm, thread: JavaThread): void {
  const { code, recorder } = vm;
  const probe = code.methodAt(thread.pc).instrumentation?.probes.get(code.bciAt(thread.pc)) as Probe;
  thread.pc += Instruction.size;
  thread.announced = 0;
  recorder?.runProbe(thread, probe);
}

/** Keeps the call tree: does for the probes what is rare, and adds the samples. */
export class Recorder {
  readonly turns: Turns;
  private readonly sampler: Sampler | undefined;
  private readonly vm: Vm;
  private readonly nodes: Nodes;
  private readonly client: Client;
  /** In the order of their nodes. */
  private threads: api.JavaThread[] = [];

  constructor(vm: Vm, nodes: Nodes, client: Client) {
    this.vm = vm;
    this.nodes = nodes;
    this.client = client;
    this.turns = new Turns(vm, client.isExact);
    this.sampler =
      client.onSample && new Sampler(vm, this.turns, (thread, { ticks, ms }) => this.sample(thread, ticks, ms));
    if (vm.scheduler.current) this.turns.begin(vm.scheduler.current);
    else this.turns.idle();
  }

  beginTurn(thread: JavaThread): void {
    const waitedMs = this.turns.begin(thread);
    if (waitedMs > 0) this.sampler?.waited(thread, waitedMs);
  }

  run(maxTicks: number, runSlice: (ticks: number) => RunStatus): RunStatus {
    return this.sampler ? this.sampler.run(maxTicks, runSlice) : runSlice(maxTicks);
  }

  runProbe(thread: JavaThread, { name, key }: Probe): void {
    const { turns, client } = this;
    const { memory, classes } = this.vm;
    const track = turns.trackOf(thread);
    if (track.isMuted) return;
    turns.apart(() => {
      const id = memory.word(key + KeyLayout.id);
      if (name === "point") client.onPoint(thread, id);
      else if (name === "methodExit") this.exit(track, key);
      else if (this.enter(thread, key, track.ticks - 1, name !== "methodEntry") && memory.word(key + KeyLayout.flag)) {
        memory.setWord(key + KeyLayout.flag, 0);
        client.onEntry(classes.methods[id], this.nodes.id(this.nodes.parent(track.node)));
      }
    });
  }

  /** For a top frame that is popped without a return. */
  abandon({ thread, method: { instrumentation }, pc }: JavaFrame): void {
    if (!instrumentation?.isInside(this.vm.code.bciAt(pc))) return;
    for (const probe of instrumentation.exitProbes) this.runProbe(thread, probe);
  }

  spawn(child: JavaThread): void {
    const { turns, client, vm } = this;
    if (turns.trackOf(vm.thread).isMuted) return;
    const track = turns.trackOf(child);
    turns.apart(() => {
      track.isSpawned = client.onSpawn(vm.thread, child);
      // The probes pass a thread by for as long as these two are equal.
      if (track.isSpawned) track.outside = NEVER;
    });
  }

  /** For the time of a call that an agent makes. */
  mute(thread: JavaThread, isMuted: boolean): void {
    this.turns.apart(() => {
      this.turns.trackOf(thread).isMuted = isMuted;
    });
  }

  /** Counts the thread's frames as entered, where their code says that they are. */
  adopt(thread: JavaThread): void {
    const track = this.turns.trackOf(thread);
    for (const { method, pc } of [...javaFramesOf(this.vm, thread)].reverse()) {
      const probe = method.instrumentation?.probes.get(0);
      if (probe?.name.endsWith("Entry") && method.instrumentation?.isInside(this.vm.code.bciAt(pc)))
        this.enter(thread, probe.key, track.ticks, probe.name !== "methodEntry");
    }
  }

  /** This and what follows must run `apart`. */
  isUnderRoot(thread: JavaThread): boolean {
    const { node, outside, isMuted } = this.turns.trackOf(thread);
    return !isMuted && node !== outside;
  }

  enterLabel(thread: JavaThread, label: number): void {
    const { nodes } = this;
    const { node, ticks } = this.turns.trackOf(thread);
    const innermost = nodes.pathTo(node).findLast((each) => (nodes.id(each) as number) < 0);
    if (innermost === undefined || nodes.id(innermost) !== label)
      this.enter(thread, keyOf(this.vm, "node", label), ticks, false);
  }

  read(): api.RecordedTree {
    const { nodes } = this;
    const tree = nodes.read();
    for (const thread of this.vm.threads.all()) {
      const { node, ticks } = this.turns.trackOf(thread);
      for (const open of nodes.pathTo(node)) tree.totalTicks[nodes.indexOf(open)] += ticks;
    }
    return { ...tree, threads: [...this.threads] };
  }

  /** Stacks that would fill half of the tree by themselves are measured no more. */
  clear(): void {
    const { nodes, turns } = this;
    const open = this.vm.threads.all().map((thread) => {
      const track = turns.trackOf(thread);
      return { thread, track, keys: nodes.pathTo(track.node).map((node) => nodes.key(node)) };
    });
    nodes.clear();
    this.threads = [];
    for (const { thread, track, keys } of open) {
      track.node = 0;
      track.outside = track.isSpawned ? NEVER : 0;
      if (nodes.count + keys.length > nodes.capacity / 2) track.isMuted = true;
      else for (const key of keys) track.node = nodes.enter(this.nodeOf(thread, track), key, track.ticks, 0);
    }
  }

  private nodeOf(thread: JavaThread, track: Track): number {
    if (track.node !== 0) return track.node;
    track.node = this.nodes.create();
    if (!track.isSpawned) track.outside = track.node;
    this.threads.push(this.client.mirrorOf(thread));
    return track.node;
  }

  /** For these and the thread's own. False where the thread is muted. */
  private makeRoom(track: Track, count: number): boolean {
    const { nodes } = this;
    if (nodes.count + count >= nodes.capacity) {
      this.client.onFull();
      this.clear();
    }
    return !track.isMuted && nodes.count + count < nodes.capacity;
  }

  /** False where it does not count. */
  private enter(thread: JavaThread, key: number, ticks: number, isRoot: boolean): boolean {
    const track = this.turns.trackOf(thread);
    if ((!isRoot && track.node === track.outside) || !this.makeRoom(track, 1)) return false;
    track.node = this.nodes.enter(this.nodeOf(thread, track), key, ticks, 1);
    return true;
  }

  /** A label ends with the method above it. */
  private exit(track: Track, key: number): void {
    const { nodes } = this;
    if (track.node === 0) return;
    if ((nodes.id(track.node) ?? 0) < 0 && nodes.key(nodes.parent(track.node)) === key)
      track.node = nodes.exit(track.node, track.ticks);
    if (nodes.key(track.node) === key) track.node = nodes.exit(track.node, track.ticks);
  }

  private sample(thread: JavaThread, ticks: number, ms: number): void {
    const { nodes } = this;
    const track = this.turns.trackOf(thread);
    const ids = this.client.onSample?.(thread) ?? [];
    if (ids.length === 0 || !this.makeRoom(track, ids.length)) return;
    let node = this.nodeOf(thread, track);
    for (const id of ids) {
      node = nodes.child(node, keyOf(this.vm, "node", id));
      nodes.add(node, "ticks", ticks);
    }
    nodes.add(node, "selfMs", ms);
  }
}
