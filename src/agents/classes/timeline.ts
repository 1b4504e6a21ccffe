import type { ClassActivity, ClassesBatch } from "../../protocol/index.ts";
import type { ClassLoadEvent, Environment, JavaClass, JavaThread, Location } from "../api/index.ts";
import { NameTable, NONE, TextTable } from "../support/batches.ts";
import { lineOf } from "../support/lines.ts";

/** Without a limit of its own, one class under HotSwap stress would use up all the spans in seconds. */
const LIMITS = { classes: 50_000, spans: 200_000, redefinitionSpans: 200 };
const MOST_FRAMES = 48;

interface Span {
  readonly activity: ClassActivity;
  readonly startMs: number;
  readonly endMs: number;
  readonly ticks: number;
  readonly depth: number;
  readonly thread: JavaThread | undefined;
  /** An unloaded class has only its id. */
  readonly type: JavaClass | number | undefined;
  readonly detail: string | undefined;
}

interface Load {
  readonly type: JavaClass;
  readonly thread: JavaThread | undefined;
  readonly atMs: number;
  readonly ticks: number;
  readonly boot: boolean;
  readonly origin: string | undefined;
  readonly size: number;
  readonly stack: readonly Location[];
}

/** What happened to classes since the page last asked. */
export class Timeline {
  private readonly env: Environment;
  private readonly names = new NameTable();
  /** What each thread has begun and not ended, outermost first. */
  private readonly open = new Map<JavaThread | undefined, { key: unknown; startMs: number }[]>();
  private readonly redefinitions = new Map<JavaClass, number>();
  private readonly totals = { classes: 0, spans: 0 };
  private readonly dropped = { classes: 0, spans: 0 };
  private fresh = nothingYet();
  private changed = false;
  private launched = false;
  private lastMs = 0;
  /** A VM that booted ahead waited this long for its launch. */
  private waitedMs = 0;

  constructor(env: Environment) {
    this.env = env;
  }

  phase(name: ClassesBatch["phases"][number]["name"]): void {
    if (name === "launch") {
      this.launched = true;
      this.waitedMs = this.env.elapsedMs - this.lastMs;
    }
    this.fresh.phases.push({ name, atMs: this.now() });
  }

  join(waitedMs: number): void {
    this.launched = true;
    this.waitedMs = waitedMs;
  }

  /** `key` lets `end` find it again. */
  begin(thread: JavaThread | undefined, key: unknown): void {
    this.open.set(thread, [...(this.open.get(thread) ?? []), { key, startMs: this.now() }]);
  }

  /** Ends what began under `key`. With no such beginning, the span takes no time. */
  end(
    thread: JavaThread | undefined,
    key: unknown,
    activity: ClassActivity,
    type?: Span["type"],
    detail?: string,
  ): void {
    const endMs = this.now();
    const open = this.open.get(thread) ?? [];
    const index = open.findLastIndex((each) => each.key === key);
    const startMs = index < 0 ? endMs : open.splice(index)[0].startMs;
    if (open.length === 0) this.open.delete(thread);
    if (this.admits("spans")) {
      this.fresh.spans.push({
        activity,
        startMs,
        endMs,
        ticks: this.env.ticks,
        depth: open.length,
        thread,
        type,
        detail,
      });
    }
  }

  loaded({ class: type, thread, origin, size }: Omit<ClassLoadEvent, "thread"> & { thread?: JavaThread }): void {
    if (!this.admits("classes")) return;
    const stack = thread ? this.env.getStackTrace(thread, 0, MOST_FRAMES + 1) : [];
    this.fresh.loads.push({
      type,
      thread,
      atMs: this.now(),
      ticks: this.env.ticks,
      boot: !this.launched,
      origin,
      size,
      stack,
    });
  }

  redefined(thread: JavaThread | undefined, type: JavaClass): void {
    const count = (this.redefinitions.get(type) ?? 0) + 1;
    this.redefinitions.set(type, count);
    this.fresh.redefined.add(type);
    this.changed = true;
    if (count > LIMITS.redefinitionSpans) this.dropped.spans++;
    else this.end(thread, undefined, "redefine", type);
  }

  unloaded(id: number, name: string): void {
    this.fresh.unloaded.push({ class: id, atMs: this.now() });
    this.end(undefined, undefined, "unload", id, name);
  }

  take(): ClassesBatch | undefined {
    if (!this.changed) return undefined;
    const { env, names } = this;
    const { phases, loads, spans, redefined, unloaded } = this.fresh;
    this.fresh = nothingYet();
    this.changed = false;

    const frames: Location[] = [];
    const loaded = loads.map(({ type, thread, stack, ...rest }) => {
      const start = frames.length;
      frames.push(...stack.slice(0, MOST_FRAMES).filter(({ method }) => !method.isHidden));
      const range = { start, count: frames.length - start, truncated: stack.length > MOST_FRAMES };
      return { ...rest, class: names.class(type), thread: thread && names.thread(thread), stack: range };
    });
    const texts = new TextTable();
    const column = (value: (span: Span) => number) => new Int32Array(spans.map(value));
    return {
      phases,
      loaded,
      spans: {
        activity: column(({ activity }) => texts.index(activity)),
        startMs: new Float64Array(spans.map(({ startMs }) => startMs)),
        endMs: new Float64Array(spans.map(({ endMs }) => endMs)),
        ticks: new Float64Array(spans.map(({ ticks }) => ticks)),
        depth: column(({ depth }) => depth),
        thread: column(({ thread }) => names.thread(thread)),
        class: column(({ type }) => (typeof type === "number" ? type : names.class(type))),
        detail: column(({ detail }) => texts.index(detail)),
      },
      frames: {
        method: new Int32Array(frames.map(({ method }) => names.method(method))),
        line: new Int32Array(frames.map((location) => lineOf(env, location) ?? NONE)),
      },
      redefinitions: [...redefined].map((type) => ({
        class: names.class(type),
        count: this.redefinitions.get(type) ?? 0,
      })),
      unloaded,
      dropped: { ...this.dropped },
      texts: texts.texts,
      names: names.take(),
    };
  }

  private admits(kind: "classes" | "spans"): boolean {
    this.changed = true;
    if (this.totals[kind]++ < LIMITS[kind]) return true;
    this.dropped[kind]++;
    return false;
  }

  private now(): number {
    this.changed = true;
    this.lastMs = this.env.elapsedMs - this.waitedMs;
    return this.lastMs;
  }
}

interface News extends Pick<ClassesBatch, "phases" | "unloaded"> {
  loads: Load[];
  spans: Span[];
  redefined: Set<JavaClass>;
}

function nothingYet(): News {
  return { phases: [], unloaded: [], loads: [], spans: [], redefined: new Set() };
}
