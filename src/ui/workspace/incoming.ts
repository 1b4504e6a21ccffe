import { BUILD_FILE } from "../../project/folders.ts";
import { readZip } from "./archive.ts";
import type { FileContent, Files, Manifest } from "./format.ts";
import { packageOf } from "./layouts.ts";
import { checkLimits } from "./limits.ts";
import { parseManifest } from "./manifest.ts";
import { checkTree, folderOf, isJar, isSource, MANIFEST_PATH, normalizePath } from "./paths.ts";
import { decodeText, sameContent, sourceContent } from "./text.ts";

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

/** macOS keeps a folder's picture in `Icon\r`, and a zip's code page 437 has ♪ for that character. */
const LITTER = /(^|[/\\])((__MACOSX|\.git|\.gradle|\.idea)[/\\]|(\.DS_Store|\._[^/\\]*|Icon[\r♪]|Thumbs\.db)$)/;
const isWanted = (path: string): boolean => !LITTER.test(path);

/** The one place where outside files become the workspace's. A zip that comes by itself is unpacked. */
export async function readIncoming(incoming: IncomingFile[]): Promise<Incoming> {
  const wanted = incoming.filter(({ path }) => isWanted(path));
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

  const top = exportFolder(entries);
  const files = new Map<string, FileContent>();
  let manifest: Manifest | undefined;
  for (const [fullPath, bytes] of entries) {
    const inner = top === undefined ? fullPath : fullPath.slice(top.length + 1);
    // Windows does not mind the case of an extension, and javac does.
    const path = inner.replace(/\.(java|class)$/i, (extension) => extension.toLowerCase());
    const content = isSource(path) ? sourceContent(bytes) : bytes;
    if (!sameContent(files.get(path) ?? content, content)) throw new Error(`Two different files are named ${path}.`);
    if (path === MANIFEST_PATH) manifest = readManifest(bytes);
    else files.set(path, content);
  }
  checkTree(files);
  // Zipping a program puts it in a folder that it knows nothing of. A dropped folder keeps its name.
  const isProgram =
    zipName !== undefined && !manifest && [...files.keys()].some((path) => isSource(path) || isJar(path));
  const whole = isProgram ? unwrapped(files) : { files, name: top };
  return { files: whole.files, manifest, name: whole.name ?? zipName?.slice(0, -".zip".length) };
}

async function unpack(name: string, bytes: Uint8Array): Promise<Entry[]> {
  const entries = await readZip(name, bytes, isWanted);
  return entries.map(([path, content]): Entry => [normalizePath(path.replace(/\p{Cc}/gu, "_")), content]);
}

/** The folder that an export was unpacked into. */
function exportFolder(entries: Entry[]): string | undefined {
  const [top] = entries[0][0].split("/");
  const isExport = entries.some(([path]) => path === `${top}/${MANIFEST_PATH}`);
  return isExport && entries.every(([path]) => path.startsWith(`${top}/`)) ? top : undefined;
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
