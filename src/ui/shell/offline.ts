import { registerSW } from "virtual:pwa-register";
import type { AppStore } from "../store/state.ts";

/** Caches the whole site, once javac has what it needs, so that the download holds up nobody's first run. */
export function cacheInBackground(store: AppStore): void {
  store.setState({ offline: Boolean(navigator.serviceWorker?.controller) });
  const unsubscribe = store.subscribe(({ javac, notify }) => {
    if (javac !== "ready" && javac !== "failed") return;
    unsubscribe();
    const update = registerSW({
      immediate: true,
      onOfflineReady: () => store.setState({ offline: true }),
      onNeedRefresh: () =>
        notify({
          tone: "info",
          message: "A new version of Vitrine is ready.",
          action: { label: "Reload", run: () => void update() },
        }),
    });
  });
}
