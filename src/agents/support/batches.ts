import type { Names } from "../../protocol/index.ts";
import type { JavaClass, JavaMethod, JavaThread } from "../api/index.ts";
import { isLibraryClass } from "./library.ts";

/** In a column of ids or indices. */
export const NONE = -1;

/** Gives the ids for a batch's columns, and collects the names of those that the page has not heard of. */
export class NameTable {
  private readonly threadNames = new Map<number, string>();
  private readonly threadsOfBatch = new Set<JavaThread>();
  private readonly classIds = new Set<number>();
  private readonly methodIds = new Set<number>();
  private fresh: Omit<Names, "threads"> = { classes: [], methods: [] };

  thread(thread: JavaThread | undefined): number {
    if (!thread) return NONE;
    this.threadsOfBatch.add(thread);
    return thread.id;
  }

  class(type: JavaClass | undefined): number {
    if (!type) return NONE;
    const { id } = type;
    if (!this.classIds.has(id)) {
      this.classIds.add(id);
      const loader = { id: type.loader.id, name: type.loader.name };
      this.fresh.classes.push({ id, name: type.name, library: isLibraryClass(type), hidden: type.isHidden, loader });
    }
    return id;
  }

  method(method: JavaMethod | undefined): number {
    if (!method) return NONE;
    const { id } = method;
    if (!this.methodIds.has(id)) {
      this.methodIds.add(id);
      const { declaringClass, name, descriptor } = method;
      this.fresh.methods.push({ id, class: this.class(declaringClass), name, descriptor });
    }
    return id;
  }

  /** Ends a batch. A thread that was renamed is named again. */
  take(): Names {
    const threads = [...this.threadsOfBatch]
      .map(({ id, name }) => ({ id, name }))
      .filter(({ id, name }) => this.threadNames.get(id) !== name);
    for (const { id, name } of threads) this.threadNames.set(id, name);
    const names = { ...this.fresh, threads };
    this.threadsOfBatch.clear();
    this.fresh = { classes: [], methods: [] };
    return names;
  }
}

/** The distinct texts of one batch. */
export class TextTable {
  private readonly indices = new Map<string, number>();

  index(text: string | undefined): number {
    if (text === undefined) return NONE;
    const index = this.indices.get(text) ?? this.indices.size;
    this.indices.set(text, index);
    return index;
  }

  get texts(): string[] {
    return [...this.indices.keys()];
  }
}

/** What `env.post` can move instead of copying. */
export function buffersOf(...tables: Record<string, Int32Array | Float64Array>[]): ArrayBuffer[] {
  return tables.flatMap((columns) => Object.values(columns).map(({ buffer }) => buffer as ArrayBuffer));
}
