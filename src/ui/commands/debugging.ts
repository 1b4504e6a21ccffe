import type { StepKind } from "../../protocol/index.ts";
import { BLANK_BREAKPOINTS } from "../breakpoints/form.ts";
import { focusPanel } from "../shell/focus.ts";
import { docOf, membersOf } from "../source/syntax.ts";
import { breakpointAt } from "../store/breakpoints.ts";
import { contentOf } from "../store/library.ts";
import type { AppState } from "../store/state.ts";
import { isSource } from "../workspace/paths.ts";
import type { Command } from "./commands.ts";
import type { Keys } from "./keymaps.ts";

const paused = ({ phase }: AppState): boolean => phase === "paused";
const inSource = ({ view }: AppState): boolean => isSource(view.active ?? "");
const atCursor = (state: AppState) => breakpointAt(state, state.view.active ?? "", state.cursor.line);
const inJavaFrame = (state: AppState): boolean => paused(state) && state.selected?.frame.native === false;
const inTopFrame = (state: AppState): boolean => inJavaFrame(state) && state.selected?.frame.depth === 0;

function step(title: string, kind: StepKind, keys: Keys, intoJdk = false): Command {
  return { title, keys, enabled: paused, run: (state) => state.step(kind, { intoJdk }) };
}

function watchPop(title: string, action: "log" | "pause"): Command {
  return {
    title,
    enabled: inJavaFrame,
    run: ({ selected, watchFrame }) => selected && watchFrame(selected.thread, selected.frame.depth, action),
  };
}

function newBreakpoint(title: string, kind: keyof typeof BLANK_BREAKPOINTS): Command {
  return { title, run: (state) => state.showDialog({ kind: "breakpoint", draft: BLANK_BREAKPOINTS[kind] }) };
}

/** On the field that the cursor names, or else on the member that it is in. */
function memberBreakpoint(state: AppState): void {
  const { line, expression } = state.cursor;
  const members = membersOf(docOf(contentOf(state, state.view.active ?? "")));
  const outer = members.find((each) => each.line <= line && line <= each.lastLine);
  const named = members.find(
    ({ kind, className, name }) =>
      kind === "field" && className === outer?.className && name === expression?.replace(/^this\./, ""),
  );
  const member = named ?? outer;
  if (!member) throw new Error("Put the cursor in a method or on a field first.");
  const { className, name } = member;
  const draft =
    member.kind === "field"
      ? { ...BLANK_BREAKPOINTS.field, className, fieldName: name }
      : { ...BLANK_BREAKPOINTS.method, className, methodName: name };
  state.showDialog({ kind: "breakpoint", draft });
}

