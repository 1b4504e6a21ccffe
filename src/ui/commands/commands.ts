import { compilerCommands } from "../compiler/commands.ts";
import type { StressLevel } from "../events/catalog.ts";
import { pickFiles } from "../files/pick.ts";
import { heapCommands } from "../heap/commands.ts";
import { profilerCommands } from "../profiler/commands.ts";
import { racesCommands } from "../races/commands.ts";
import { sharingCommands } from "../share/commands.ts";
import { focusPanel, type PanelName } from "../shell/focus.ts";
import { type Preferences, usePreferences } from "../store/preferences.ts";
import { hasTestRunner } from "../store/project.ts";
import { isLive } from "../store/session.ts";
import type { BottomTab } from "../store/shell.ts";
import type { AppState } from "../store/state.ts";
import { testCommands } from "../testing/commands.ts";
import { travelCommands } from "../timeline/commands.ts";
import { codeOf } from "../workspace/class-path.ts";
import { blankWorkspace } from "../workspace/templates.ts";
import { debuggingCommands } from "./debugging.ts";
import { type Keys, MAC } from "./keymaps.ts";

/** One action, as the toolbar, the menus, the palette and the keyboard all offer it. */
export interface Command {
  title: string;
  keys?: Keys;
  enabled?(state: AppState): boolean;
  /** In the past, it starts a new future, and so asks first. */
  changesProgram?: boolean;
  run(state: AppState): unknown;
}

const idle = ({ phase }: AppState): boolean => phase === "idle";
const active = ({ phase }: AppState): boolean => phase !== "idle";
const hasFile = ({ view }: AppState): boolean => view.active !== undefined;
const hasOwnFile = ({ view, files }: AppState): boolean => files.has(view.active ?? "");

function goTo(panel: PanelName, digit?: number): Command {
  // On a Mac, Option and a digit type a character.
  const keys = digit ? { both: [`${MAC ? "Control" : "Alt"}+Digit${digit}`] } : undefined;
  return {
    title: `Go to ${panel}`,
    keys,
    run(state) {
      state.enlarge(false);
      if (panel !== "Source") state.present(false);
      focusPanel(panel);
    },
  };
}

function goToTab(panel: PanelName, tab: BottomTab, digit?: number): Command {
  return {
    ...goTo(panel, digit),
    run(state) {
      state.showTab(tab);
      focusPanel(panel);
    },
  };
}

function stress(level: StressLevel | "off"): Command {
  return { title: `Stress level: ${level}`, run: (state) => state.setStressLevel(level) };
}

function prefer(title: string, choice: Partial<Preferences>): Command {
  return { title, run: () => usePreferences.setState(choice) };
}

