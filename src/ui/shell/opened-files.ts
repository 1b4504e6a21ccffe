import * as v from "valibot";
import { fetchOwn } from "../services.ts";
import type { AppState } from "../store/state.ts";

const listSchema = v.object({ files: v.array(v.object({ path: v.string(), url: v.string() })) });

/** `vitrine FILE...` opens the page with `?open`, and `vitrine DIR` with `?open=NAME`. It serves the files beside it. */
export async function openCommandLineFiles({ openFiles }: AppState): Promise<void> {
  const folder = new URLSearchParams(location.search).get("open");
  if (folder === null) return;
  // A reload must keep the user's edits, not open the files again.
  history.replaceState(null, "", location.pathname);
  const list = v.parse(listSchema, await (await fetchOwn("opened/index.json")).json());
  const files = [];
  for (const { path, url } of list.files) files.push({ path, blob: await (await fetchOwn(url)).blob() });
  await openFiles(files, { replace: true, name: folder || undefined });
}
