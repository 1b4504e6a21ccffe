import { binaryName } from "../../classfile/descriptors.ts";
import { checkFormat } from "../../classfile/format/format-check.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { ClassFormatError } from "../../classfile/types.ts";
import type { CompiledClass, Diagnostic, WorkspaceFile } from "../../protocol/index.ts";
import { decodeSource } from "./source-text.ts";
import type { Source } from "./wire.ts";

/** A workspace's files, as a compile needs them. */
export interface Inputs {
  readonly sources: Source[];
  readonly classes: CompiledClass[];
  readonly jars: { path: string; content: Uint8Array }[];
  readonly errors: Diagnostic[];
}

export function bytesOf(content: WorkspaceFile["content"]): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

export function sortInputs(files: readonly WorkspaceFile[], encoding?: string): Inputs {
  const inputs: Inputs = { sources: [], classes: [], jars: [], errors: [] };
  for (const file of files) {
    const { path, content } = file;
    // Programs run on the class path, where a module declaration has no meaning. `._x` is macOS's metadata for x.
    if (/(?:^|\/)(?:module-info\.\w+|\._[^/]*)$/.test(path)) continue;
    if (/\.jar$/i.test(path)) {
      inputs.jars.push({ path, content: bytesOf(content) });
    } else if (/\.java$/i.test(path)) {
      const source = decodeSource(file, encoding);
      if ("text" in source) inputs.sources.push(source);
      else inputs.errors.push(source);
    } else if (/\.class$/i.test(path)) {
      try {
        const bytes = bytesOf(content);
        const classFile = readClassFile(bytes);
        checkFormat(classFile, true);
        inputs.classes.push({ name: binaryName(classFile.name), bytes });
      } catch (error) {
        if (!(error instanceof ClassFormatError)) throw error;
        const message = `${path} is not a valid class file: ${error.message}`;
        inputs.errors.push({ severity: "error", code: "vitrine.class.unreadable", message, path });
      }
    }
  }
  return inputs;
}
