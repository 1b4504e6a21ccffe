import { messageOf } from "../format.ts";
import type { Workspace } from "../workspace/format.ts";
import type { BreakpointDraft } from "./breakpoints.ts";
import type { Slice } from "./state.ts";

export type BottomTab =
  | "console"
  | "timeline"
  | "diagram"
  | "problems"
  | "tests"
  | "breakpoints"
  | "framePops"
  | "events"
  | "classes"
  | "profiler"
  | "heap"
  | "compiler"
  | "races"
  | "hotSwap";

export type Dialog =
  | {
      kind:
        | "palette"
        | "about"
        | "share"
        | "agents"
        | "runConfiguration"
        | "newFile"
        | "stepFilters"
        | "profilerOptions";
    }
  | { kind: "findMethod"; text: string }
  | { kind: "rewritten"; node: number }
  | { kind: "breakpoint"; draft: BreakpointDraft & { id?: number } }
  /** `submit` may reject with a message for the user, which keeps the dialog open. */
  | { kind: "expression"; title: string; label: string; action: string; initial: string; submit(text: string): unknown }
  | { kind: "rename"; path: string }
  | { kind: "confirm"; question: Question; answer(yes: boolean): void }
  | { kind: "mainClass"; choices: string[]; answer(choice: string | undefined): void };

export interface Question {
  title: string;
  message: string;
  /** The label of the button that says yes. */
  action: string;
  /** Offers to export the open workspace, or this one. */
  offerExport?: boolean | Workspace;
}

export interface Notice {
  id: number;
  tone: "info" | "error";
  message: string;
  action?: { label: string; run(): void };
}

export interface ShellSlice {
  bottomTab: BottomTab;
  /** The bottom panel covers the others. */
  enlarged: boolean;
  /** For a projector: large type, and the diagram in place of the smaller panels. */
  presenting: boolean;
  dialog: Dialog | undefined;
  notices: Notice[];
  /** The site is cached, and works without a connection. */
  offline: boolean;
  showTab(tab: BottomTab): void;
  enlarge(enlarged: boolean): void;
  present(presenting: boolean): void;
  /** Opens a dialog, or with `undefined` closes it. A question that was still open counts as declined. */
  showDialog(dialog: Dialog | undefined): void;
  confirm(question: Question): Promise<boolean>;
  notify(notice: Omit<Notice, "id">): void;
  dismissNotice(id: number): void;
  /** Runs an action of the user's, and shows why where it fails. */
  attempt(action: () => unknown): Promise<void>;
}

export const shellSlice: Slice<ShellSlice> = ({ set, get, subscribe }) => {
  let nextId = 0;

  // A link or a pause that leads to the editor has to uncover it.
  subscribe((state, before) => {
    const ledAway = state.reveal !== before.reveal || (state.pause && state.pause !== before.pause);
    // The diagram is watched while the program steps.
    if (state.enlarged && ledAway && state.bottomTab !== "diagram") set({ enlarged: false });
  });

  return {
    bottomTab: "console",
    enlarged: false,
    presenting: false,
    dialog: undefined,
    notices: [],
    offline: false,

    showTab: (bottomTab) => set({ bottomTab }),

    enlarge: (enlarged) => set({ enlarged }),

    present: (presenting) => set(presenting ? { presenting, bottomTab: "console" } : { presenting }),

    showDialog(dialog) {
      const open = get().dialog;
      set({ dialog });
      if (open?.kind === "confirm") open.answer(false);
      if (open?.kind === "mainClass") open.answer(undefined);
    },

    confirm: (question) => new Promise((answer) => get().showDialog({ kind: "confirm", question, answer })),

    notify(notice) {
      const others = get().notices.filter(({ message }) => message !== notice.message);
      set({ notices: [...others, { ...notice, id: nextId++ }] });
    },

    dismissNotice: (id) => set({ notices: get().notices.filter((notice) => notice.id !== id) }),

    async attempt(action) {
      try {
        await action();
      } catch (error) {
        get().notify({ tone: "error", message: messageOf(error) });
      }
    },
  };
};
