import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { replaceFile } from "./files.ts";

/** For tests: a new folder that holds `files`, and is removed when the test ends. Scripts are made executable. */
export function scratchFolder(files: Readonly<Record<string, string | Uint8Array>> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "vitrine-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    replaceFile(join(folder, path), content, typeof content === "string" && content.startsWith("#!") ? 0o755 : 0o644);
  }
  return folder;
}
