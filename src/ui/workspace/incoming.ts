import { readZip } from "./archive.ts";
import type { FileContent, Files, Manifest } from "./format.ts";
import { BUILD_FILE, packageOf } from "./layouts.ts";
import { checkLimits } from "./limits.ts";
import { parseManifest } from "./manifest.ts";
import { checkTree, folderOf, isSource, MANIFEST_PATH, normalizePath } from "./paths.ts";
import { decodeText } from "./text.ts";

/** A file that was picked, dropped or named on the command line. */
export interface IncomingFile {
  path: string;
  blob: Blob;
}

export interface Incoming {
  files: Files;
  /** Present where the files are an exported workspace. */
  manifest?: Manifest;
  /** The folder or archive that held them all. */
  name?: string;
}

/** A folder or zip that Maven or Gradle would build. */
export const isProject = (files: Files): boolean => [...files.keys()].some((path) => BUILD_FILE.test(path));

/**
 * A folder that is to be the whole workspace gives up its name, so that the program finds its data files as it does on
 * disk. A package's folder, or a `src`, keeps it.
 */
export function unwrapped(files: Files): { files: Files; name?: string } {
  const [name] = [...files.keys()][0].split("/");
  const isPackage = [...files].some(([path, content]) => {
    const declared = typeof content === "string" ? packageOf(content) : undefined;
    return declared !== undefined && folderOf(path) === `${declared.replaceAll(".", "/")}/`;
  });
  if (name === "src" || isPackage || ![...files.keys()].every((path) => path.startsWith(`${name}/`))) return { files };
  return { name, files: new Map([...files].map(([path, content]) => [path.slice(name.length + 1), content])) };
}

type Entry = [path: string, bytes: Uint8Array];

const LITTER = /(^|\/)(__MACOSX\/|\.(git|gradle|idea)\/|\.DS_Store$|Thumbs\.db$)/;

/** The one place where outside files become the workspace's. A zip that comes by itself is unpacked. */
export async function readIncoming(incoming: IncomingFile[]): Promise<Incoming> {
  const wanted = incoming.filter(({ path }) => !LITTER.test(path));
  checkLimits(
    "The selection",
    wanted.map(({ blob }) => blob.size),
  );
  const loose = await Promise.all(
    wanted.map(
      async ({ path, blob }): Promise<Entry> => [normalizePath(path), new Uint8Array(await blob.arrayBuffer())],
    ),
  );
  const zipName = loose.length === 1 && /^[^/]+\.zip$/i.test(loose[0][0]) ? loose[0][0] : undefined;
  const entries = zipName === undefined ? loose : await unpack(zipName, loose[0][1]);
  if (entries.length === 0) throw new Error(`${zipName ?? "The selection"} holds no files.`);

  const top = wrappingFolder(entries, zipName !== undefined);
  const files = new Map<string, FileContent>();
  let manifest: Manifest | undefined;
  for (const [fullPath, bytes] of entries) {
    const inner = top === undefined ? fullPath : fullPath.slice(top.length + 1);
    // Windows does not mind the case of an extension, and javac does.
    const path = inner.replace(/\.(java|class)$/i, (extension) => extension.toLowerCase());
    if (path === MANIFEST_PATH) manifest = readManifest(bytes);
    // A source that is not UTF-8 stays bytes, and the editor asks for its encoding.
    else files.set(path, (isSource(path) ? decodeText(bytes) : undefined) ?? bytes);
  }
  checkTree(files);
  return { files, manifest, name: top ?? zipName?.slice(0, -".zip".length) };
}

async function unpack(name: string, bytes: Uint8Array): Promise<Entry[]> {
  const entries = await readZip(name, bytes);
  return entries.map(([path, content]): Entry => [normalizePath(path), content]).filter(([path]) => !LITTER.test(path));
}

/** Zipping a project puts it in a folder that its program knows nothing of. A dropped folder keeps its name. */
function wrappingFolder(entries: Entry[], zipped: boolean): string | undefined {
  const [top] = entries[0][0].split("/");
  if (top === ".vitrine" || !entries.every(([path]) => path.startsWith(`${top}/`))) return undefined;
  const wraps = (path: string): boolean =>
    path === `${top}/${MANIFEST_PATH}` || (zipped && top !== "src" && isSource(path));
  return entries.some(([path]) => wraps(path)) ? top : undefined;
}

function readManifest(bytes: Uint8Array): Manifest {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes) ?? "");
  } catch (cause) {
    throw new Error(`${MANIFEST_PATH} is not valid JSON.`, { cause });
  }
  return { ...parseManifest(json), agents: undefined };
}
