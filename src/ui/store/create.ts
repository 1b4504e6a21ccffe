import { createStore } from "zustand/vanilla";
import { agentsSlice } from "./agents.ts";
import { breakpointsSlice } from "./breakpoints.ts";
import { classesSlice } from "./classes.ts";
import { compilerSlice } from "./compiler.ts";
import { consoleSlice } from "./console.ts";
import { editorSlice } from "./editor.ts";
import { eventsSlice } from "./events.ts";
import { filesSlice } from "./files.ts";
import { framePopsSlice } from "./frame-pops.ts";
import { hotSwapSlice } from "./hotswap.ts";
import { librarySlice } from "./library.ts";
import { persistenceSlice } from "./persistence.ts";
import { profilerSlice } from "./profiler.ts";
import { sessionSlice } from "./session.ts";
import { shellSlice } from "./shell.ts";
import { snapshotsSlice } from "./snapshots.ts";
import { spareSlice } from "./spare.ts";
import { stackSlice } from "./stack.ts";
import type { AppState, AppStore, Services } from "./state.ts";
import { variablesSlice } from "./variables.ts";
import { workspaceSlice } from "./workspace.ts";

export function createAppStore(services: Services): AppStore {
  return createStore<AppState>((set, get, { subscribe }) => {
    const context = { set, get, subscribe, services };
    return {
      ...agentsSlice(context),
      ...breakpointsSlice(context),
      ...classesSlice(context),
      ...compilerSlice(context),
      ...consoleSlice(context),
      ...editorSlice(context),
      ...eventsSlice(context),
      ...filesSlice(context),
      ...framePopsSlice(context),
      ...hotSwapSlice(context),
      ...librarySlice(context),
      ...persistenceSlice(context),
      ...profilerSlice(context),
      ...sessionSlice(context),
      ...shellSlice(context),
      ...snapshotsSlice(context),
      ...spareSlice(context),
      ...stackSlice(context),
      ...variablesSlice(context),
      ...workspaceSlice(context),
    };
  });
}
