import type { Command } from "../commands/commands.ts";
import { pickFiles } from "../files/pick.ts";
import { contentOf } from "../store/library.ts";
import { shownProfile } from "../store/snapshots.ts";
import type { AppState } from "../store/state.ts";
import { isSource } from "../workspace/paths.ts";
import { patternOf, placeAt, type SourcePlace } from "./source-places.ts";

/** The Java source in the editor, which may be a JAR's or the JDK's. */
function activeSource(state: AppState): string | undefined {
  const path = state.view.active ?? "";
  const content = isSource(path) ? contentOf(state, path) : undefined;
  return typeof content === "string" ? content : undefined;
}

export const inSource = (state: AppState): boolean => activeSource(state) !== undefined;

export function placeOfCursor(state: AppState): SourcePlace {
  const { cursor } = state;
  const lines = (activeSource(state) ?? "").split(/\r\n?|\n/);
  const line = lines[cursor.line - 1] ?? "";
  // The space on either side of a declaration counts as part of it.
  const column = Math.min(Math.max(cursor.column - 1, line.search(/\S|$/)), line.trimEnd().length);
  const start = lines.slice(0, cursor.line - 1).reduce((offset, { length }) => offset + length + 1, 0);
  const place = placeAt(lines.join("\n"), start + column);
  if (!place) throw new Error("Put the cursor in a method or a class first.");
  return place;
}

export const profilerCommands = {
  profile: {
    title: "Profile",
    keys: { both: ["$mod+Alt+Enter"] },
    enabled: ({ profiling }) => !profiling,
    run: (state) => state.startProfiling(),
  },
  stopProfiling: {
    title: "Stop profiling",
    keys: { both: ["$mod+Alt+Enter"] },
    enabled: ({ profiling }) => profiling,
    run: (state) => state.stopProfiling(),
  },
  profileFromHere: {
    title: "Profile from this method",
    enabled: inSource,
    run(state) {
      state.addPattern("roots", patternOf(placeOfCursor(state)));
      return state.startProfiling();
    },
  },
  markHere: {
    title: "Make this method a marker",
    enabled: inSource,
    run(state) {
      state.addPattern("markers", patternOf(placeOfCursor(state)));
      state.showTab("profiler");
    },
  },
  resetProfile: { title: "Reset the results", enabled: ({ profiling }) => profiling, run: (s) => s.resetProfile() },
  saveSnapshot: {
    title: "Save a snapshot",
    enabled: (state) => shownProfile(state) !== undefined,
    run: (state) => state.saveSnapshot(),
  },
  openSnapshot: {
    title: "Open a snapshot…",
    run: (state) => pickFiles("files", (files) => state.attempt(() => state.openSnapshots(files))),
  },
  profilerOptions: { title: "Profiler options…", run: (state) => state.showDialog({ kind: "profilerOptions" }) },
} satisfies Record<string, Command>;
