import type { Counters, UpdateEvent } from "../../protocol/index.ts";
import { appendToLog, clearLog, EMPTY_LOG, type Log, skipInLog } from "../console/log.ts";
import type { Slice } from "./state.ts";

/** The program's own output and input, or the prompt for diagnostic commands. */
export type ConsoleView = "output" | "commands";

export interface ConsoleSlice {
  consoleView: ConsoleView;
  log: Log;
  waitingForInput: boolean;
  inputEnded: boolean;
  counters: Counters | undefined;
  showConsole(view: ConsoleView): void;
  clearConsole(): void;
  resetConsole(): void;
  applyUpdate(update: UpdateEvent): void;
  sendInput(line: string): void;
  /** As Ctrl+D in a terminal: `rest` is sent without a newline. */
  endInput(rest?: string): void;
}

export const consoleSlice: Slice<ConsoleSlice> = ({ set, get }) => {
  let hasWaited = false;

  function type(text: string): void {
    get().post({ type: "input", text });
    // A debug run is recorded, and its worker echoes the input, with its moment.
    const echo = get().mode === "debug" ? [] : [{ stream: "stdin" as const, text }];
    set({ log: appendToLog(get().log, echo), waitingForInput: false });
  }

  return {
    consoleView: "output",
    log: EMPTY_LOG,
    waitingForInput: false,
    inputEnded: false,
    counters: undefined,

    showConsole: (consoleView) => set({ consoleView, bottomTab: "console" }),

    clearConsole: () => set({ log: clearLog(get().log) }),

    resetConsole() {
      hasWaited = false;
      get().clearConsole();
      set({ waitingForInput: false, inputEnded: false, counters: undefined });
    },

    applyUpdate({ dropped, output, waitingForInput, counters }) {
      // Only the first wait of a run calls for the console: someone who has left it since wants to be elsewhere.
      if (waitingForInput && !hasWaited) get().showConsole("output");
      hasWaited ||= waitingForInput;
      set({ log: appendToLog(skipInLog(get().log, dropped), output), waitingForInput, counters });
    },

    sendInput: (line) => type(`${line}\n`),

    endInput(rest) {
      if (rest) type(rest);
      get().post({ type: "endOfInput" });
      set({ inputEnded: true, waitingForInput: false });
    },
  };
};