export const debuggingCommands = {
  resume: { title: "Resume", keys: { vscode: ["F5"], intellij: ["F9"] }, enabled: paused, run: (s) => s.resume() },
  pause: {
    title: "Pause",
    keys: { both: ["F6"] },
    enabled: ({ phase, pause, playing }) =>
      phase === "running" || (phase === "paused" && (playing || pause?.othersRun === true)),
    run: (state) => state.pauseProgram(),
  },
  stepOver: step("Step over", "over", { vscode: ["F10"], intellij: ["F8"] }),
  stepInto: step("Step into", "into", { vscode: ["F11"], intellij: ["F7"] }),
  stepOut: step("Step out", "out", { vscode: ["Shift+F11"], intellij: ["Shift+F8"] }),
  stepInstruction: step("Step instruction", "instruction", { vscode: ["Alt+F11"], intellij: ["Shift+F7"] }),
  stepIntoJdk: step("Step into, JDK too", "into", { both: ["Alt+Shift+F7"] }, true),
  runToCursor: {
    title: "Run to the cursor",
    keys: { vscode: ["$mod+F10"], intellij: ["Alt+F9"] },
    enabled: (state) => paused(state) && inSource(state),
    run: (state) => state.runTo(state.view.active ?? "", state.cursor.line),
  },
  play: {
    title: "Play step by step",
    keys: { both: ["Alt+Shift+KeyP"] },
    enabled: ({ playing, phase }) => !playing && phase !== "compiling" && phase !== "starting",
    run: (state) => state.play(),
  },
  stopPlaying: {
    title: "Stop playing",
    keys: { both: ["Alt+Shift+KeyP"] },
    enabled: ({ playing }) => playing,
    run: (s) => s.pauseProgram(),
  },
  stepFilters: { title: "Step filters…", run: (state) => state.showDialog({ kind: "stepFilters" }) },

  toggleBreakpoint: {
    title: "Toggle breakpoint",
    keys: { vscode: ["F9"], intellij: ["$mod+F8"] },
    enabled: (state) => atCursor(state) !== undefined,
    run: (state) => state.toggleBreakpoint(state.view.active ?? "", state.cursor.line),
  },
  editBreakpoint: {
    title: "Breakpoint with a condition or log…",
    keys: { both: ["$mod+Shift+F8"] },
    enabled: (state) => atCursor(state) !== undefined,
    run(state) {
      const draft = atCursor(state);
      if (draft) state.showDialog({ kind: "breakpoint", draft });
    },
  },
  memberBreakpoint: { title: "Breakpoint on this method or field…", enabled: inSource, run: memberBreakpoint },
  exceptionBreakpoint: newBreakpoint("Exception breakpoint…", "exception"),
  methodBreakpoint: newBreakpoint("Method breakpoint…", "method"),
  fieldBreakpoint: newBreakpoint("Field breakpoint…", "field"),
  classBreakpoint: newBreakpoint("Class load breakpoint…", "class"),
  muteBreakpoints: { title: "Mute or unmute all breakpoints", run: (state) => state.muteBreakpoints(!state.muted) },
  removeBreakpoints: {
    title: "Remove all breakpoints",
    enabled: ({ breakpoints }) => breakpoints.length > 0,
    run: (state) => state.setBreakpoints([]),
  },

  evaluate: {
    title: "Evaluate an expression…",
    keys: { both: ["Alt+F8"] },
    run(state) {
      state.present(false);
      state.enlarge(false);
      focusPanel("Variables", "textarea");
    },
  },
  evaluateSelection: {
    title: "Evaluate the selection",
    keys: { both: ["Alt+Shift+F8"] },
    enabled: (state) => paused(state) && state.cursor.expression !== undefined,
    // Variables shows why it failed.
    run: (state) => state.evaluate(state.cursor.expression ?? "").catch(() => state.present(false)),
  },
  watchSelection: {
    title: "Watch the selection",
    enabled: ({ cursor }) => cursor.expression !== undefined,
    run: ({ setWatches, watches, cursor }) => setWatches([...watches, cursor.expression ?? ""]),
  },
  toggleRaw: { title: "Show variables raw or by content", run: (state) => state.toggleRaw() },

  restartFrame: {
    title: "Restart this frame",
    changesProgram: true,
    enabled: inJavaFrame,
    run: (state) => state.dropFrame({ restart: true }),
  },
  dropFrame: {
    title: "Drop this frame",
    changesProgram: true,
    enabled: inJavaFrame,
    run: (state) => state.dropFrame(),
  },
  forceReturn: {
    title: "Force a return…",
    changesProgram: true,
    enabled: inTopFrame,
    run({ selected, forceReturn, showDialog }) {
      if (selected?.frame.descriptor.endsWith(")V")) return forceReturn();
      const title = `Return from ${selected?.frame.methodName}`;
      return showDialog({
        kind: "expression",
        title,
        label: "Value",
        action: "Return",
        initial: "",
        submit: forceReturn,
      });
    },
  },
  throwException: {
    title: "Throw an exception…",
    changesProgram: true,
    enabled: inTopFrame,
    run: ({ selected, throwException, showDialog }) =>
      showDialog({
        kind: "expression",
        title: `Throw from ${selected?.frame.methodName}`,
        label: "Exception",
        action: "Throw",
        initial: "new RuntimeException()",
        submit: throwException,
      }),
  },
  logPop: watchPop("Watch this frame's pop", "log"),
  pauseAtPop: watchPop("Pause when this frame pops", "pause"),
  freeze: {
    title: "Freeze or thaw this thread",
    enabled: (state) => paused(state) && state.selected !== undefined,
    run: ({ selected, threads, freeze }) =>
      selected && freeze(selected.thread, !threads.find(({ id }) => id === selected.thread)?.frozen),
  },
} satisfies Record<string, Command>;
