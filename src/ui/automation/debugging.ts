import * as v from "valibot";
import { BLANK_BREAKPOINTS } from "../breakpoints/form.ts";
import { logBefore, streamText } from "../console/log.ts";
import { exists } from "../library/locate.ts";
import { type BreakpointDraft, breakpointAt } from "../store/breakpoints.ts";
import { selectedFrame } from "../store/frame-actions.ts";
import { aheadFrom } from "../store/recording.ts";
import type { AppStore } from "../store/state.ts";
import { otherBreakpointSchemas, settingsEntries, stepFiltersSchema } from "../workspace/breakpoint-schemas.ts";
import { isSource, normalizePath } from "../workspace/paths.ts";
import type { Debugging, State } from "./api.ts";
import { checked, placeSchema, whole } from "./arguments.ts";
import { caughtUp, settle } from "./settle.ts";

const { enabled: _, ...options } = settingsEntries;
const lineSchema = v.strictObject({ ...placeSchema.entries, ...options, lambda: v.optional(whole(0)) });
const kindSchema = v.looseObject({ kind: v.picklist(["method", "field", "class", "exception"]) });

export function debuggingActions(store: AppStore): Debugging {
  const app = store.getState;

  function sourcePath(file: string): string {
    const path = normalizePath(file);
    if (!isSource(path) || !exists(app().files, path)) throw new Error(`The workspace has no source file ${path}.`);
    return path;
  }

  /** A pause is announced before its frames have come. */
  async function framesShown(): Promise<void> {
    const { phase, pause } = app();
    if (phase !== "paused" || !pause) throw new Error("The program is not paused.");
    await app().pauseShown();
  }

  async function change(action: () => unknown): Promise<State> {
    await framesShown();
    await action();
    return settle(store);
  }

  function threadNamed(name: string): number {
    const thread = app().threads.find((each) => each.name === name);
    if (!thread) throw new Error(`There is no thread named "${name}".`);
    return thread.id;
  }

  const text = (expression: unknown): string => checked("The expression", v.string(), expression);

  return {
    async setBreakpoint(at) {
      const { file, ...rest } = checked("The breakpoint", lineSchema, at);
      const path = sourcePath(file);
      if (!app().files.has(path)) await app().loadDocument(path);
      app().putBreakpoint({ id: breakpointAt(app(), path, rest.line)?.id, path, enabled: true, ...rest });
    },

    async removeBreakpoint(at) {
      const { file, line } = checked("The breakpoint", placeSchema, at);
      const id = breakpointAt(app(), sourcePath(file), line)?.id;
      if (id !== undefined) app().removeBreakpoint(id);
    },

    async addBreakpoint(breakpoint) {
      const { kind } = checked("The breakpoint", kindSchema, breakpoint);
      // Only an exception may go without a name.
      const blanks = Object.entries(BLANK_BREAKPOINTS[kind]);
      const defaults = Object.fromEntries(blanks.filter(([, value]) => value !== "" || kind === "exception"));
      const schema = v.strictObject(otherBreakpointSchemas[kind].entries);
      app().putBreakpoint(checked("The breakpoint", schema, { ...defaults, ...breakpoint }) as BreakpointDraft);
    },

    clearBreakpoints: async () => app().setBreakpoints([]),

    async setStepFilters(filters) {
      app().setStepFilters(checked("The step filters", stepFiltersSchema, { jdk: true, classes: [], ...filters }));
      await caughtUp(store);
    },

    runTo(at) {
      const { file, line } = checked("The place", placeSchema, at);
      return change(() => app().runTo(sourcePath(file), line));
    },

    async selectFrame(depth, name) {
      await framesShown();
      const thread = name === undefined ? selectedFrame(app()).thread : threadNamed(name);
      const { frames } = await app().ask("frames", { thread, start: checked("The depth", whole(0), depth), count: 1 });
      if (frames.length === 0) throw new Error(`The thread has no frame at depth ${depth}.`);
      if (!app().stacks.has(thread)) await app().toggleThread(thread);
      await app().selectFrame(thread, frames[0]);
    },

    async evaluate(expression, { keepEffects = false } = {}) {
      await framesShown();
      return (await app().evaluate(text(expression), { asText: true, keepEffects }))?.plain ?? "";
    },

    setVariable: (name, expression) => change(() => app().setVariable({ name }, text(expression))),
    dropFrame: () => change(() => app().dropFrame()),
    restartFrame: () => change(() => app().dropFrame({ restart: true })),
    forceReturn: (expression) => change(() => app().forceReturn(expression)),
    throwException: (expression) => change(() => app().throwException(text(expression))),

    async freeze(name, frozen = true) {
      await framesShown();
      await app().freeze(threadNamed(name), frozen);
    },

    setWatches: async (expressions) => app().setWatches(checked("The watches", v.array(v.string()), expressions)),

    async watches() {
      await framesShown();
      const { selected } = app();
      const roots = selected ? await app().watchRoots(selected, { patient: true }) : [];
      return roots.map(({ name: expression, value, note }) =>
        value ? { expression, value: value.plain ?? value.text } : { expression, error: note },
      );
    },

    async pauseDetails() {
      await framesShown();
      const { pause, threads } = app();
      const nameOf = (id: number | undefined): string => threads.find((thread) => thread.id === id)?.name ?? "";
      const returned = pause?.returned?.value;
      return {
        thread: nameOf(pause?.thread),
        threads: threads
          .filter(({ system }) => !system)
          .map(({ name, state, frozen = false }) => ({ name, state, frozen })),
        deadlocks: (pause?.deadlocks ?? []).map((cycle) => cycle.map(nameOf)),
        description: pause?.description,
        problem: pause?.problem,
        returned: returned && (returned.plain ?? returned.text),
      };
    },

    breakpointLog: async () => streamText(logBefore(app().log, aheadFrom(app())), "debugger"),
  };
}
