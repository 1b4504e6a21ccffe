import { TEST_REPORT } from "../../project/testing.ts";
import type { TestChange } from "../../protocol/index.ts";
import type { FileSystem } from "../host/file-system.ts";
import { readRange, statIfPresent } from "../host/files.ts";

/** Follows the file that the test runner writes. */
export class TestReport {
  private readonly files: FileSystem;
  private position = 0;

  constructor(files: FileSystem) {
    this.files = files;
  }

  /** The whole lines that have been added since the last call. */
  take(): TestChange[] {
    const length = (statIfPresent(this.files, TEST_REPORT)?.size ?? 0) - this.position;
    if (length <= 0) return [];
    const file = this.files.open(TEST_REPORT, { read: true });
    const bytes = readRange(file, this.position, length);
    file.close();
    const end = bytes.lastIndexOf("\n".charCodeAt(0)) + 1;
    this.position += end;
    const lines = new TextDecoder().decode(bytes.subarray(0, end)).split("\n");
    return lines.slice(0, -1).map((line) => JSON.parse(line) as TestChange);
  }
}
