import "./styles/base.css";
import "./styles/controls.css";
import "./styles/overlays.css";
import "./styles/layout.css";
import { createRoot } from "react-dom/client";
import { app, store } from "./app-store.ts";
import { createVitrine } from "./automation/vitrine.ts";
import { App } from "./shell/App.tsx";
import { followInputKind } from "./shell/input-kind.ts";
import { cacheInBackground } from "./shell/offline.ts";
import { openCommandLineFiles } from "./shell/opened-files.ts";

const loaded = app().followAddress();
window.vitrine = createVitrine(store, loaded);
await loaded;
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
followInputKind();
app().prepareSpare();
// Reading a course page should not download the whole site.
if (!app().embedded) cacheInBackground(store);
void app().attempt(() => openCommandLineFiles(app()));

window.addEventListener("beforeunload", (event) => {
  if (app().saving.state === "scratch") void app().flushWorkspace();
  if (app().unsaved) event.preventDefault();
});
