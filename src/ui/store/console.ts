import type { Counters, UpdateEvent } from "../../protocol/index.ts";
import { appendToLog, clearLog, EMPTY_LOG, type Log, skipInLog } from "../console/log.ts";
import type { Slice } from "./state.ts";

const MAX_HEAP_SAMPLES = 2000;

export interface ConsoleSlice {
  log: Log;
  waitingForInput: boolean;
  inputEnded: boolean;
  counters: Counters | undefined;
  /** The counters over the run so far, thinned evenly as it grows. */
  history: Counters[];
  clearConsole(): void;
  resetConsole(): void;
  applyUpdate(update: UpdateEvent): void;
  sendInput(line: string): void;
  /** As Ctrl+D in a terminal: `rest` is sent without a newline. */
  endInput(rest?: string): void;
}

export const consoleSlice: Slice<ConsoleSlice> = ({ set, get }) => {
  /** The fewest ticks between two samples. */
  let spacing = 1;
  let hasWaited = false;

  function sample(counters: Counters): Counters[] {
    const { history } = get();
    const last = history.at(-1);
    if (last && counters.ticks - last.ticks < spacing) return history;
    if (history.length < MAX_HEAP_SAMPLES) return [...history, counters];
    spacing = ((counters.ticks - history[0].ticks) * 2) / MAX_HEAP_SAMPLES;
    return [...history.filter((_, i) => i % 2 === 0), counters];
  }

  function type(text: string): void {
    get().post({ type: "input", text });
    set({ log: appendToLog(get().log, [{ stream: "stdin", text }]), waitingForInput: false });
  }

  return {
    log: EMPTY_LOG,
    waitingForInput: false,
    inputEnded: false,
    counters: undefined,
    history: [],

    clearConsole: () => set({ log: clearLog(get().log) }),

    resetConsole() {
      spacing = 1;
      hasWaited = false;
      get().clearConsole();
      set({ waitingForInput: false, inputEnded: false, counters: undefined, history: [] });
    },

    applyUpdate({ dropped, output, waitingForInput, counters }) {
      // Only the first wait of a run calls for the console: someone who has left it since wants to be elsewhere.
      if (waitingForInput && !hasWaited) get().showTab("console");
      hasWaited ||= waitingForInput;
      set({
        log: appendToLog(skipInLog(get().log, dropped), output),
        waitingForInput,
        counters,
        history: sample(counters),
      });
    },

    sendInput: (line) => type(`${line}\n`),

    endInput(rest) {
      if (rest) type(rest);
      get().post({ type: "endOfInput" });
      set({ inputEnded: true, waitingForInput: false });
    },
  };
};
