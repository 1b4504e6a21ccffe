import type {
  CompileExpression,
  CompileResult,
  ExpressionCompiled,
  FailedEvent,
  JavacCommand,
  JavacEvent,
  JavaRelease,
  ProgressEvent,
} from "../../protocol/index.ts";
import { sampleWithCode } from "../samples/catalog.ts";
import type { Channel } from "../workers/channel.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { isTestSource } from "../workspace/layouts.ts";
import { DEFAULT_RELEASE, RELEASES } from "../workspace/releases.ts";
import { nextRelease, releaseInUse } from "./release.ts";
import type { Slice } from "./state.ts";

const PAUSE_IN_TYPING_MS = 700;

export interface Build {
  /** What was compiled. */
  code: Files;
  /** The release that was asked for. Missing where the choice was automatic. */
  release?: JavaRelease;
  result: CompileResult;
}

export interface CompilerSlice {
  /** The last finished build, which may be older than the files. */
  build: Build | undefined;
  javac: "off" | "starting" | "ready" | "failed";
  javacProgress: ProgressEvent | undefined;
  compiling: boolean;
  /** Warms up the javac of the next run. */
  startJavac(): void;
  /** Undefined where javac itself died; `failure` then says why. `code` is what `codeOf` gives. The release is by default the run configuration's. */
  compile(code: Files, release?: JavaRelease): Promise<CompileResult | undefined>;
  /** Carries the debugger's request to javac, and its answer back. */
  compileExpression(request: CompileExpression): Promise<ExpressionCompiled>;
}

export function isCurrent(build: Build | undefined, code: Files): build is Build {
  // The order counts, as it is the class path's.
  const built = [...(build?.code ?? [])];
  return (
    build?.code.size === code.size &&
    [...code].every(([path, content], i) => built[i][0] === path && built[i][1] === content)
  );
}

export const compilerSlice: Slice<CompilerSlice> = ({ set, get, subscribe, services }) => {
  let channel: Channel<JavacCommand> | undefined;
  let answer: ((result: CompileResult | undefined) => void) | undefined;
  /** One request at a time, so that a check while typing never supersedes the compile that Run waits for. */
  let queue: Promise<unknown> = Promise.resolve();
  let nextId = 0;
  /** By our own ids, as each program counts from the start. */
  const expressions = new Map<number, (outcome: ExpressionCompiled["outcome"]) => void>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  subscribe((state, before) => {
    // A sample needs no compile, but its first evaluation or edit does.
    const mayWarm = channel && state.build && sampleWithCode(state.build.code);
    if (mayWarm && state.build !== before.build) channel?.post({ type: "warmUp", release: nextRelease(get()) });
    if (state.files === before.files && state.run === before.run && state.javac === before.javac) return;
    clearTimeout(timer);
    timer = setTimeout(checkInBackground, state.generation === before.generation ? PAUSE_IN_TYPING_MS : 0);
  });

  async function checkInBackground(): Promise<void> {
    await get().prepareBuild();
    const { javac, compiling, compile } = get();
    const code = codeOf(get());
    if (compiling) timer = setTimeout(checkInBackground, PAUSE_IN_TYPING_MS);
    else if (javac === "ready" || sampleWithCode(code)) void compile(code);
  }

  function onEvent(event: JavacEvent): void {
    if (event.type === "progress") set({ javacProgress: event });
    else if (event.type === "failed") fail(event);
    else {
      set({ javac: "ready", javacProgress: undefined });
      if (event.type === "compiled") answer?.(event.result);
      if (event.type === "expressionCompiled") expressions.get(event.id)?.(event.outcome);
    }
  }

  function fail({ message, detail }: FailedEvent): void {
    channel?.close();
    channel = undefined;
    set({ javac: "failed", javacProgress: undefined, failure: { of: "compiler", message, detail } });
    answer?.(undefined);
    for (const refuse of expressions.values()) refuse({ error: `The compiler has stopped. ${message}` });
  }

  function connect(): Channel<JavacCommand> {
    if (channel) return channel;
    const { failure } = get();
    channel = services.connectJavac(onEvent);
    const images = RELEASES.filter((each) => services.images[each]).map((each) => [each, services.imageUrl(each)]);
    channel.post({ type: "start", images: Object.fromEntries(images) });
    set({ javac: "starting", failure: failure?.of === "compiler" ? undefined : failure });
    return channel;
  }

  async function shippedBuild(code: Files, release: JavaRelease | undefined): Promise<CompileResult | undefined> {
    const sample = release ? undefined : sampleWithCode(code);
    // Where the classes cannot be fetched, javac makes them.
    const classes = sample && (await services.sampleClasses(sample).catch(() => undefined));
    if (!classes) return undefined;
    const { mainClass, need } = sample;
    return { success: true, release: need?.release, need, classes, mainClasses: [mainClass], diagnostics: [] };
  }

  async function askJavac(code: Files, release: JavaRelease | undefined): Promise<CompileResult | undefined> {
    set({ compiling: true });
    const result = await new Promise<CompileResult | undefined>((resolve) => {
      answer = resolve;
      const files = [...code].map(([path, content]) => ({ path, content }));
      const tests = [...code.keys()].filter(isTestSource);
      connect().post({ type: "compile", id: nextId++, files, tests, release, need: get().need });
    });
    set({ compiling: false });
    return result;
  }

  return {
    build: undefined,
    javac: "off",
    javacProgress: undefined,
    compiling: false,

    startJavac: () => connect().post({ type: "warmUp", release: nextRelease(get()) }),

    async compileExpression(request) {
      const id = nextId++;
      connect().post({ ...request, id, release: releaseInUse(get()) });
      const outcome = await new Promise<ExpressionCompiled["outcome"]>((resolve) => expressions.set(id, resolve));
      expressions.delete(id);
      return { type: "expressionCompiled", id: request.id, outcome };
    },

    async compile(code, release = get().run.release) {
      const { generation } = get();
      const built = (): CompileResult | undefined => {
        const { build } = get();
        if (!isCurrent(build, code)) return undefined;
        const fits = release ? release === (build.result.release ?? DEFAULT_RELEASE) : !build.release;
        return fits ? build.result : undefined;
      };
      const keep = (result: CompileResult | undefined): CompileResult | undefined => {
        if (result && result !== built() && generation === get().generation) set({ build: { code, release, result } });
        return result;
      };
      const known = built() ?? (await shippedBuild(code, release));
      if (known) return keep(known);
      const turn = queue.then(async () => keep(built() ?? (await askJavac(code, release))));
      queue = turn;
      return turn;
    },
  };
};
