import type { Workspace } from "../workspace/format.ts";
import { parseManifest } from "../workspace/manifest.ts";

/**
 * The tab's address, and its entry in the history. A scratch workspace lives in that entry, so it outlasts a reload,
 * and Back and Forward lead between it and the saved one.
 */
export interface Address {
  /** The page's own, without query and fragment. */
  page: string;
  embedded: boolean;
  fragment(): string;
  draft(): Workspace | undefined;
  /** Throws where the browser has no room for it. */
  keepDraft(workspace: Workspace): void;
  /** Goes to an entry without a link or a draft. Back leads to the present one, unless that is replaced. */
  leave(options?: { replace: boolean }): void;
  onChange(listener: () => void): void;
}

export const browserAddress = (): Address => ({
  page: location.origin + location.pathname,
  embedded: new URLSearchParams(location.search).has("embed"),
  fragment: () => location.hash,
  draft() {
    const draft: Workspace | undefined = history.state?.scratch;
    return draft && { files: draft.files, manifest: parseManifest(draft.manifest) };
  },
  keepDraft: (scratch) => history.replaceState({ scratch }, ""),
  leave: (options) =>
    history[options?.replace ? "replaceState" : "pushState"](null, "", location.pathname + location.search),
  onChange: (listener) => addEventListener("popstate", listener),
});
