import type { Files, Workspace } from "./format.ts";
import { packageOf } from "./layouts.ts";
import { newWorkspace } from "./manifest.ts";
import { baseName, folderOf, isSource } from "./paths.ts";

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

export function blankWorkspace(): Workspace {
  const main = `public class Main {
    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}
`;
  return newWorkspace("Untitled", new Map([["Main.java", main]]));
}

/** A new source starts as an empty class, in the package of its neighbours or else of its folder. */
export function newFileContent(path: string, files: Files): string {
  const name = baseName(path).slice(0, -".java".length);
  if (!isSource(path) || !IDENTIFIER.test(name)) return "";
  const packageName = packageFor(folderOf(path), files);
  return `${packageName ? `package ${packageName};\n\n` : ""}public class ${name} {\n}\n`;
}

function packageFor(folder: string, files: Files): string | undefined {
  for (const [path, content] of files) {
    if (isSource(path) && folderOf(path) === folder && typeof content === "string") {
      return packageOf(content);
    }
  }
  const parts = folder
    .replace(/^(.*\/)?src\/((main|test)\/java\/)?/, "")
    .split("/")
    .slice(0, -1);
  return parts.every((part) => IDENTIFIER.test(part)) ? parts.join(".") : undefined;
}