const commands = {
  run: {
    title: "Run",
    keys: { both: ["$mod+Enter"], vscode: ["Control+F5"], intellij: ["Shift+F10"] },
    run: (state) => state.start("run"),
  },
  debug: {
    title: "Debug",
    keys: { vscode: ["F5"], intellij: ["Shift+F9"] },
    enabled: idle,
    run: (state) => state.start("debug"),
  },
  ...debuggingCommands,
  ...travelCommands,
  restart: {
    title: "Restart",
    keys: { both: ["$mod+Shift+F5"] },
    enabled: active,
    run: (state) => state.restart(),
  },
  hotSwap: {
    title: "HotSwap: apply the edits",
    keys: { both: ["$mod+Shift+Enter"], intellij: ["$mod+Shift+F9"] },
    enabled: (state) => isLive(state) && !state.swapping,
    changesProgram: true,
    run: (state) => state.hotSwap(),
  },
  stop: { title: "Stop", keys: { vscode: ["Shift+F5"], intellij: ["$mod+F2"] }, enabled: active, run: (s) => s.stop() },
  dumpThreads: { title: "Thread dump", enabled: isLive, run: (state) => state.dumpThreads() },
  prompt: {
    title: "Diagnostic commands (jcmd)",
    run(state) {
      state.showConsole("commands");
      focusPanel("Console");
    },
  },
  ...heapCommands,
  ...compilerCommands,
  ...profilerCommands,
  ...testCommands,
  ...racesCommands,
  stressOff: stress("off"),
  stress0: stress(0),
  stress1: stress(1),
  stress2: stress(2),
  stress3: stress(3),
  agents: { title: "Agents…", run: (state) => state.showDialog({ kind: "agents" }) },
  configure: { title: "Run configuration…", run: (state) => state.showDialog({ kind: "runConfiguration" }) },

  newFile: { title: "New file…", keys: { both: ["Alt+Insert"] }, run: (s) => s.showDialog({ kind: "newFile" }) },
  openFiles: {
    title: "Open files or a zip…",
    keys: { both: ["$mod+KeyO"] },
    run: (state) => pickFiles("files", (files) => state.attempt(() => state.openFiles(files))),
  },
  openFolder: {
    title: "Open a folder…",
    run: (state) => pickFiles("folder", (files) => state.attempt(() => state.openFiles(files))),
  },
  rename: {
    title: "Rename this file…",
    enabled: hasOwnFile,
    run: (state) => state.showDialog({ kind: "rename", path: state.view.active ?? "" }),
  },
  delete: {
    title: "Delete this file…",
    enabled: hasOwnFile,
    run: (state) => state.deletePath(state.view.active ?? ""),
  },
  download: { title: "Download this file", enabled: hasFile, run: (s) => s.downloadFile(s.view.active ?? "") },
  close: { title: "Close this file", enabled: hasFile, run: (state) => state.closeFile(state.view.active ?? "") },
  // Files are saved as they change. This answers the habit, in place of the browser's "Save page as".
  compile: {
    title: "Save and compile",
    keys: { both: ["$mod+KeyS"], intellij: ["$mod+F9"] },
    run: (state) => Promise.all([state.saveWorkspace(), state.compile(codeOf(state))]),
  },
  newWorkspace: { title: "New workspace", run: (state) => state.openWorkspace(blankWorkspace()) },
  export: { title: "Export workspace as zip", run: (state) => state.exportWorkspace() },
  ...sharingCommands,

  clearConsole: {
    title: "Clear the console",
    run: (state) => (state.consoleView === "commands" ? state.clearExchanges() : state.clearConsole()),
  },
  goToFiles: goTo("Files", 1),
  goToSource: goTo("Source", 2),
  goToBytecode: goTo("Bytecode", 3),
  goToStack: goTo("Threads and stack", 4),
  goToVariables: goTo("Variables", 5),
  goToConsole: goToTab("Console", "console", 6),
  goToProblems: goToTab("Problems", "problems", 7),
  goToBreakpoints: goToTab("Breakpoints", "breakpoints", 8),
  goToFramePops: goToTab("Frame pops", "framePops", 9),
  goToTests: { ...goToTab("Tests", "tests"), enabled: hasTestRunner },
  goToDiagram: goToTab("Diagram", "diagram"),
  goToTimeline: goToTab("Timeline", "timeline"),
  goToEvents: goToTab("Events", "events"),
  goToHotSwap: goToTab("HotSwap", "hotSwap"),
  goToClasses: goToTab("Classes", "classes"),
  goToProfiler: goToTab("Profiler", "profiler"),
  goToHeap: goToTab("Heap", "heap"),
  goToRaces: goToTab("Races", "races"),
  goToCompiler: goToTab("Compiler", "compiler"),
  enlarge: {
    title: "Enlarge the bottom panel",
    keys: { both: ["$mod+Shift+F12"] },
    enabled: ({ enlarged }) => !enlarged,
    run: (state) => state.enlarge(true),
  },
  restore: {
    title: "Restore the bottom panel",
    keys: { both: ["$mod+Shift+F12"] },
    enabled: ({ enlarged }) => enlarged,
    run: (state) => state.enlarge(false),
  },
  toggleJdk: {
    title: "Show or hide the JDK's threads, frames and classes",
    run: () => usePreferences.setState(({ showJdk }) => ({ showJdk: !showJdk })),
  },
  present: { title: "Presentation mode: on or off", run: (state) => state.present(!state.presenting) },
  lightTheme: prefer("Theme: light", { theme: "light" }),
  darkTheme: prefer("Theme: dark", { theme: "dark" }),
  systemTheme: prefer("Theme: follow the system", { theme: "system" }),
  vscodeKeys: prefer("Keys: VS Code", { keymap: "vscode" }),
  intellijKeys: prefer("Keys: IntelliJ", { keymap: "intellij" }),
  palette: {
    title: "Command palette",
    keys: { both: ["$mod+KeyK"], vscode: ["F1", "$mod+Shift+KeyP", "$mod+KeyP"], intellij: ["$mod+Shift+KeyA"] },
    run: (state) => state.showDialog({ kind: "palette" }),
  },
  about: { title: "About and licences", run: (state) => state.showDialog({ kind: "about" }) },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;
export const COMMANDS: Record<CommandId, Command> = commands;

export const isEnabled = (command: Command, state: AppState): boolean => command.enabled?.(state) ?? true;

export function execute(command: Command, state: AppState): void {
  if (!isEnabled(command, state)) return;
  const run = (): unknown => command.run(state);
  void state.attempt(command.changesProgram ? () => state.afterWarning(run) : run);
}
