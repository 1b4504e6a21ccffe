import { registerSW } from "virtual:pwa-register";
import type { AppStore } from "../store/state.ts";

/** How long a visitor who has run nothing to its end keeps the connection for what a first run needs. */
const QUIET_MS = 10_000;

/** Caches the whole site, which is several times what a run needs, once that holds up neither javac nor a first run. */
export function cacheInBackground(store: AppStore): void {
  store.setState({ offline: Boolean(navigator.serviceWorker?.controller) });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const unsubscribe = store.subscribe(({ javac, phase, outcome }, before) => {
    if (javac === before.javac && phase === before.phase) return;
    clearTimeout(timer);
    if (javac === "off" || javac === "starting" || phase === "compiling" || phase === "starting") return;
    timer = setTimeout(
      () => {
        unsubscribe();
        register(store);
      },
      outcome ? 0 : QUIET_MS,
    );
  });
}

function register(store: AppStore): void {
  const update = registerSW({
    immediate: true,
    onOfflineReady: () => store.setState({ offline: true }),
    onNeedRefresh: () =>
      store.getState().notify({
        tone: "info",
        message: "A new version of Vitrine is ready.",
        action: { label: "Reload", run: () => void update() },
      }),
  });
}
