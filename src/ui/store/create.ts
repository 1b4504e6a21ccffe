import { createStore } from "zustand/vanilla";
import { agentsSlice } from "./agents.ts";
import { breakpointsSlice } from "./breakpoints.ts";
import { classesSlice } from "./classes.ts";
import { compilationsSlice } from "./compilations.ts";
import { compilerSlice } from "./compiler.ts";
import { consoleSlice } from "./console.ts";
import { editorSlice } from "./editor.ts";
import { evaluationSlice } from "./evaluation.ts";
import { eventsSlice } from "./events.ts";
import { filesSlice } from "./files.ts";
import { frameActionsSlice } from "./frame-actions.ts";
import { framePopsSlice } from "./frame-pops.ts";
import { heapSlice } from "./heap.ts";
import { hotSwapSlice } from "./hotswap.ts";
import { librarySlice } from "./library.ts";
import { persistenceSlice } from "./persistence.ts";
import { profilerSlice } from "./profiler.ts";
import { projectSlice } from "./project.ts";
import { promptSlice } from "./prompt.ts";
import { racesSlice } from "./races.ts";
import { recordingSlice } from "./recording.ts";
import { releaseSlice } from "./release.ts";
import { sessionSlice } from "./session.ts";
import { sharingSlice } from "./sharing.ts";
import { shellSlice } from "./shell.ts";
import { snapshotsSlice } from "./snapshots.ts";
import { spareSlice } from "./spare.ts";
import { stackSlice } from "./stack.ts";
import type { AppState, AppStore, Services } from "./state.ts";
import { steppingSlice } from "./stepping.ts";
import { testsSlice } from "./tests.ts";
import { variablesSlice } from "./variables.ts";
import { workspaceSlice } from "./workspace.ts";

export function createAppStore(services: Services): AppStore {
  return createStore<AppState>((set, get, { subscribe }) => {
    const context = { set, get, subscribe, services };
    return {
      ...agentsSlice(context),
      ...breakpointsSlice(context),
      ...classesSlice(context),
      ...compilationsSlice(context),
      ...compilerSlice(context),
      ...consoleSlice(context),
      ...editorSlice(context),
      ...evaluationSlice(context),
      ...eventsSlice(context),
      ...filesSlice(context),
      ...frameActionsSlice(context),
      ...framePopsSlice(context),
      ...heapSlice(context),
      ...hotSwapSlice(context),
      ...librarySlice(context),
      ...persistenceSlice(context),
      ...profilerSlice(context),
      ...projectSlice(context),
      ...promptSlice(context),
      ...racesSlice(context),
      ...releaseSlice(context),
      ...sessionSlice(context),
      ...sharingSlice(context),
      ...recordingSlice(context),
      ...shellSlice(context),
      ...snapshotsSlice(context),
      ...spareSlice(context),
      ...stackSlice(context),
      ...steppingSlice(context),
      ...testsSlice(context),
      ...variablesSlice(context),
      ...workspaceSlice(context),
    };
  });
}
