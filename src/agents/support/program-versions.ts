import { areEqualBytes } from "../../classfile/cursor.ts";
import type { CompiledClass, HotSwapCommand } from "../../protocol/index.ts";

interface Version {
  readonly classes: ReadonlyMap<string, CompiledClass>;
  /** From the version before. */
  readonly movedLines: HotSwapCommand["movedLines"];
}

/** The workspace's classes as they were launched and after each HotSwap, under the names that the VM knows. */
export class ProgramVersions {
  private readonly versions: Version[] = [];

  constructor(launched: readonly CompiledClass[]) {
    this.add(launched, {});
  }

  get latest(): ReadonlyMap<string, CompiledClass> {
    return this.versions[this.versions.length - 1].classes;
  }

  add(classes: readonly CompiledClass[], movedLines: Version["movedLines"]): void {
    this.versions.push({ classes: new Map(classes.map((each) => [each.name, each])), movedLines });
  }

  /** The number of the last version that had this class file, from 1. It is 0 for a file that none had. */
  numberOf(name: string, bytes: Uint8Array): number {
    const has = ({ classes }: Version): boolean => areEqualBytes(classes.get(name)?.bytes ?? new Uint8Array(), bytes);
    return this.versions.findLastIndex(has) + 1;
  }

  /** Takes the lines of a class file, however old, to where they are in the latest source. */
  linesOf(name: string, bytes: Uint8Array): (line: number) => number {
    const number = this.numberOf(name, bytes);
    const path = this.versions[number - 1]?.classes.get(name)?.sourcePath;
    const moves = path === undefined ? [] : this.versions.slice(number).map(({ movedLines }) => movedLines[path]);
    return (line) => moves.reduce((at, moved) => moved?.[at] ?? at, line);
  }
}
