import type { DiagnosticCommand } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import { isLive } from "./session.ts";
import type { AppState, Slice } from "./state.ts";

const MAX_EXCHANGES = 50;

export interface Exchange {
  id: number;
  line: string;
  /** Missing while the command runs. */
  answer?: { text: string; failed: boolean };
}

/** The Console's prompt for diagnostic commands. */
export interface PromptSlice {
  /** The latest, oldest first. They outlast a run, so that two runs can be compared. */
  exchanges: Exchange[];
  /** Empty until a VM has been asked. */
  diagnosticCommands: DiagnosticCommand[];
  runCommand(line: string): Promise<string>;
  clearExchanges(): void;
}

const isOpen = (state: AppState): boolean => state.consoleView === "commands" && isLive(state);

export const promptSlice: Slice<PromptSlice> = ({ set, get, subscribe }) => {
  let nextId = 0;

  subscribe((state, before) => {
    if (!isOpen(state) || isOpen(before) || state.diagnosticCommands.length > 0) return;
    state.ask("diagnosticCommands", null).then(
      (diagnosticCommands) => set({ diagnosticCommands }),
      () => {},
    );
  });

  return {
    exchanges: [],
    diagnosticCommands: [],

    async runCommand(line) {
      const id = nextId++;
      const answer = (text: string, failed: boolean): void =>
        set({
          exchanges: get().exchanges.map((each) => (each.id === id ? { id, line, answer: { text, failed } } : each)),
        });
      set({ exchanges: [...get().exchanges, { id, line }].slice(-MAX_EXCHANGES) });
      try {
        const text = await get().ask("runCommand", { line });
        answer(text.trimEnd() || "Command executed successfully", false);
        return text;
      } catch (error) {
        answer(messageOf(error), true);
        throw error;
      }
    },

    clearExchanges: () => set({ exchanges: [] }),
  };
};
