import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import type { ClassListing } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import type { FileContent, Files } from "../workspace/format.ts";
import { readEntries } from "../workspace/jars.ts";
import { baseName, isClassFile, isSource, JDK, splitEntryPath } from "../workspace/paths.ts";
import { toBytes } from "../workspace/text.ts";
import { releaseInUse } from "./release.ts";
import type { AppState, Slice } from "./state.ts";

/** What the editor shows for a class file, an entry of a JAR or a file of the JDK. */
export interface ReadOnlyDocument {
  /** The workspace's file that it was read from. */
  origin: FileContent | undefined;
  content?: FileContent;
  listing?: ClassListing;
  /** Why there is no content. */
  problem?: string;
  /** Reading failed, as a fetch may, and is tried again. */
  failed?: boolean;
}

export interface LibrarySlice {
  documents: ReadonlyMap<string, ReadOnlyDocument>;
  loadDocument(path: string): Promise<ReadOnlyDocument>;
}

export const isReadOnly = (files: Files, path: string): boolean => isClassFile(path) || !files.has(path);

/** Undefined until a read-only file has been loaded. */
export function contentOf(
  { files, documents }: Pick<AppState, "files" | "documents">,
  path: string,
): FileContent | undefined {
  return isReadOnly(files, path) ? documents.get(path)?.content : files.get(path);
}

export const librarySlice: Slice<LibrarySlice> = ({ set, get, subscribe, services }) => {
  const originOf = (path: string): FileContent | undefined =>
    get().files.get(path) ?? get().files.get(splitEntryPath(path)?.archive ?? "");

  subscribe((state, before) => {
    const { view, files, generation, breakpoints, loadDocument } = state;
    // The JDK's files differ from release to release.
    const isOutdated = generation !== before.generation || releaseInUse(state) !== releaseInUse(before);
    if (isOutdated) set({ documents: new Map() });
    // The table shows such a breakpoint's line, and its lambdas are counted at the launch.
    for (const breakpoint of breakpoints === before.breakpoints && !isOutdated ? [] : breakpoints) {
      if (!breakpoint.kind && !files.has(breakpoint.path)) void loadDocument(breakpoint.path);
    }
    if (view.active === before.view.active && files === before.files && !isOutdated) return;
    if (view.active !== undefined && isReadOnly(files, view.active)) void loadDocument(view.active);
  });

  async function bytesOf(path: string, origin: FileContent | undefined): Promise<Uint8Array | undefined> {
    const name = get().files.has(path) ? undefined : splitEntryPath(path)?.name;
    if (origin !== undefined) return name === undefined ? toBytes(origin) : readEntries(toBytes(origin), [name])[name];
    return services.readJdkSource(name ?? "", releaseInUse(get()));
  }

  async function read(path: string, origin: FileContent | undefined): Promise<Omit<ReadOnlyDocument, "origin">> {
    const entry = splitEntryPath(path);
    const isJdkClass = entry?.archive === JDK && isClassFile(path);
    const subject = isJdkClass
      ? entry.name.slice(0, -".class".length).replaceAll("/", ".")
      : await bytesOf(path, origin);
    if (subject === undefined)
      return { problem: `This site was built from a JDK without the source of ${baseName(path)}.` };
    if (typeof subject === "string" || isClassFile(path)) {
      const listing = await services.listClass(subject, releaseInUse(get()));
      return { content: listing.text, listing };
    }
    // Nothing is saved from here, so a library's stray byte may show as a mark.
    return { content: isSource(path) ? legacyHookDecode(subject) : subject };
  }

  return {
    documents: new Map(),

    async loadDocument(path) {
      const [origin, release] = [originOf(path), releaseInUse(get())];
      const known = get().documents.get(path);
      if (known && !known.failed && known.origin === origin) return known;
      const outcome = await read(path, origin).catch((error) => ({
        failed: true,
        problem: `${baseName(path)} cannot be shown: ${messageOf(error).replace(/\.?$/, ".")}`,
      }));
      if (release !== releaseInUse(get())) return get().loadDocument(path);
      const document = { origin, ...outcome };
      if (originOf(path) === origin) set({ documents: new Map(get().documents).set(path, document) });
      return document;
    },
  };
};
