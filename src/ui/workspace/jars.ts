import { unzipSync } from "fflate";
import type { FileContent } from "./format.ts";
import { checkLimits } from "./limits.ts";
import { isClassFile, isSource } from "./paths.ts";

export interface Jar {
  /** By name, the size of each file: packed or unpacked, whichever is larger. */
  entries: ReadonlyMap<string, number>;
  classes: number;
  sources: number;
  damaged: boolean;
}

const NO_JAR: Jar = { entries: new Map(), classes: 0, sources: 0, damaged: true };
const jars = new WeakMap<Uint8Array, Jar>();

/** A JAR's names are UTF-8, whatever their flags say. */
const filenameDecoder = (name: Uint8Array): string => new TextDecoder().decode(name);

/** Reads the directory alone, and only once. */
export function jarOf(content: FileContent | undefined): Jar {
  if (content === undefined || typeof content === "string") return NO_JAR;
  const jar = jars.get(content) ?? readDirectory(content);
  jars.set(content, jar);
  return jar;
}

function readDirectory(bytes: Uint8Array): Jar {
  const entries = new Map<string, number>();
  try {
    unzipSync(bytes, {
      filenameDecoder,
      filter({ name, size, originalSize }) {
        if (!name.endsWith("/")) entries.set(name, Math.max(size, originalSize, entries.get(name) ?? 0));
        return false;
      },
    });
  } catch {
    return NO_JAR;
  }
  const names = [...entries.keys()];
  return { entries, classes: names.filter(isClassFile).length, sources: names.filter(isSource).length, damaged: false };
}

export const isSourceJar = ({ classes, sources }: Jar): boolean => classes === 0 && sources > 0;

export function readEntries(bytes: Uint8Array, names: string[]): Record<string, Uint8Array> {
  const { entries } = jarOf(bytes);
  checkLimits(
    "The archive",
    names.map((name) => entries.get(name) ?? 0),
  );
  const wanted = new Set(names);
  try {
    // Of the entries that share a name, only one is expanded.
    return unzipSync(bytes, { filenameDecoder, filter: ({ name }) => wanted.delete(name) });
  } catch (cause) {
    throw new Error("The JAR is damaged.", { cause });
  }
}
