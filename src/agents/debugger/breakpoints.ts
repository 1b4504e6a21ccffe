import { readClassFile } from "../../classfile/reader.ts";
import type { BreakpointStatus, CompiledClass, LineBreakpoint } from "../../protocol/index.ts";
import type { Environment, JavaClass, JavaMethod, Location, LocationEvent } from "../api/index.ts";
import { type Classes, isSameMethod } from "./classes.ts";
import { lineStarts } from "./line-locations.ts";
import type { Traps } from "./traps.ts";

/** How far a breakpoint without code moves down: past a header and a comment, but not across the file. */
const MAX_MOVE_LINES = 5;

interface Breakpoint extends LineBreakpoint {
  readonly hasCode: boolean;
  readonly locations: Location[];
}

/** The user's line breakpoints. They bind as classes are prepared, in every loader. */
export class Breakpoints {
  private readonly env: Environment;
  private readonly classes: Classes;
  private readonly traps: Traps;
  private readonly compiled: readonly CompiledClass[];
  private readonly onHit: (event: LocationEvent) => void;
  private readonly linesByPath = new Map<string, number[]>();
  private all: Breakpoint[] = [];
  private removers: (() => void)[] = [];

  constructor(
    parts: { env: Environment; classes: Classes; traps: Traps },
    compiled: readonly CompiledClass[],
    onHit: (event: LocationEvent) => void,
  ) {
    this.env = parts.env;
    this.classes = parts.classes;
    this.traps = parts.traps;
    this.compiled = compiled;
    this.onHit = onHit;
  }

  replace(wanted: readonly LineBreakpoint[]): void {
    for (const remove of this.removers) remove();
    this.removers = [];
    this.all = wanted.map((breakpoint) => {
      const line = this.linesWithCode(breakpoint.path).find((each) => each >= breakpoint.line);
      const hasCode = line !== undefined && line - breakpoint.line <= MAX_MOVE_LINES;
      return { ...breakpoint, line: hasCode ? line : breakpoint.line, hasCode, locations: [] };
    });
    if (this.all.length === 0) return;
    for (const type of this.env.getLoadedClasses()) if (type.isPrepared) this.bind(type);
  }

  /** Finds the same lines again, after a class was redefined. */
  rebind(): void {
    this.replace(this.all);
  }

  /** Returns whether a status changed. */
  bind(type: JavaClass): boolean {
    const path = this.classes.sourcePathOf(type);
    const inFile = this.all.filter((breakpoint) => breakpoint.path === path);
    if (inFile.length === 0) return false;
    let changed = false;
    for (const { line, method, bci } of lineStarts(this.classes.classFileOf(type))) {
      for (const { locations } of inFile.filter((breakpoint) => breakpoint.line === line)) {
        const location = { method: type.methods.find((each) => isSameMethod(method, each)) as JavaMethod, bci };
        changed ||= locations.length === 0;
        locations.push(location);
        this.removers.push(this.traps.add(location, this.onHit));
      }
    }
    return changed;
  }

  statuses(): BreakpointStatus[] {
    return this.all.map(({ id, line, hasCode, locations }) => ({
      id,
      line,
      state: locations.length > 0 ? "bound" : hasCode ? "pending" : "noCode",
    }));
  }

  idsAt({ method, bci }: Location): number[] {
    const isHere = (location: Location): boolean => location.method === method && location.bci === bci;
    return this.all.filter(({ locations }) => locations.some(isHere)).map(({ id }) => id);
  }

  private linesWithCode(path: string): number[] {
    const lines =
      this.linesByPath.get(path) ??
      this.compiled
        .filter(({ sourcePath }) => sourcePath === path)
        .flatMap(({ bytes }) => lineStarts(readClassFile(bytes)).map(({ line }) => line))
        .sort((a, b) => a - b);
    this.linesByPath.set(path, lines);
    return lines;
  }
}
