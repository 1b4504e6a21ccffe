import type { Evaluation, Value } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import type { Root, Target } from "../variables/tree.ts";
import { selectedFrame, valueOrThrow } from "./frame-actions.ts";
import type { Selected } from "./stack.ts";
import type { Slice } from "./state.ts";

/** Variables waits this long for the watches, so that simple ones do not blink. It never waits for javac. */
const WATCH_PATIENCE_MS = 15;

export interface EvaluationSlice {
  watches: string[];
  /** An evaluation that the user asked for is under way. */
  evaluating: boolean;
  /** What came of the last one, where that is no value. */
  evaluationNote: { tone: "error" | "muted"; text: string } | undefined;
  /** The last expression, where it ran or assigned something, and that was undone. */
  undone: string | undefined;
  /** In the selected frame. This and the next two show the outcome, and reject with a message for the user. */
  evaluate(expression: string, options?: { asText?: boolean; keepEffects?: boolean }): Promise<Value | undefined>;
  callToString(name: string, objectId: number): Promise<unknown>;
  setVariable(target: Target, expression: string): Promise<void>;
  /** Cuts off the one under way, and takes the last one's note away. */
  cancelEvaluation(): void;
  setWatches(watches: string[]): void;
  /** The watches in a frame, each evaluated once. With `patient`, it waits for them all. */
  watchRoots(selected: Selected, options?: { patient: boolean }): Promise<Root[]>;
}

interface Watch {
  root: Root;
  done: Promise<void>;
}

export const evaluationSlice: Slice<EvaluationSlice> = ({ set, get, subscribe }) => {
  let known: { selected: Selected; watches: Map<string, Watch> } | undefined;
  let underWay = 0;

  subscribe((state, before) => {
    if (state.pause !== before.pause && (state.evaluationNote || state.undone))
      set({ evaluationNote: undefined, undone: undefined });
  });

  async function run(question: () => Promise<Evaluation>): Promise<Value | undefined> {
    underWay++;
    set({ evaluating: true, evaluationNote: undefined, undone: undefined, playing: false });
    try {
      const evaluation = await question();
      if (evaluation.sideEffects) await get().refreshFrames();
      return valueOrThrow(evaluation);
    } finally {
      set({ evaluating: --underWay > 0 });
    }
  }

  async function show(name: string, question: () => Promise<Evaluation>): Promise<Value | undefined> {
    try {
      const value = await run(question);
      if (value) await get().inspect(name, value);
      else set({ evaluationNote: { tone: "muted", text: "Done, without a value." } });
      return value;
    } catch (error) {
      set({ evaluationNote: { tone: "error", text: messageOf(error) } });
      throw error;
    }
  }

  function startWatch({ thread, frame }: Selected, expression: string, earlier: Value | undefined): Watch {
    const answer = get().ask("evaluate", { thread, depth: frame.depth, expression });
    const watch: Watch = {
      root: { name: expression, role: "watch", note: "evaluating…" },
      done: answer
        .then(valueOrThrow)
        .then((value) => ({ value, note: "no value", changed: earlier && value?.text !== earlier.text }))
        .catch((error) => ({ note: messageOf(error) }))
        .then((outcome) => {
          watch.root = { name: expression, role: "watch", ...outcome };
        }),
    };
    return watch;
  }

  return {
    watches: [],
    evaluating: false,
    evaluationNote: undefined,
    undone: undefined,

    evaluate: (expression, options) =>
      show(expression.replace(/\s+/g, " "), async () => {
        const evaluation = await get().ask("evaluate", { ...selectedFrame(get()), expression, ...options });
        if (evaluation.rolledBack) set({ undone: expression });
        return evaluation;
      }),

    callToString: (name, objectId) =>
      show(`${name}.toString()`, () => get().ask("callToString", { thread: selectedFrame(get()).thread, objectId })),

    async setVariable(target, expression) {
      await run(() => get().ask("setVariable", { ...selectedFrame(get()), target, expression }));
    },

    cancelEvaluation() {
      if (get().evaluating) get().post({ type: "cancelEvaluation" });
      set({ evaluationNote: undefined, undone: undefined });
    },

    setWatches(watches) {
      set({ watches: [...new Set(watches.map((watch) => watch.trim()).filter(Boolean))] });
      void get().loadVariables();
    },

    async watchRoots(selected, options) {
      const { watches: expressions } = get();
      if (expressions.length === 0) return [];
      const before = known;
      if (!known || known.selected !== selected) known = { selected, watches: new Map() };
      const { watches } = known;
      const started = expressions.filter((expression) => !watches.has(expression));
      for (const expression of started)
        watches.set(expression, startWatch(selected, expression, before?.watches.get(expression)?.root.value));

      const all = expressions.flatMap((expression) => watches.get(expression) ?? []);
      const finished = Promise.all(all.map(({ done }) => done));
      if (options?.patient) await finished;
      else if (started.length > 0) {
        const late = await Promise.race([
          finished.then(() => false),
          new Promise((resolve) => setTimeout(resolve, WATCH_PATIENCE_MS, true)),
        ]);
        for (const { done } of late ? all : [])
          void done.then(() => (known?.selected === selected ? get().loadVariables() : undefined));
      }
      return all.map(({ root }) => root);
    },
  };
};
